import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packPath } from '../../scripts/pack.ts';
import { createLoop, right } from '../fixtures/loop.ts';

const toReviewer = async (loop, ...flags) =>
  (await loop.follow(loop.start('--fresh-agents', '--no-prd', ...flags), ({ role }) => role === 'reviewer')).json;

test("the longest three-iteration run costs the host's context at most 10,000 bytes, in steps under 600", async () => {
  const fails = (title) => ({
    reply: { gate: 'fail', findings: [{ severity: 'failed', title, file: 'add.sh', line: 0, evidence: 'Seen.' }] },
  });
  const loop = await createLoop({ gate: [fails('First'), fails('Second'), {}], fixer: [right(1), right(2)] });
  expect((await loop.host()).json).toMatchObject({
    do: 'report',
    exit_reason: 'goal_met',
    review: 'REVIEW.md',
    prd: 'PRD.md',
  });
  expect(loop.calls()).toHaveLength(12);
  const skill = readFileSync(packPath('skills/run-review-loop/SKILL.md'));
  expect(skill.length + Buffer.byteLength(loop.printed())).toBeLessThanOrEqual(10_000);
  expect(
    Math.max(
      ...loop
        .printed()
        .split('\n')
        .map((line) => Buffer.byteLength(line)),
    ),
  ).toBeLessThan(600);
});

test('the contract is on record before any edit, and next repeats the step that is open', async () => {
  const loop = await createLoop();
  const { json: step } = await loop.start('--fresh-agents');
  expect(step).toMatchObject({ do: 'delegate', role: 'developer', cwd: loop.root, model: null });
  expect((await loop.cli(['next'])).json).toEqual(step);
  expect((await loop.cli(['status', '--json'])).json).toMatchObject({ state: 'running', spec: 'IA.md' });
  expect(loop.json('.agent-review/ledger.json')).toEqual({ findings: [] });
  expect(await loop.submit({ step: '2' })).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('Step 2 is not waiting'),
  });
  expect(await loop.run()).toMatchObject({ exit: 2, stderr: expect.stringContaining('veriloop abort') });
  expect((await loop.cli(['abort'])).json.exit_reason).toBe('worker_blocked');
  expect((await loop.cli(['status', '--json'])).json).toMatchObject({ state: 'ended', exit_reason: 'worker_blocked' });
});

test('a reviewer or gate has to be new to the run, and its reply may come on stdin', async () => {
  const loop = await createLoop();
  const step = await toReviewer(loop);
  await loop.play(step);
  expect(await loop.submit(step, 'completed', 'agent-1')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('new subagent'),
  });
  expect((await loop.cli(['submit', step.step, '--status', 'completed'])).exit).toBe(2);

  const input = readFileSync(step.result, 'utf8');
  rmSync(step.result);
  const submitted = loop.cli(['submit', step.step, '-', '--status', 'completed', '--agent-id', 'r'], { input });
  const { json: gate } = await loop.follow(submitted, () => true);
  expect(gate.role).toBe('gate');
  expect((await loop.submit(gate, 'completed', 'r')).exit).toBe(2);
});

test('--relax holds for one run, is on record, and that run is never called blind or independent', async () => {
  const loop = await createLoop();
  expect((await loop.start()).json.answers.allow).toContain('--relax');
  const { json } = await loop.follow(loop.cli(['next', '--relax', 'The host has no subagents']));
  expect(json.exit_reason).toBe('goal_met');
  expect(loop.record()).toMatchObject({
    blind_mode: 'relaxed',
    relaxation: { reason: 'The host has no subagents', authorization: expect.stringContaining('--relax') },
    iterations: [{ verdict: 'pass', review: { independence: 'reduced' }, gate: { independence: 'reduced' } }],
  });
  expect(loop.read('REVIEW.md') + loop.read('PRD.md') + json.summary).not.toMatch(/\bblind\b|\bindependent\b/i);
  expect((await loop.start('--no-develop')).json.do).toBe('ask');
});

test('a leaked review is thrown away and redone, and a second leak asks about blindness again', async () => {
  const loop = await createLoop();
  const first = await toReviewer(loop);
  await loop.play(first);
  const { json: second } = await loop.submit(first, 'leaked');
  expect(second).toMatchObject({ do: 'delegate', role: 'reviewer' });
  expect((await loop.follow(loop.submit(second, 'leaked'))).json).toMatchObject({ do: 'ask', paused: 'blindness' });
  expect((await loop.cli(['abort'])).json.exit_reason).toBe('blind_context_unavailable');
});

test('a configured model is used exactly, and a host that cannot choose one is asked before any edit', async () => {
  const loop = await createLoop({
    config: { roles: { developer: 'inherit', reviewer: 'careful-1', gate: { model: 'hard-2' } } },
  });
  expect((await loop.start('--fresh-agents', '--no-prd')).json).toMatchObject({
    do: 'ask',
    paused: 'setup',
    question: expect.stringContaining('careful-1'),
  });
  expect((await loop.cli(['next'])).json.do).toBe('ask');
  expect((await loop.host('--model-overrides')).json.exit_reason).toBe('goal_met');
  expect(loop.calls().map(({ model }) => model)).toEqual([undefined, 'careful-1', 'hard-2']);
});

test('a model that turns out unusable pauses, and the same model is asked for again', async () => {
  const loop = await createLoop({ config: { roles: { reviewer: 'careful-1' } } });
  const step = await toReviewer(loop, '--model-overrides');
  expect((await loop.follow(loop.submit(step, 'setup'))).json).toMatchObject({ do: 'ask', paused: 'setup' });
  expect((await loop.cli(['next'])).json).toMatchObject({ role: 'reviewer', model: 'careful-1' });
});

test('a role with an agent of its own is launched by the controller', async () => {
  const loop = await createLoop();
  loop.configure({ roles: { reviewer: { agent: loop.agent }, gate: { agent: loop.agent } } });
  const { json: step } = await loop.start('--no-prd');
  expect((await loop.submit(step, await loop.play(step))).json.exit_reason).toBe('goal_met');
  expect([loop.roles(), loop.record().blind_mode]).toEqual([['developer', 'reviewer', 'gate'], 'strict']);
});
