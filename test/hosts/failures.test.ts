import { chmodSync, realpathSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../scripts/workspace/find-program.ts';
import { BIN } from '../fixtures/loop.ts';
import { AGENT_CLIS } from './machine.ts';
import { inTurn } from './mock-model.ts';
import { createCliLoop } from './scripted-loop.ts';

const MODELS = { codex: 'gpt-5.5', claude: 'opus', opencode: 'mock/unpriced' };
/** Codex uses the bwrap on PATH only if its help lists the flags that it needs. */
const BWRAP_HELP = '--argv0 --perms --as-pid-1 --ro-bind-fd';
const VERSION = /\d+\.\d+\.\d+/;

/** OpenCode tries six times, and the header shortens its waits. */
const refuse = (status, type, message) => () => ({
  status,
  error: { type, code: type, message },
  headers: { 'retry-after-ms': '1' },
});

async function runWith(host, developer, settings = {}) {
  const loop = await createCliLoop([host], {
    config: { roles: { developer: settings } },
    developer,
    other: developer,
  });
  return { loop, run: () => loop.run('--no-wait') };
}

/** Puts a shell script, in which `$real` is the host, in its place on PATH. */
function wrap({ home }, host, script) {
  const real = realpathSync(home.path(`bin/${host}`));
  home.remove(`bin/${host}`);
  home.write({ [`bin/${host}`]: `#!/bin/sh\nreal='${real}'\n${script}\n` });
  chmodSync(home.path(`bin/${host}`), 0o755);
}

describe.each(AGENT_CLIS)('%s', (host) => {
  test.each([
    ['a usage limit', refuse(429, 'rate_limit_error', 'Slow down.'), 'usage_limit (HTTP 429), retry at'],
    ['an outage', refuse(503, 'api_error', 'Down.'), 'unavailable (HTTP 503), retry at'],
  ])('waits out %s', async (_, script, message) => {
    const { run } = await runWith(host, script);
    expect(await run()).toMatchObject({
      exit: 3,
      json: { paused: 'worker_unavailable', message: expect.stringContaining(message), retry_at: expect.any(String) },
    });
  });

  test('pauses on a failed login, and says how to log in', async () => {
    const { run } = await runWith(host, refuse(401, 'authentication_error', 'invalid x-api-key'));
    expect((await run()).json).toMatchObject({
      paused: 'setup',
      message: expect.stringMatching(`Run .${host} .*login`),
    });
  });

  test('pauses on an unknown model, and asks for no other', async () => {
    const { loop, run } = await runWith(host, refuse(404, 'model_not_found', 'The model does not exist.'), {
      model: MODELS[host],
    });
    expect((await run()).json).toMatchObject({
      paused: 'setup',
      message: expect.stringContaining(`cannot use the model ${MODELS[host]}`),
    });
    expect(new Set(loop.requests.map(({ model }) => model)).size).toBe(1);
  });

  test('is blocked by a full context', async () => {
    const { run } = await runWith(
      host,
      refuse(400, 'context_length_exceeded', 'prompt is too long: 300000 tokens > 200000 maximum'),
    );
    expect((await run()).json).toMatchObject({
      exit_reason: 'worker_blocked',
      summary: expect.stringContaining('context_limit'),
    });
  });

  test('is ended by its timeout when the model is silent', async () => {
    const { run } = await runWith(host, () => ({ silent: true }), { timeout_secs: 6 });
    expect((await run()).json).toMatchObject({
      exit_reason: 'worker_blocked',
      summary: expect.stringContaining('timeout'),
    });
  });

  test('fails the worker when it crashes', async () => {
    const { loop, run } = await runWith(host, () => {
      process.kill(Number(loop.home.read('pid')), 'SIGKILL');
      return { silent: true };
    });
    wrap(loop, host, 'echo $$ > "$HOME/pid"; exec "$real" "$@"');
    expect((await run()).json).toMatchObject({
      exit_reason: 'worker_failed',
      summary: expect.stringContaining('tool_failure'),
    });
  });

  test('pauses, naming the flag and the version, when an upgrade has removed a flag', async () => {
    const flag = { codex: '--ignore-rules', claude: '--safe-mode', opencode: '--pure' }[host];
    const { loop, run } = await runWith(host, () => ({ text: 'Not reached.' }));
    wrap(
      loop,
      host,
      `case "$*" in *--help) "$real" "$@" 2>&1 | grep -v -e ${flag} ;; *${flag}*) exec "$real" "$@" ${flag}-gone ;; *) exec "$real" "$@" ;; esac`,
    );
    const { json } = await run();
    expect(json).toMatchObject({ paused: 'setup', message: expect.stringContaining(`has no ${flag}`) });
    expect(json.message).toMatch(VERSION);
    expect(loop.requests).toEqual([]);
  });
});

test("Codex's usage limit is waited out until its reset", async () => {
  const reset = Math.floor(Date.now() / 60_000) * 60 + 2 * 60 * 60;
  const { run } = await runWith('codex', () => ({
    status: 429,
    error: { type: 'usage_limit_reached', resets_at: reset },
  }));
  const minutesLate = (Date.parse((await run()).json.retry_at) / 1000 - reset) / 60;
  expect(Math.floor(minutesLate)).toBe(1);
});

test('OpenCode, asleep on a long Retry-After until its timeout, counts as unavailable', async () => {
  const { run } = await runWith('opencode', () => ({ status: 429, headers: { 'retry-after': '7200' } }), {
    timeout_secs: 60,
  });
  expect((await run()).json.paused).toBe('worker_unavailable');
});

test.each(['codex', 'opencode'])(
  '%s pauses on an empty account, which has the status of a rate limit',
  async (host) => {
    const { run } = await runWith(host, refuse(429, 'insufficient_quota', 'You exceeded your current quota.'));
    expect((await run()).json).toMatchObject({ paused: 'setup', message: expect.stringContaining('no credit left') });
  },
);

test('Claude Code pauses when it has no credentials for Bedrock', async () => {
  const { loop, run } = await runWith('claude', () => ({ text: 'Not reached.' }));
  const env = {
    CLAUDE_CODE_USE_BEDROCK: '1',
    ANTHROPIC_BEDROCK_BASE_URL: loop.url,
    AWS_ENDPOINT_URL: loop.url,
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  loop.home.write({ '.claude/settings.json': '{}' });
  Object.assign(loop.env, env);
  expect((await run()).json).toMatchObject({ paused: 'setup', message: expect.stringContaining('cloud provider') });
});

test("doctor finds that Codex's sandbox cannot start without user namespaces", async () => {
  const { loop } = await runWith('codex', () => ({ text: 'Not reached.' }));
  const argv = ['--unshare-user', '--disable-userns', '--dev-bind', '/', '/', process.execPath, BIN, 'doctor'];
  const options = { cwd: loop.root, env: loop.env, extendEnv: false, reject: false };
  expect((await execa(findProgram('bwrap'), argv, options)).stdout).toMatch(/^fail +codex +Its sandbox does not/m);
  expect((await loop.cli('doctor')).stdout).toMatch(/^ok +codex +\d/m);
});

test('OpenCode pauses on a model that it does not know itself', async () => {
  const { loop, run } = await runWith('opencode', () => ({ text: 'Not reached.' }), { model: 'mock/nothing' });
  expect((await run()).json).toMatchObject({
    paused: 'setup',
    message: expect.stringContaining('cannot use the model mock/nothing'),
  });
  expect(loop.requests).toEqual([]);
});

test.each([
  ['codex', ({ env }) => delete env.MOCK_KEY],
  [
    'claude',
    ({ home, url }) => home.write({ '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }) }),
  ],
])('%s pauses when it has no credentials', async (host, logOut) => {
  const { loop, run } = await runWith(host, () => ({ text: 'Not reached.' }));
  logOut(loop);
  expect((await run()).json).toMatchObject({ paused: 'setup', message: expect.stringContaining('could not log in') });
});

test.each([
  ['review_unavailable', refuse(429, 'rate_limit_error', 'Slow down.')],
  ['setup', refuse(401, 'authentication_error', 'invalid x-api-key')],
])("a reviewer's pause as %s uses no iteration and starts no fixer", async (paused, reviewer) => {
  const loop = await createCliLoop(['claude'], { reviewer });
  expect((await loop.run('--no-wait')).json.paused).toBe(paused);
  loop.mend('reviewer');
  expect((await loop.run('--no-wait')).json).toMatchObject({
    exit_reason: 'goal_met',
    summary: expect.stringContaining('iteration 1'),
  });
  expect(loop.requestsOf('fixer')).toEqual([]);
});

// Codex reports the first of these in its events, and leaves the second out of them.
test.each(['No permissions to create new namespace', 'loopback: Failed RTM_NEWADDR: Operation not permitted'])(
  'a Codex reviewer whose commands all fail with "bwrap: %s" pauses the run until the sandbox works',
  async (error) => {
    const breakSandbox = (request) => {
      loop.home.write({
        'bin/bwrap': `#!/bin/sh\n[ "$1" = --help ] && echo '${BWRAP_HELP}' && exit\necho 'bwrap: ${error}' >&2; exit 1\n`,
      });
      chmodSync(loop.home.path('bin/bwrap'), 0o755);
      return inTurn({ shell: 'cat add.sh' }, { json: { summary: 'Nothing found.', findings: [] } })(request);
    };
    const loop = await createCliLoop(['codex'], { reviewer: breakSandbox });
    expect((await loop.run('--no-wait')).json).toMatchObject({
      paused: 'setup',
      message: expect.stringContaining(`bwrap: ${error}`),
    });
    loop.home.remove('bin/bwrap');
    loop.mend('reviewer');
    expect((await loop.run('--no-wait')).json.exit_reason).toBe('goal_met');
  },
);
