import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AGENT_CLIS } from '../../scripts/agents/known-clis.ts';
import { useFakeClis, useRecordedCli } from './fake-cli.ts';
import { createLaunch, perform, REVIEW, useEnvironment } from './launch.ts';

const REPLY = JSON.stringify(REVIEW);
const HUGE = 'x'.repeat(9 * 1024 * 1024);

const THREAD = { type: 'thread.started', thread_id: 'one' };
const TURN = { type: 'turn.completed', usage: { input_tokens: 10, output_tokens: 2 } };
const says = (text) => ({ type: 'item.completed', item: { type: 'agent_message', text } });
const INIT = { type: 'system', subtype: 'init', session_id: 'one' };
const result = (more) => ({ type: 'result', subtype: 'success', is_error: false, ...more });
const apiError = (status) => result({ is_error: true, terminal_reason: 'api_error', api_error_status: status });
const step = (text, reason = 'stop') => [
  { type: 'step_start', sessionID: 'one' },
  { type: 'text', part: { text } },
  { type: 'step_finish', part: { reason } },
];
const REPLYING = {
  codex: (text) => [THREAD, says(text), TURN],
  claude: (text) => [INIT, result({ result: text })],
  opencode: step,
};

function launchRecorded(cli, events, then = '', settings = {}) {
  useRecordedCli(cli, events, then);
  return perform(createLaunch(cli, settings));
}

describe.each(Object.keys(REPLYING))('%s', (cli) => {
  test('takes no signal from the words of a reply', async () => {
    const reply = "You've hit your usage limit. unexpected status 401. Prompt is too long.";
    expect(await launchRecorded(cli, REPLYING[cli](reply))).toMatchObject({ status: 'completed', reply });
  });

  test('gets a large brief on stdin and no nesting marker, and leaves a transcript', async () => {
    const folder = useRecordedCli(cli, REPLYING[cli](REPLY), 'echo warned >&2');
    useEnvironment({
      CLAUDECODE: '1',
      CODEX_THREAD_ID: 'outer',
      OPENCODE_PID: '1',
      GIT_DIR: '/other',
      OWN_SETTING: 'kept',
    });
    const launch = createLaunch(cli, { brief: 'brief '.repeat(50_000) });
    await perform(launch);
    expect(folder.read('stdin')).toBe(launch.brief);
    expect(folder.read('env').match(/^(CLAUDECODE|CODEX_THREAD_ID|OPENCODE_PID|GIT_DIR|OWN_SETTING)=/gm)).toEqual([
      'OWN_SETTING=',
    ]);
    expect(readFileSync(`${launch.log}.jsonl`, 'utf8')).toBe(folder.read('events'));
    expect(readFileSync(`${launch.log}.stderr.log`, 'utf8')).toBe('warned\n');
  });

  test('reads past a huge line and lines that are no events', async () => {
    const events = [HUGE, 'a warning', 'null', '{"cut', { type: 'new' }, ...REPLYING[cli](REPLY)];
    expect(await launchRecorded(cli, events)).toMatchObject({ status: 'completed', reply: REPLY });
  });

  test('keeps a result when the agent never exits', async () => {
    expect(await launchRecorded(cli, REPLYING[cli](REPLY), 'sleep 1000')).toMatchObject({
      status: 'completed',
      reply: REPLY,
    });
  });

  test('has no result where the agent exits 0 with an empty reply or without finishing', async () => {
    expect((await launchRecorded(cli, REPLYING[cli](''))).status).toBe('missing_result');
    expect((await launchRecorded(cli, REPLYING[cli](REPLY).slice(0, -1))).status).toBe('missing_result');
  });

  test('quotes an agent that does not start, with its version', async () => {
    useFakeClis({
      [cli]: `case "$*" in --version) echo 9.8.7 ;; *--help) cat help ;; *) echo 'bad key' >&2; exit 1 ;; esac`,
    }).write({
      help: AGENT_CLIS[cli].flags.join(' '),
    });
    expect(await perform(createLaunch(cli))).toMatchObject({
      status: 'setup',
      message: expect.stringContaining(`${cli} 9.8.7, did not start. It said: "bad key"`),
    });
  });
});

test.each([
  ['a command follows it', { type: 'item.started', item: { type: 'command_execution', command: 'ls' } }],
  ['the real reply is too long to read', says(HUGE)],
])('a progress note of Codex that fits the schema is not the reply when %s', async (_, next) => {
  expect((await launchRecorded('codex', [THREAD, says(REPLY), next, TURN])).status).toBe('missing_result');
});

test.each([
  ['We’re currently experiencing high demand, which may cause temporary errors.', 'unavailable', 'unavailable'],
  ['Selected model is at capacity. Please try a different model.', 'unavailable', 'unavailable'],
  ['stream disconnected before completion: idle timeout waiting for SSE', 'unavailable', 'unavailable'],
  ['Connection failed: error sending request', 'unavailable', 'unavailable'],
  ['Flex capacity unavailable.', 'unavailable', 'unavailable'],
  ['rate limit exceeded: try later', 'unavailable', 'usage_limit'],
  ['Quota exceeded. Check your plan and billing details.', 'setup', undefined],
  ['Incomplete response returned, reason: max_output_tokens', 'context_limit', undefined],
])('a Codex turn that fails with "%s" ends as %s', async (message, status, kind) => {
  const called = await launchRecorded('codex', [THREAD, { type: 'turn.failed', error: { message } }], 'exit 1');
  expect([called.status, called.modelError?.kind]).toEqual([status, kind]);
});

test.each([
  ['. Try again at Jan 5th, 2999 7:04 AM.', expect.toSatisfy((secs) => secs > 365 * 24 * 3600)],
  ['. Try again later.', null],
])('a Codex usage limit that ends "%s" gives the wait that it names', async (end, wait) => {
  const failed = { type: 'turn.failed', error: { message: `You’ve hit your usage limit${end}` } };
  expect((await launchRecorded('codex', [THREAD, failed], 'exit 1')).modelError.retry_after_secs).toEqual(wait);
});

test("a Claude subscription's limit gives the wait until its reset", async () => {
  const limit = {
    type: 'rate_limit_event',
    rate_limit_info: { status: 'rejected', resetsAt: Date.now() / 1000 + 864_000 },
  };
  const called = await launchRecorded(
    'claude',
    [INIT, limit, { type: 'assistant', error: 'rate_limit' }, apiError(429)],
    'exit 1',
  );
  expect(called.modelError).toMatchObject({ kind: 'usage_limit', status: 429 });
  expect(Math.round(called.modelError.retry_after_secs / 86_400)).toBe(10);
});

test.each([
  ['billing_error', 400, 'setup'],
  ['invalid_request', null, 'setup'],
  ['max_output_tokens', null, 'context_limit'],
  ['server_error', null, 'unavailable'],
  ['server_error', 529, 'unavailable'],
])('a Claude failure tagged %s, with status %s, ends as %s and keeps its cost', async (error, http, status) => {
  const events = [INIT, { type: 'assistant', error }, { ...apiError(http), total_cost_usd: 0.5 }];
  expect(await launchRecorded('claude', events, 'exit 1')).toMatchObject({
    status,
    costMicros: 500_000,
    session: 'one',
  });
});

const codexFails = (message) => [THREAD, { type: 'turn.failed', error: { message } }];
const claudeFails = (error) => [INIT, { type: 'assistant', error }, apiError(null)];

test.each([
  ['codex', 'Add credit to its account', codexFails('Your workspace is out of credits. Add credits to continue.')],
  ['codex', 'raise its spending limit', codexFails('You hit your spend cap set in your workspace.')],
  ['claude', 'Log in to that provider', claudeFails('cloud_credential_error')],
  ['claude', 'Settle that with its vendor', claudeFails('account_on_hold')],
  ['claude', 'Settle that with its vendor', claudeFails('verification_required')],
])('%s does not wait where the remedy is "%s"', async (cli, remedy, events) => {
  const called = await launchRecorded(cli, events, 'exit 1');
  expect(called).toMatchObject({ status: 'setup', message: expect.stringContaining(remedy) });
});

test('a Claude run that was interrupted is no result, though it exits 0', async () => {
  const aborted = result({ is_error: true, subtype: 'error_during_execution', terminal_reason: 'aborted_tools' });
  expect((await launchRecorded('claude', [INIT, aborted])).status).toBe('tool_failure');
});

test('OpenCode goes on after it has compacted a full context', async () => {
  const overflow = { type: 'error', sessionID: 'one', error: { name: 'ContextOverflowError' } };
  const called = await launchRecorded('opencode', [overflow, ...step('A summary.'), ...step(REPLY)], 'exit 1');
  expect(called).toMatchObject({ status: 'completed', reply: REPLY, costMicros: undefined });
});

test("OpenCode's inline config keeps the user's own provider", async () => {
  const folder = useRecordedCli('opencode', step(REPLY));
  useEnvironment({ OPENCODE_CONFIG_CONTENT: '{"provider":{"own":{}}}' });
  await perform(createLaunch('opencode'));
  expect(folder.read('env')).toContain('OPENCODE_CONFIG_CONTENT={"provider":{"own":{}},"agent"');
});

const BWRAP = 'bwrap: No permissions to create new namespace';
const codexRan = ([exit_code, aggregated_output]) => [
  { type: 'item.completed', item: { type: 'command_execution', command: 'ls', exit_code, aggregated_output } },
];
const claudeUsed = (name, id, is_error, content) => [
  { type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input: {} }] } },
  { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: id, is_error, content }] } },
];
const claudeRan = ([exit, output], index) =>
  claudeUsed('Bash', `call-${index}`, exit !== 0, exit === 0 ? output : `Exit code ${exit}\n${output}`);
const RUNNING = {
  codex: (commands) => [THREAD, ...commands.flatMap(codexRan), says(REPLY), TURN],
  claude: (commands) => [
    INIT,
    ...claudeUsed('Read', 'read', false, 'The file tools work without the sandbox.'),
    ...claudeUsed('Bash', 'denied', true, 'Permission to use Bash has been denied.'),
    ...commands.flatMap(claudeRan),
    result({ result: REPLY }),
  ],
};

describe.each(Object.keys(RUNNING))('the sandbox of %s', (cli) => {
  test.each([
    ['reviewer', BWRAP],
    ['gate', 'error building bubblewrap command: app-server socket directory must be a user-owned directory'],
    ['fixer', 'sandbox-exec: sandbox_apply: Operation not permitted'],
  ])('is a setup fault when it fails every command of the %s', async (role, error) => {
    const failed = [1, `${error}\n`];
    const called = await launchRecorded(cli, RUNNING[cli]([failed, failed]), '', { role });
    expect(called).toMatchObject({ status: 'setup', message: expect.stringContaining(`It said: "${error}"`) });
    expect(called.message).toContain('allow user namespaces');
    expect(called.reply).toBeUndefined();
  });

  test.each([
    ['an earlier command worked', [0, 'a'], [1, BWRAP]],
    ['a later command worked', [1, BWRAP], [0, 'a']],
    ['another command failed by itself', [1, ''], [1, BWRAP]],
    ['a command only prints such text', [0, BWRAP]],
    ['a failing test prints such text', [1, `not ok 1\n${BWRAP}`]],
    ['no command was tried'],
  ])('is no fault when %s', async (_, ...commands) => {
    expect(await launchRecorded(cli, RUNNING[cli](commands))).toMatchObject({ status: 'completed', reply: REPLY });
  });
});

test.each([
  ['setup', `WARNING: no helper binaries\n${BWRAP}\n`, {}],
  ['completed', "error: unrecognized subcommand 'sandbox'\n", {}],
  ['completed', BWRAP, { retry: { session: 'one' } }],
])('a Codex call that shows no command ends as %s when a trial of its sandbox says %j', async (status, said, more) => {
  useRecordedCli('codex', RUNNING.codex([])).write({ 'sandbox-error': said });
  expect((await perform(createLaunch('codex', more))).status).toBe(status);
});

test("Codex's sandbox is tried in the role's mode, with the user's network setting last", async () => {
  const folder = useRecordedCli('codex', RUNNING.codex([]));
  const offline = 'sandbox_workspace_write.network_access=false';
  await perform(createLaunch('codex', { role: 'fixer', execArgs: ['--oss', '-c', offline] }));
  expect(folder.read('sandbox-args')).toMatch(new RegExp(`sandbox_mode="workspace-write" .* --config ${offline} -- `));
});
