import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import glob from 'fast-glob';
import { isWorker } from '../../workflow/assignment.ts';
import { findPackageCaches, preparePrivateCaches } from '../../workspace/private-caches.ts';
import { type Access, type AgentCli, accessOf, type CallEnding, FailedStart, type ParsedOutput } from '../agent-cli.ts';
import { askProgram } from '../ask-program.ts';
import { httpEnding, secondsUntil, setupEnding } from '../call-endings.ts';
import { strictDialect } from '../dialect.ts';
import type { Launch } from '../launcher.ts';
import { findSandboxError, sandboxErrorAfter } from '../sandbox-failure.ts';
import { folderIn, userFolder } from '../skill-folders.ts';

interface Event {
  type?: string;
  thread_id?: string;
  item?: { type?: string; text?: string; command?: string; aggregated_output?: string; exit_code?: number | null };
  usage?: { input_tokens?: number; output_tokens?: number };
  error?: { message?: string };
}

const FEATURES_OFF = [
  'hooks',
  'memories',
  'plugins',
  'apps',
  'goals',
  'browser_use',
  'computer_use',
  'image_generation',
  'unbounded_connection_retries',
];
const SETTINGS = [
  'approval_policy="never"',
  'project_doc_max_bytes=0',
  'developer_instructions=""',
  'notify=[]',
  'agents.enabled=false',
  'skills.include_instructions=false',
  'skills.bundled.enabled=false',
  'web_search="disabled"',
];
/** Without it the sandbox also denies loopback and Node's pipes, which fails honest test suites. */
const NETWORK = 'sandbox_workspace_write.network_access=true';
const SANDBOX: Record<Access, { mode: string; settings: string[] }> = {
  none: { mode: 'read-only', settings: ['features.shell_tool=false', 'features.view_image=false'] },
  read: { mode: 'read-only', settings: ['shell_environment_policy.inherit="core"'] },
  probe: {
    mode: 'workspace-write',
    settings: [
      NETWORK,
      'sandbox_workspace_write.writable_roots=[]',
      'shell_environment_policy.ignore_default_excludes=false',
    ],
  },
  edit: { mode: 'workspace-write', settings: [NETWORK] },
};
const SKILL_DEPTH = 8;
const MINUTE_MS = 60_000;

export const codex: AgentCli<Event> = {
  package: '@openai/codex',
  hasInstallScript: false,
  skillFolders: (root) => [folderIn(root, '.agents'), root ? join(root, '.codex') : userFolder('CODEX_HOME', '.codex')],
  help: ['exec', '--help'],
  flags: [
    '--json',
    '--config',
    '--disable',
    '--sandbox',
    '--add-dir',
    '--ignore-rules',
    '--ephemeral',
    '--output-schema',
    '--model',
  ],
  login: 'codex login',
  keyVariables: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
  costGap: 'codex reports tokens but no cost',
  safeArguments: {
    '-c': /^(model_(provider|providers\.[\w.-]+|verbosity|reasoning_summary|context_window|auto_compact_token_limit)|service_tier|sandbox_workspace_write\.network_access)=/,
    '--oss': null,
    '--local-provider': /./,
  },
  async invoke(launch, path) {
    const { model, effort, retry } = launch;
    const access = accessOf(launch);
    const schema = `${launch.log}.schema.json`;
    await writeFile(schema, JSON.stringify(strictDialect(launch.schema)));
    const isolation = isolate(launch);
    const caches = access === 'probe' ? preparePrivateCaches(launch.cwd) : null;
    const writable = access === 'edit' ? [launch.staging, ...findPackageCaches()] : caches ? [caches.dir] : [];
    const settings = [
      ...SETTINGS,
      ...SANDBOX[access].settings,
      await disableServers([path, 'mcp', 'list', '--json', ...isolation], launch),
      await disableSkills(launch),
      ...(effort ? [`model_reasoning_effort=${toml(effort)}`] : []),
    ];
    const args = [
      ...['exec', '--sandbox', SANDBOX[access].mode, ...isolation, ...configure(settings), ...launch.execArgs],
      ...writable.flatMap((folder) => ['--add-dir', folder]),
      ...(retry?.session ? ['resume', retry.session] : []),
      // A rule that allows a command runs it outside the sandbox.
      ...['--json', '--ignore-rules', '--output-schema', schema],
      ...(model ? [`--model=${model}`] : []),
      ...(isWorker(launch) ? [] : ['--ephemeral']),
      '-',
    ];
    return { args, env: caches?.env };
  },
  parseEvent({ type, thread_id, item, usage, error }, parsed, launch) {
    if (type === 'thread.started') return { session: thread_id };
    if (type === 'turn.failed') return { over: true, ending: endingOf(error?.message ?? '') };
    if (type === 'turn.completed') return { over: true, ending: { status: 'completed' }, ...tokensOf(usage, launch) };
    if (item?.type === 'agent_message') return { reply: item.text };
    if (type === 'item.completed' && typeof item?.exit_code === 'number')
      return {
        sandboxError: sandboxErrorAfter(parsed.sandboxError, item.exit_code !== 0, item.aggregated_output ?? ''),
      };
    const command = type === 'item.started' ? item?.command : undefined;
    if (command) launch.onActivity(command);
    // Progress notes also fit the schema, so a message counts as the reply only if no more work follows it.
    return command || item?.type === 'file_change' || !type ? { reply: undefined } : {};
  },
  // Codex emits no event for a command that fails with "Operation not permitted", as many sandbox errors do.
  async trySandbox(launch, path) {
    const access = accessOf(launch);
    if (access === 'none') return null;
    const { mode, settings } = SANDBOX[access];
    const own = launch.execArgs.filter((argument) => argument.startsWith('sandbox_workspace_write.'));
    const options = [...isolate(launch), ...configure([`sandbox_mode=${toml(mode)}`, ...settings, ...own])];
    const { exitCode, stderrTail } = await askProgram(
      [path, 'sandbox', ...options, '--', '/bin/sh', '-c', ':'],
      launch,
    );
    // Codex may print warnings of its own first.
    return exitCode === 0 ? null : (stderrTail.split('\n').find(findSandboxError) ?? null);
  },
};

/** `--ignore-user-config` would also drop the user's provider, so the rest is turned off piece by piece. */
function isolate({ cwd }: Pick<Launch, 'cwd'>): string[] {
  return [
    ...FEATURES_OFF.flatMap((feature) => ['--disable', feature]),
    ...configure([`projects={${toml(cwd)}={trust_level="untrusted"}}`]),
  ];
}

function configure(settings: string[]): string[] {
  return settings.flatMap((setting) => ['--config', setting]);
}

function toml(text: string): string {
  return JSON.stringify(text);
}

/** An MCP server runs outside the sandbox, and the user's can only be turned off by name. */
async function disableServers(listing: string[], launch: Launch): Promise<string> {
  const { exitCode, stdout, stderrTail } = await askProgram(listing, launch);
  if (exitCode !== 0 || !stdout.startsWith('[')) throw new FailedStart(stderrTail);
  const servers: { name: string }[] = JSON.parse(stdout);
  return `mcp_servers={${servers.map(({ name }) => `${toml(name)}={enabled=false}`).join(',')}}`;
}

/** `$name` in a brief, or a link to a skill's file, loads that skill even with the list of skills off. */
async function disableSkills({ brief, cwd }: Launch): Promise<string> {
  const names = new Set(brief.match(/(?<=\$)[\w:-]{1,64}/g));
  const paths = await glob('.{agents,codex}/skills/**/SKILL.md', {
    cwd,
    absolute: true,
    dot: true,
    deep: SKILL_DEPTH,
    suppressErrors: true,
  });
  const skills = [...[...names].map((name) => `name=${toml(name)}`), ...paths.map((path) => `path=${toml(path)}`)];
  return `skills.config=[${skills.map((skill) => `{${skill},enabled=false}`).join(',')}]`;
}

/** A failed turn has no error code, so its message is matched. The CLI writes that message, not the model. */
function endingOf(message: string): CallEnding {
  if (/^You.ve hit your usage limit/.test(message)) return httpEnding(429, message, secondsUntil(resetOf(message)));
  if (/^rate limit exceeded/.test(message)) return httpEnding(429, message);
  if (/^(Quota exceeded|Your workspace is out of credits|You hit your spend cap|To use Codex with your)/.test(message))
    return setupEnding('billing', message);
  if (/^(Codex ran out of room|Incomplete response)/.test(message)) return { status: 'context_limit', message };
  const status = message.match(/^(?:unexpected status|exceeded retry limit, last status:) (\d{3})/)?.[1];
  if (status) return httpEnding(Number(status), message);
  if (
    /^(We.re currently experiencing|Selected model is at capacity|Flex capacity unavailable|stream disconnected|Connection failed|request timed out)/i.test(
      message,
    )
  )
    return httpEnding(null, message);
  if (/^(Missing environment variable|Your access token)/.test(message)) return setupEnding('login', message);
  // Any other message is the model service's reason for refusing the request.
  return setupEnding(/\bmodel\b/i.test(message) ? 'model' : 'settings', message);
}

/** The time is local and cut to the minute, and has no date if it is today. */
function resetOf(message: string): number {
  const [, day, time] = message.match(/try again at (\w+ \d+\w\w, \d{4} )?(\d+:\d\d [AP]M)/i) ?? [];
  return Date.parse(`${day?.replace(/\w\w,/, ',') ?? new Date().toDateString()} ${time ?? 'never'}`) + MINUTE_MS;
}

function tokensOf(usage: Event['usage'], { spent }: Launch): Partial<ParsedOutput> {
  const { input = 0, output = 0 } = spent.tokens ?? {};
  const { input_tokens = 0, output_tokens = 0 } = usage ?? {};
  return { tokens: { input: Math.max(0, input_tokens - input), output: Math.max(0, output_tokens - output) } };
}
