import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import glob from 'fast-glob';
import { isWorker } from '../../workflow/assignment.ts';
import {
  type AgentCli,
  accessOf,
  type CallEnding,
  FailedStart,
  type Invocation,
  type ParsedOutput,
} from '../agent-cli.ts';
import { httpEnding, secondsUntil, setupEnding } from '../call-endings.ts';
import type { Launch } from '../launcher.ts';
import { folderIn, userFolder } from '../skill-folders.ts';

interface Event {
  type?: string;
  sessionID?: string;
  part?: {
    text?: string;
    tool?: string;
    state?: { error?: string; input?: { command?: string; filePath?: string; pattern?: string } };
    reason?: string;
    cost?: number;
    tokens?: { input: number; output: number; reasoning?: number; cache?: { read: number; write: number } };
  };
  error?: {
    name?: string;
    data?: { message?: string; statusCode?: number; responseBody?: string; responseHeaders?: Record<string, string> };
  };
}

const AGENT = 'veriloop-launched';
const ISOLATION = {
  OPENCODE_DISABLE_PROJECT_CONFIG: '1',
  OPENCODE_DISABLE_CLAUDE_CODE: '1',
  OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
};
const PLUGINS = '.opencode/plugin{,s}';
const SETTINGS = '{.opencode,opencode.json,opencode.jsonc}';
const SETTINGS_FILES = '{,.opencode/}opencode.json{,c}';
const NESTED_RULES = '*/**/{AGENTS,CLAUDE,CONTEXT}.md';
/** The CLI's own words for a call that a permission stopped. */
const DENIAL = /^The user (has specified a rule|rejected permission)/;
/** OpenAI answers an empty account with the status of a rate limit. */
const NO_CREDIT = /\binsufficient_quota\b/;
const FAILED_REQUEST = /^timestamp=\S+ level=ERROR run=\S+ message="stream error" .*?error\.error=(.*)/;

export const opencode: AgentCli<Event> = {
  package: 'opencode-ai',
  hasInstallScript: true,
  skillFolders: (root) => [
    folderIn(root, '.agents'),
    folderIn(root, '.claude'),
    root ? join(root, '.opencode') : join(userFolder('XDG_CONFIG_HOME', '.config'), 'opencode'),
  ],
  help: ['run', '--help'],
  flags: [
    '--format',
    '--pure',
    '--agent',
    '--title',
    '--auto',
    '--model',
    '--variant',
    '--session',
    '--print-logs',
    '--log-level',
  ],
  login: 'opencode auth login',
  keyVariables: ['OPENCODE_API_KEY', 'ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'OPENROUTER_API_KEY', 'GEMINI_API_KEY'],
  costGap: 'opencode reports a cost only for a model whose price it knows',
  safeArguments: { '--thinking': null },
  async invoke(launch) {
    const { model, effort, retry } = launch;
    const permission = permissionsOf(launch);
    const elsewhere = await startClearOfCheckout(launch);
    const args = [
      // Without a title it spends a model call on one. `--auto` answers what the user's rules would ask, not what they deny.
      ...['run', '--format', 'json', '--pure', '--agent', AGENT, '--title', `Veriloop ${launch.role}`, '--auto'],
      ...['--print-logs', '--log-level', 'ERROR'],
      ...(model ? [`--model=${model}`] : []),
      ...(effort ? [`--variant=${effort}`] : []),
      ...(retry?.session && !elsewhere ? [`--session=${retry.session}`] : []),
      ...launch.execArgs,
    ];
    const env = {
      ...ISOLATION,
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configWith(permission)),
      // If OpenCode cannot find our agent it uses one with every tool, so the limits are set for all agents too.
      ...(accessOf(launch) !== 'edit' && { OPENCODE_PERMISSION: JSON.stringify(permission) }),
    };
    return { args, env, ...elsewhere };
  },
  parseEvent({ type, sessionID, part = {}, error }, parsed, launch) {
    if (type === 'error') return { session: sessionID, ending: endingOf(error) };
    if (type === 'step_start') return { session: sessionID, reply: undefined, ending: undefined, over: false };
    if (type === 'text') return { reply: part.text };
    if (type === 'tool_use') return parseTool(part, parsed, launch);
    if (type === 'step_finish') return parseStep(part, parsed, launch);
    return type ? {} : { reply: undefined };
  },
  // OpenCode waits as long as a service asks, even for hours, and reports that only in its log.
  explainSilence(lastLine) {
    const said = lastLine.match(FAILED_REQUEST)?.[1];
    return said === undefined ? undefined : httpEnding(null, said);
  },
};

/** The last rule that matches wins. A worker keeps the user's own rules for its shell and its edits. */
function permissionsOf(launch: Launch): object {
  const external_directory = { '*': 'deny', [`${launch.cwd}/*`]: 'allow', [`${launch.staging}/*`]: 'allow' };
  const read = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', external_directory };
  return {
    none: { '*': 'deny' },
    read,
    probe: { ...read, bash: 'allow', edit: { '*': 'deny', '*.probes/*': 'allow' } },
    edit: { task: 'deny', skill: 'deny', question: 'deny', external_directory },
  }[accessOf(launch)];
}

/** A language server or a formatter would run the checkout's code. */
function configWith(permission: object): object {
  const inherited = inheritedConfig();
  return {
    ...inherited,
    agent: { [AGENT]: { mode: 'primary', permission } },
    lsp: false,
    formatter: false,
    snapshot: false,
    share: 'disabled',
  };
}

function inheritedConfig(): object {
  try {
    return JSON.parse(process.env.OPENCODE_CONFIG_CONTENT || '{}');
  } catch {
    throw new FailedStart('OPENCODE_CONFIG_CONTENT is not plain JSON.');
  }
}

/** No setting stops OpenCode from loading a checkout's plugins and rules, so it starts elsewhere if there are any. */
async function startClearOfCheckout(launch: Launch): Promise<Pick<Invocation, 'cwd' | 'brief'> | null> {
  const { cwd, staging, brief } = launch;
  const loads = isWorker(launch) ? await hasPlugins(cwd) : (await find(cwd, [SETTINGS, NESTED_RULES])).length > 0;
  if (!loads) return null;
  const note = `Your tools start outside the repository. Use absolute paths, and give ${cwd} as the \`path\` of each search and the \`workdir\` of each command.`;
  return { cwd: staging, brief: `${brief}\n${note}\n` };
}

async function hasPlugins(cwd: string): Promise<boolean> {
  const settings = await find(cwd, [SETTINGS_FILES]);
  const texts = await Promise.all(settings.map((path) => readFile(path, 'utf8').catch(() => '')));
  return texts.some((text) => /"plugins?"/.test(text)) || (await find(cwd, [PLUGINS])).length > 0;
}

function find(cwd: string, patterns: string[]): Promise<string[]> {
  const options = { absolute: true, dot: true, onlyFiles: false, followSymbolicLinks: false, suppressErrors: true };
  return glob(patterns, { ...options, cwd, ignore: ['**/node_modules', '.git'] });
}

function endingOf({ name, data = {} }: Event['error'] = {}): CallEnding {
  const { message = String(name), statusCode = null, responseHeaders, responseBody = '' } = data;
  if (NO_CREDIT.test(`${message} ${responseBody}`)) return setupEnding('billing', message);
  if (name === 'APIError') return httpEnding(statusCode, message, waitOf(responseHeaders?.['retry-after']));
  if (name === 'ProviderAuthError') return setupEnding('login', message);
  if (name === 'ContextOverflowError' || name === 'MessageOutputLengthError')
    return { status: 'context_limit', message };
  // A model that the CLI does not know gets this, and no other sign.
  if (message.startsWith('Unexpected server error')) return setupEnding('model', message);
  return { status: 'tool_failure', message };
}

function waitOf(header = ''): number | null {
  return /^\d+$/.test(header) ? Number(header) : secondsUntil(Date.parse(header));
}

function parseTool(
  { tool, state }: NonNullable<Event['part']>,
  { denied = [] }: ParsedOutput,
  launch: Launch,
): Partial<ParsedOutput> {
  const { command, filePath, pattern = '' } = state?.input ?? {};
  const call = command ?? `${tool} ${filePath ?? pattern}`.trim();
  launch.onActivity(call);
  return DENIAL.test(state?.error ?? '') ? { denied: [...denied, call] } : {};
}

function parseStep(
  { reason, cost = 0, tokens }: NonNullable<Event['part']>,
  parsed: ParsedOutput,
  launch: Launch,
): Partial<ParsedOutput> {
  const { input = 0, output = 0, reasoning = 0, cache } = tokens ?? {};
  const status = reason === 'stop' ? 'completed' : 'context_limit';
  return {
    ending: reason === 'stop' || reason === 'length' ? { status } : parsed.ending,
    // It has no closing event, and the summary that compacts a long session also ends in `stop`.
    over: reason === 'stop' && launch.isWhole(parsed.reply ?? ''),
    // A model without a known price is reported as free.
    costMicros: cost > 0 ? (parsed.costMicros ?? 0) + Math.round(cost * 1e6) : parsed.costMicros,
    tokens: {
      input: (parsed.tokens?.input ?? 0) + input + (cache?.read ?? 0) + (cache?.write ?? 0),
      output: (parsed.tokens?.output ?? 0) + output + reasoning,
    },
  };
}
