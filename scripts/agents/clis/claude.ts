import { join } from 'node:path';
import { isWorker } from '../../workflow/assignment.ts';
import {
  type Access,
  type AgentCli,
  accessOf,
  type CallEnding,
  type ParsedOutput,
  type SetupFault,
} from '../agent-cli.ts';
import { httpEnding, secondsUntil, setupEnding } from '../call-endings.ts';
import { plainDialect } from '../dialect.ts';
import type { Launch } from '../launcher.ts';
import { sandboxErrorAfter } from '../sandbox-failure.ts';
import { userFolder } from '../skill-folders.ts';

interface Event {
  type?: string;
  subtype?: string;
  session_id?: string;
  model?: string;
  /** The kind of API failure that an `assistant` event stands for. */
  error?: string;
  message?: { model?: string; content?: Block[] };
  rate_limit_info?: { status?: string; resetsAt?: number };
  is_error?: boolean;
  terminal_reason?: string;
  api_error_status?: number | null;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
  total_cost_usd?: number;
  usage?: Partial<Record<`${'input' | 'output' | 'cache_read_input' | 'cache_creation_input'}_tokens`, number>>;
  permission_denials?: { tool_name: string; tool_input?: ToolInput }[];
}

/** A part of a message, such as a tool call (`id`, `name`, `input`) or its result (the other fields). */
interface Block {
  type: string;
  id?: string;
  name?: string;
  input?: ToolInput;
  tool_use_id?: string;
  is_error?: boolean;
  content?: unknown;
}

type ToolInput = { command?: string; file_path?: string; pattern?: string };

/** `--safe-mode` alone still obeys the checkout's settings. `--restricted` would drop the user's, and their login. */
const ISOLATION = ['--safe-mode', '--setting-sources', 'user', '--strict-mcp-config', '--disable-slash-commands'];
const TOOLS: Record<Access, string[]> = {
  none: ['--tools', '', '--permission-mode', 'dontAsk'],
  read: ['--tools', 'Read,Grep,Glob', '--permission-mode', 'dontAsk'],
  probe: [
    '--tools',
    'Read,Grep,Glob,Edit,Write,Bash',
    '--permission-mode',
    'dontAsk',
    '--allowedTools',
    'Bash,Edit(./.probes/**)',
  ],
  edit: ['--tools', 'Read,Grep,Glob,Edit,Write,Bash', '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
};
/** A few retries cover a brief failure. For a longer outage the controller pauses the run. */
const API_RETRIES = '3';
const FAULT_OF_TAG: Record<string, SetupFault> = {
  authentication_failed: 'login',
  cloud_credential_error: 'cloud',
  oauth_org_not_allowed: 'account',
  account_on_hold: 'account',
  verification_required: 'account',
  billing_error: 'billing',
  model_not_found: 'model',
};

export const claude: AgentCli<Event> = {
  package: '@anthropic-ai/claude-code',
  hasInstallScript: true,
  skillFolders: (root) => [root ? join(root, '.claude') : userFolder('CLAUDE_CONFIG_DIR', '.claude')],
  help: ['--help'],
  flags: [
    ...['--print', '--output-format', '--verbose', '--json-schema', '--settings', '--add-dir', '--model', '--effort'],
    ...['--resume', '--no-session-persistence'],
    ...[...ISOLATION, ...TOOLS.edit].filter((each) => each.startsWith('--')),
  ],
  login: 'claude auth login',
  keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
  costGap: null,
  safeArguments: {
    '--max-turns': /^\d+$/,
    '--max-budget-usd': /^[\d.]+$/,
    '--autocompact': /./,
    '--betas': /./,
    '--disallowedTools': /./,
    '--append-system-prompt': /./,
  },
  async invoke(launch) {
    const { model, effort, retry } = launch;
    const env = variablesOf(launch);
    const args = [
      ...['--print', '--output-format', 'stream-json', '--verbose', ...ISOLATION, ...TOOLS[accessOf(launch)]],
      ...['--add-dir', launch.staging, '--json-schema', JSON.stringify(plainDialect(launch.schema))],
      // The `env` of the user's settings would win over the process's own.
      ...['--settings', JSON.stringify({ env })],
      ...(model ? [`--model=${model}`] : []),
      ...(effort ? [`--effort=${effort}`] : []),
      ...(retry?.session ? [`--resume=${retry.session}`] : []),
      ...(isWorker(launch) ? [] : ['--no-session-persistence']),
      ...launch.execArgs,
    ];
    return { args, env };
  },
  parseEvent(event, parsed, launch) {
    if (event.subtype === 'init') return { session: event.session_id, model: event.model, over: false };
    if (event.type === 'assistant') return parseTurn(event, parsed, launch);
    if (event.type === 'user') return parseToolResults(event, parsed);
    if (event.type === 'result') return parseResult(event, parsed, launch);
    const { status, resetsAt = Number.NaN } = event.rate_limit_info ?? {};
    return status === 'rejected' ? { ending: httpEnding(429, 'usage limit', secondsUntil(resetsAt * 1000)) } : {};
  },
};

function variablesOf(launch: Launch): NodeJS.ProcessEnv {
  return {
    // Otherwise commit subjects reach the prompt, and `@path` in a diff pulls that file in.
    CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
    CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
    CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
    CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP: '1',
    CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? API_RETRIES,
    // A background task would wake the model after its result.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    BASH_MAX_TIMEOUT_MS: String(Math.ceil(launch.timeoutSecs * 1000)),
    ENABLE_TOOL_SEARCH: 'false',
    ...(launch.effort && { CLAUDE_CODE_EFFORT_LEVEL: launch.effort }),
    // The CLI's own retry would keep the worker's tools. The controller retries instead, with no tools.
    ...(isWorker(launch) && { MAX_STRUCTURED_OUTPUT_RETRIES: '1' }),
  };
}

function parseTurn({ error, message }: Event, parsed: ParsedOutput, launch: Launch): Partial<ParsedOutput> {
  if (error) {
    const fault = FAULT_OF_TAG[error];
    if (fault) return { ending: setupEnding(fault, '') };
    if (error === 'max_output_tokens') return { ending: { status: 'context_limit' } };
    // Like an outage, a refused request has no HTTP status. It is a setup fault, since waiting will not help.
    return error === 'invalid_request' ? { ending: setupEnding('settings', '') } : {};
  }
  let { reply, commandIds = [] } = parsed;
  for (const { type, id = '', name, input } of message?.content ?? []) {
    if (type !== 'tool_use') continue;
    if (name === 'Bash') commandIds = [...commandIds, id];
    // Keep the reply now: if the CLI rejects it, no later event repeats it.
    reply = name === 'StructuredOutput' ? JSON.stringify(input) : undefined;
    if (!reply) launch.onActivity(describeCall(name, input));
  }
  return { reply, commandIds, model: message?.model ?? parsed.model, ending: undefined };
}

/** Claude Code runs commands in a sandbox if the user's settings turn it on. */
function parseToolResults({ message }: Event, parsed: ParsedOutput): Partial<ParsedOutput> {
  let { sandboxError } = parsed;
  for (const { tool_use_id = '', is_error = false, content } of message?.content ?? []) {
    if (!parsed.commandIds?.includes(tool_use_id)) continue;
    const output = String(content).replace(/^Exit code \d+\n?/, '');
    // An error with no exit code is a command that was denied, which says nothing about the sandbox.
    if (is_error && output === content) continue;
    sandboxError = sandboxErrorAfter(sandboxError, is_error, output);
  }
  return { sandboxError };
}

function parseResult(event: Event, parsed: ParsedOutput, { spent }: Launch): Partial<ParsedOutput> {
  const { usage = {}, total_cost_usd: total, structured_output: output } = event;
  const { input_tokens = 0, cache_read_input_tokens = 0, cache_creation_input_tokens = 0, output_tokens = 0 } = usage;
  return {
    over: true,
    ending: endingOf(event, parsed),
    reply: output ? JSON.stringify(output) : (parsed.reply ?? event.result),
    costMicros: total === undefined ? undefined : Math.max(0, Math.round(total * 1e6) - (spent.costMicros ?? 0)),
    tokens: { input: input_tokens + cache_read_input_tokens + cache_creation_input_tokens, output: output_tokens },
    denied: event.permission_denials?.map(({ tool_name, tool_input }) => describeCall(tool_name, tool_input)),
  };
}

function endingOf(event: Event, { ending }: ParsedOutput): CallEnding {
  if (!event.is_error || event.subtype === 'error_max_structured_output_retries') return { status: 'completed' };
  const message = event.result ?? event.errors?.join(' ') ?? String(event.subtype);
  if (event.terminal_reason === 'prompt_too_long') return { status: 'context_limit', message };
  if (event.terminal_reason !== 'api_error') return { status: 'tool_failure', message };
  return ending ? { ...ending, message } : httpEnding(event.api_error_status ?? null, message);
}

function describeCall(name = 'tool', input?: ToolInput): string {
  return input?.command ?? `${name} ${input?.file_path ?? input?.pattern ?? ''}`.trim();
}
