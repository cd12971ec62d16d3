// A scripted agent that speaks the Agent Client Protocol. Its argument is a JSON plan: the `options` that its session
// offers, the tool calls that it `asks` about, the `updates` that it sends, and how it ends: a `stop` reason, an `error`,
// an `exit` code, or it `hangs`. Without `updates` it replies with what it was told.
import { createInterface } from 'node:readline';

const plan = JSON.parse(process.argv[2]);
const told = { answers: [], chosen: {} };
const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const notify = (update) => send({ method: 'session/update', params: { sessionId: 's', update } });
let onAnswer;

const methods = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: { sessionCapabilities: { additionalDirectories: {} } } }),
  'session/new': ({ cwd, additionalDirectories }) => {
    told.folders = [cwd, ...additionalDirectories];
    return { sessionId: 's', configOptions: plan.options };
  },
  'session/set_config_option': ({ configId, value }) => {
    told.chosen[configId] = value;
    return { configOptions: plan.options };
  },
  async 'session/prompt'({ prompt }) {
    for (const [index, call] of (plan.asks ?? []).entries()) {
      const toolCallId = `call-${index}`;
      notify({ sessionUpdate: 'tool_call', toolCallId, title: call.kind, ...call });
      const params = { sessionId: 's', toolCall: { toolCallId }, options };
      send({ id: toolCallId, method: 'session/request_permission', params });
      told.answers.push((await new Promise((resolve) => (onAnswer = resolve))).outcome.optionId);
    }
    const text = JSON.stringify({ ...told, brief: prompt[0].text });
    for (const update of plan.updates ?? [{ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } }])
      notify(update);
    if (plan.hangs) await new Promise(() => {});
    if (plan.exit) process.exit(plan.exit);
    return { stopReason: plan.stop ?? 'end_turn' };
  },
};

console.log('A banner, which is no message.');
createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (!method) return result && onAnswer(result);
  send(plan.error?.on === method ? { id, error: plan.error } : { id, result: await methods[method](params) });
});
