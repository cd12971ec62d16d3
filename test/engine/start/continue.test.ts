import { expect, test } from 'vitest';
import { createLoop, finding, finds, RIGHT, right } from '../../fixtures/loop.ts';
import { temporaryFolder } from '../../workspace/project.ts';

test("--continue hands the last run's open findings and the hint to a fixer, and reviews from the same base", async () => {
  const loop = await createLoop({ reviewer: finds(finding('Overflow')) });
  expect(await loop.run('--continue')).toMatchObject({ exit: 2, stderr: expect.stringContaining('no unsuccessful') });
  expect((await loop.run()).json).toMatchObject({
    exit_reason: 'no_progress',
    next: expect.stringContaining('--continue'),
  });
  loop.commit();
  loop.setPlan({ fixer: right(1) });
  const earlier = loop.calls().length;

  expect((await loop.run('--continue', '--hint', 'THE-HINT', '--no-prd')).json.exit_reason).toBe('goal_met');
  const calls = loop
    .calls()
    .slice(earlier)
    .filter(({ role }) => role !== 'recheck');
  expect(calls.map(({ role, brief }) => [role, /THE-HINT/.test(brief), /Overflow/.test(brief)])).toEqual([
    ['fixer', true, true],
    ['reviewer', false, false],
    ['gate', false, false],
  ]);
  expect(loop.record('002')).toMatchObject({ changed_files: ['add.sh'], base: { commit: loop.record().base.commit } });
  expect(loop.ledger()).toMatchObject([{ title: 'Overflow', status: 'pass' }]);
});

test('--continue after a developer that was blocked develops again', async () => {
  const blocked = { write: { 'half.txt': 'x' }, reply: { status: 'blocked', blocker: { message: 'Which unit?' } } };
  const loop = await createLoop({ developer: [blocked, { write: RIGHT }] });
  await loop.run();
  expect((await loop.run('--continue', '--hint', 'Litres', '--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.record('002').changed_files).toEqual(['add.sh', 'half.txt']);
});

test('the open findings outlast a continued run whose fixer was blocked, or that was aborted', async () => {
  const loop = await createLoop({ reviewer: finds(finding('Overflow')) });
  await loop.run();
  loop.setPlan({ fixer: { reply: { status: 'blocked', blocker: { message: 'Which limit?' } } } });
  expect((await loop.run('--continue')).json.exit_reason).toBe('worker_blocked');
  expect(loop.read('REVIEW.md').match(/Which limit/g)).toHaveLength(1);
  expect(loop.read('REVIEW.md')).toContain('.agent-review/runs/002/workers/1-fixer.json');

  loop.setPlan({ fixer: { exit: 75 } });
  expect((await loop.run('--continue')).json.paused).toBe('worker_unavailable');
  await loop.cli(['abort']);

  loop.setPlan({ fixer: right(1) });
  const earlier = loop.calls().length;
  expect((await loop.run('--continue', '--hint', '64 bits', '--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.calls()[earlier]).toMatchObject({ role: 'fixer', brief: expect.stringContaining('Overflow') });
});

test('a run whose worker edited the config says so, and cannot be continued on it', async () => {
  const loop = await createLoop({ developer: { write: RIGHT, shell: 'echo >> .agent-review/config.json', exit: 1 } });
  expect((await loop.run()).json.decision).toContain('edited .agent-review/config.json');
  expect(await loop.run('--continue')).toMatchObject({ exit: 2, stderr: expect.stringContaining('config.json') });
});

test('a hint that no worker gets is not dropped in silence', async () => {
  const loop = await createLoop({ reviewer: finds(finding('Overflow')) });
  await loop.run();
  await loop.cli(['accept', 'Overflow']);
  expect((await loop.run('--continue', '--hint', 'Rename it', '--no-prd')).json).toMatchObject({
    exit_reason: 'goal_met',
    summary: expect.stringContaining('nobody got your hint'),
  });
});

test('the command that a stop prints keeps the flags that the run began with', async () => {
  const loop = await createLoop({ developer: { exit: 1 } });
  const { json } = await loop.host('--model-overrides', '--no-prd');
  expect(json.next).toBe('veriloop start IA.md --no-prd --fresh-agents --model-overrides --continue --hint "..."');
});

test.each([
  ['is made again from its commit', {}, { exit: 0 }],
  [
    'is missed if it held uncommitted work',
    { 'mine.txt': 'x' },
    { exit: 2, stderr: expect.stringContaining('not on') },
  ],
])('with an empty state folder, the base %s', async (_, uncommitted, ending) => {
  const loop = await createLoop({ reviewer: finds(finding('Overflow')) });
  loop.write(uncommitted);
  await loop.run('--develop');
  loop.setPlan({ fixer: right(1) });
  const env = { VERILOOP_STATE_DIR: temporaryFolder() };
  expect(await loop.cli(['run', '--continue', '--no-prd'], { env })).toMatchObject(ending);
});
