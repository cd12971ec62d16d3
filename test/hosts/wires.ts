// The wire formats: how to read a request, and how to stream one turn of the model.
import { randomUUID } from 'node:crypto';

const INPUT_TOKENS = 1000;
const OUTPUT_TOKENS = 100;

const callId = () => `call_${randomUUID().replaceAll('-', '')}`;
const data = (event) => `data: ${JSON.stringify(event)}\n\n`;
const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');
const userText = (messages) =>
  messages
    .filter(({ role }) => role === 'user')
    .map(({ content }) => textOf(content))
    .join('\n');
const namesOf = (tools) =>
  tools.flatMap((tool) => (tool.tools ? namesOf(tool.tools) : [tool.name ?? tool.type, ...nestedIn(tool)]));
/** Codex lists most of its tools in the description of one that runs JavaScript. */
const nestedIn = ({ name, description }) => (name === 'exec' && description.match(/(?<=### `)\w+/g)) || [];

const codex = {
  host: 'codex',
  read: ({ input, tools = [], text, reasoning }) => ({
    prompt: userText(input),
    tools: namesOf([...tools, ...input.flatMap((item) => (item.type === 'additional_tools' ? item.tools : []))]),
    results: input.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => textOf(output)),
    schema: text?.format?.schema,
    effort: reasoning?.effort,
  }),
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd, login: false, yield_time_ms: 300_000 } }),
  open: (path) => codex.shell(`cat '${path}'`),
  write: (path, text) => ({
    tool: 'apply_patch',
    input: `*** Begin Patch\n*** Add File: ${path}\n${text.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`,
  }),
  stream({ text, tool, input }) {
    const call =
      typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) };
    const item = tool
      ? { ...call, call_id: callId(), name: tool }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
    const usage = {
      input_tokens: INPUT_TOKENS,
      output_tokens: OUTPUT_TOKENS,
      total_tokens: INPUT_TOKENS + OUTPUT_TOKENS,
    };
    return [
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: callId(), usage } },
    ].map(data);
  },
};

const claude = {
  host: 'claude',
  read: ({ messages, tools = [], output_config }) => ({
    prompt: userText(messages),
    tools: namesOf(tools),
    results: messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === 'tool_result')
      .map(({ content }) => textOf(content)),
    schema: tools.find(({ name }) => name === 'StructuredOutput')?.input_schema,
    effort: output_config?.effort,
  }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  open: (file_path) => ({ tool: 'Read', input: { file_path } }),
  write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  json: (input) => ({ tool: 'StructuredOutput', input }),
  stream({ text, tool, input }, model) {
    const usage = { input_tokens: INPUT_TOKENS, output_tokens: 0 };
    const block = tool ? { type: 'tool_use', id: callId(), name: tool, input: {} } : { type: 'text', text: '' };
    const delta = tool
      ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
      : { type: 'text_delta', text };
    return [
      {
        type: 'message_start',
        message: { id: callId(), type: 'message', role: 'assistant', model, content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      {
        type: 'message_delta',
        delta: { stop_reason: tool ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: OUTPUT_TOKENS },
      },
      { type: 'message_stop' },
    ].map((event) => `event: ${event.type}\n${data(event)}`);
  },
};

const opencode = {
  host: 'opencode',
  read: ({ messages, tools = [], reasoning_effort }) => ({
    prompt: userText(messages),
    tools: tools.map((tool) => tool.function.name),
    results: messages.filter(({ role }) => role === 'tool').map(({ content }) => textOf(content)),
    effort: reasoning_effort,
  }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run a command' } }),
  open: (filePath) => ({ tool: 'read', input: { filePath } }),
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  stream({ text, tool, input }) {
    const call = {
      index: 0,
      id: callId(),
      type: 'function',
      function: { name: tool, arguments: JSON.stringify(input) },
    };
    const usage = { prompt_tokens: INPUT_TOKENS, completion_tokens: OUTPUT_TOKENS };
    return [
      data({
        choices: [{ index: 0, delta: { role: 'assistant', ...(tool ? { tool_calls: [call] } : { content: text }) } }],
      }),
      data({ choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }], usage }),
      'data: [DONE]\n\n',
    ];
  },
};

const gemini = {
  host: 'gemini',
  read: ({ contents, tools = [] }, path) => ({
    model: path.match(/models\/(.*):/)[1],
    prompt: userText(contents.map(({ role, parts }) => ({ role, content: parts }))),
    tools: namesOf(tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations)),
    results: contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse }) => (functionResponse ? Object.values(functionResponse.response).join('\n') : [])),
  }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  open: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  stream({ text, tool, input }) {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
    const usageMetadata = { promptTokenCount: INPUT_TOKENS, candidatesTokenCount: OUTPUT_TOKENS };
    return [data({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata })];
  },
};

/** By the end of the request's path. */
export const WIRES = {
  '/v1/responses': codex,
  '/v1/messages': claude,
  '/v1/chat/completions': opencode,
  ':streamGenerateContent': gemini,
};
