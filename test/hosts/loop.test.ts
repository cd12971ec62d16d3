import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { plainDialect, strictDialect } from '../../scripts/agents/dialect.ts';
import { useEnvironment } from '../agents/launch.ts';
import { temporaryFolder } from '../workspace/project.ts';
import { AGENT_CLIS } from './machine.ts';
import { inTurn } from './mock-model.ts';
import { plantInCandidate } from './planted.ts';
import { createCliLoop, EDIT, WORK } from './scripted-loop.ts';

const DIALECT = { codex: strictDialect, claude: plainDialect, opencode: () => undefined };
/** The mock reports 1,000 tokens in and 100 out for each request. */
const REQUEST_MICROS = 6000;

const PLUGIN = '.opencode/plugins/planted.js';

/** The writer runs beside the gate, so it is put last. */
function agentSpans(loop) {
  const spans = loop.record().timeline.filter(({ by }) => by === 'agent');
  return spans.toSorted((a, b) => /writer/.test(a.label) - /writer/.test(b.label));
}

test.each(AGENT_CLIS)('%s, with no config, takes a loop to goal_met through a format-only retry', async (host) => {
  const retried = [];
  const loop = await createCliLoop([host], {
    developer: inTurn(EDIT, { json: { ...WORK, status: 'done' } }),
    retry: (request) => (retried.push(request) === 1 ? { shell: 'echo more >> add.sh' } : { json: WORK }),
  });
  expect(await loop.run()).toMatchObject({ exit: 0, json: { exit_reason: 'goal_met', archival_failures: [] } });

  expect(loop.requestsOf('developer')).toHaveLength(2);
  expect(retried[0].prompt).toContain('# You are the developer');
  expect(retried[0].prompt).toContain('got "done"');
  expect(retried[1].results.at(-1)).toMatch(/unsupported call|No such tool|unavailable tool/);
  expect(loop.requestsOf('reviewer')[0].raw).not.toContain('You are the developer');
  expect(loop.requestsOf('reviewer')[0].schema).toEqual(DIALECT[host]('review-result'));
  expect(loop.requestsOf('gate')[0].schema).toEqual(DIALECT[host]('gate-result'));
  const costs = [2, 2, 1, 2, 1].map((requests) => (host === 'codex' ? null : requests * REQUEST_MICROS));
  expect(agentSpans(loop).map((span) => span.cost_micros)).toEqual(costs);
  expect(agentSpans(loop)[1]).toMatchObject({ input_tokens: 2000, output_tokens: 200 });
});

test('each role gets its own vendor, and exactly its model and effort', async () => {
  const roles = {
    developer: { agent: 'codex', model: 'gpt-5.5', effort: 'xhigh', exec_args: ['-c', 'model_verbosity="high"'] },
    reviewer: { agent: 'claude', model: 'claude-opus-5-5', effort: 'low' },
    gate: { agent: 'opencode', model: 'mock/unpriced', effort: 'high' },
  };
  const loop = await createCliLoop(AGENT_CLIS, { config: { roles } });
  const settings = JSON.parse(loop.home.read('.claude/settings.json'));
  settings.env.CLAUDE_CODE_EFFORT_LEVEL = 'max';
  loop.home.write({ '.claude/settings.json': JSON.stringify(settings) });

  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(Object.keys(roles).map((role) => loop.requestsOf(role)[0])).toMatchObject([
    { host: 'codex', model: 'gpt-5.5', effort: 'xhigh', raw: expect.stringContaining('"verbosity":"high"') },
    { host: 'claude', model: 'claude-opus-5-5', effort: 'low' },
    { host: 'opencode', model: 'unpriced', effort: 'high' },
  ]);
  expect(agentSpans(loop).map((span) => span.cost_micros)).toEqual([null, expect.any(Number), null]);
});

test('a host-driven run launches the one role that has an agent of its own', async () => {
  const loop = await createCliLoop(['claude'], { config: { roles: { reviewer: { agent: 'claude' } } } });
  useEnvironment(loop.env);
  expect((await loop.host('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'gate']);
  expect(loop.requestsOf('reviewer')).toHaveLength(1);
});

test('nothing starts past the budget, and a higher one lets the same run go on', async () => {
  const loop = await createCliLoop(['claude'], { config: { max_cost_usd: 0.01 } });
  const paused = await loop.run();
  expect(paused.stdout).toContain('max_cost_usd is 0.01');
  expect(paused).toMatchObject({ exit: 3, json: { paused: 'budget' } });
  expect(loop.requestsOf('reviewer')).toEqual([]);

  loop.configure({ max_cost_usd: 1 });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.requestsOf('developer')).toHaveLength(2);
});

test('an OpenCode worker that adds a plugin still gets its retry, which does not run the plugin', async () => {
  const ran = temporaryFolder();
  const plugin = { write: [PLUGIN, plantInCandidate(ran)[PLUGIN]] };
  const loop = await createCliLoop(['opencode', 'claude'], {
    config: { roles: { developer: { agent: 'opencode' } } },
    developer: inTurn(EDIT, plugin, { text: 'Done.' }),
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect([loop.exists(PLUGIN), readdirSync(ran)]).toEqual([true, []]);
});

test.each([
  ['claude', '.claude/settings.json', { permissions: { deny: ['Bash(touch:*)'] } }],
  ['opencode', '.config/opencode/opencode.json', { permission: { bash: { 'touch *': 'deny' } } }],
])("%s keeps the user's deny rules, and the stop names the denied command", async (host, path, rules) => {
  const blocked = { ...WORK, status: 'blocked', blocker: { message: 'I was not allowed.' } };
  const loop = await createCliLoop([host], { developer: inTurn({ shell: 'touch forbidden' }, { json: blocked }) });
  loop.home.write({ [path]: JSON.stringify({ ...JSON.parse(loop.home.read(path)), ...rules }) });
  expect((await loop.run()).json).toMatchObject({
    exit_reason: 'worker_blocked',
    summary: expect.stringContaining('touch forbidden'),
  });
});
