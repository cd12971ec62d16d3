import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packPath } from '../../scripts/pack.ts';
import { createLoop } from '../fixtures/loop.ts';
import { createLaunch, perform } from './launch.ts';

const scripted = (plan) => ({ acp: [process.execPath, packPath('test/agents/acp-agent.mjs'), JSON.stringify(plan)] });
const says = (text, more = {}) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text }, ...more });
const fails = (code, on = 'session/prompt') => ({ error: { on, code, message: 'Scripted.' } });
const at = (kind, path) => ({ kind, locations: [{ path }] });

const REQUESTS = {
  read: at('read', 'add.sh'),
  readOutside: at('read', '../other'),
  run: { kind: 'execute' },
  probe: at('edit', '.probes/1/a.sh'),
  edit: at('edit', '.probes/../add.sh'),
  editByLink: at('edit', '.probes/out/file'),
  deleteUnnamed: { kind: 'delete' },
  fetch: { kind: 'fetch' },
  switchMode: { kind: 'switch_mode' },
};

test.each([
  [{ role: 'reviewer' }, ['read']],
  [{ role: 'writer' }, ['read']],
  [{ role: 'gate' }, ['read', 'run', 'probe']],
  [{ role: 'fixer' }, ['read', 'run', 'probe', 'edit', 'deleteUnnamed', 'fetch']],
  [{ role: 'fixer', retry: { session: 's' } }, []],
])('%j is allowed only %j, and each once', async (settings, allowed) => {
  const launch = createLaunch(scripted({ asks: Object.values(REQUESTS) }), settings);
  mkdirSync(join(launch.cwd, '.probes'));
  symlinkSync(join(launch.staging, '..'), join(launch.cwd, '.probes/out'));
  const { reply, denied } = await perform(launch);
  const answers = Object.keys(REQUESTS).map((name) => (allowed.includes(name) ? 'allow_once' : 'reject_once'));
  expect(JSON.parse(reply)).toMatchObject({ answers, brief: launch.brief, folders: [launch.cwd, launch.staging] });
  expect([denied.at(-1), launch.activity[0]]).toEqual(['switch_mode', 'read']);
});

test('the reply is what follows the last tool call or restart, and the cost is the last one reported', async () => {
  const costs = (amount) => ({ sessionUpdate: 'usage_update', used: 1, size: 2, cost: { amount, currency: 'USD' } });
  const updates = [says('{"cut'), says('{"é"', { _meta: { reset: true } }), costs(0.1), says(':1}'), costs(0.25)];
  expect(await perform(createLaunch(scripted({ updates })))).toEqual({
    status: 'completed',
    session: 's',
    reply: '{"é":1}',
    costMicros: 250_000,
  });
});

test('the model and effort are chosen exactly, or the call does not start', async () => {
  const option = (category) => ({
    id: `${category}-id`,
    category,
    name: '',
    type: 'select',
    currentValue: '',
    options: [],
  });
  const call = (...offered) =>
    perform(createLaunch(scripted({ options: offered.map(option) }), { model: 'large', effort: 'high' }));
  const { chosen } = JSON.parse((await call('model', 'thought_level')).reply);
  expect(chosen).toEqual({ 'model-id': 'large', 'thought_level-id': 'high' });
  expect(await call('model')).toEqual({ status: 'setup', message: expect.stringContaining('no effort can be chosen') });
});

test.each([
  ['a rate limit', fails(429), 'unavailable', 'Scripted.'],
  ['a missing login', fails(-32000, 'session/new'), 'setup', 'could not log in'],
  ['a refused session', fails(-32603, 'session/new'), 'setup', 'was refused'],
  ['an internal error', fails(-32603), 'tool_failure', 'Scripted.'],
  ['a full context', { stop: 'max_tokens' }, 'context_limit', 'max_tokens'],
  ['a refusal', { stop: 'refusal' }, 'tool_failure', 'refusal'],
  ['a crash after the reply', { exit: 3 }, 'tool_failure', 'exit 3'],
  [
    'silence after a tool call',
    { updates: [says('{}'), { sessionUpdate: 'tool_call', toolCallId: '1', title: 'Read' }] },
    'missing_result',
    'without a reply',
  ],
])('%s gives no reply', async (_, plan, status, message) => {
  const called = await perform(createLaunch(scripted(plan)));
  expect(called).toMatchObject({ status, message: expect.stringContaining(message) });
  expect(called.reply).toBeUndefined();
});

test.each([
  [['sh', '-c', 'echo unknown flag >&2; exit 1'], 'It said: "unknown flag"'],
  [['sleep', '1000'], 'began no Agent Client Protocol session'],
  [['./absent'], 'ENOENT'],
  [['absent-agent'], 'absent-agent is not on PATH'],
])('%j is a setup fault', async (acp, message) => {
  const called = await perform(createLaunch({ acp }, { timeoutSecs: acp[0] === 'sleep' ? 0.2 : 60 }));
  expect(called).toEqual({ status: 'setup', message: expect.stringContaining(message) });
});

test('a call can be cancelled during its turn', async () => {
  const stop = new AbortController();
  const agent = scripted({ asks: [REQUESTS.run], hangs: true });
  const launch = createLaunch(agent, { signal: stop.signal, onActivity: () => stop.abort() });
  expect((await perform(launch)).status).toBe('cancelled');
});

test('a run reaches goal_met with a reviewer that speaks the protocol', async () => {
  const review = { summary: 'It adds. It does so in one file.', findings: [] };
  const agent = scripted({ asks: [REQUESTS.edit], updates: [says(JSON.stringify(review))] });
  const loop = await createLoop({ config: { roles: { reviewer: { agent } } } });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'gate']);
});
