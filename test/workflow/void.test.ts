import { expect, test } from 'vitest';
import { adds, createLoop, RIGHT, STUB, spec, WRONG } from '../fixtures/loop.ts';

test('a success is void if the source was broken while its writer was interrupted', async () => {
  const loop = await createLoop({
    writer: [{ shell: 'echo here > "$OUT/writer"; sleep 300' }, {}],
    fixer: { exit: 1 },
  });
  const first = loop.spawn(['run']);
  await expect.poll(() => loop.noted('writer'), { timeout: 60_000 }).toBe('here\n');
  first.kill('SIGINT');
  await first;
  loop.write(WRONG);
  expect((await loop.run()).json.exit_reason).toBe('worker_failed');
  expect(loop.record()).toMatchObject({ iterations: [{ iteration: 1, verdict: 'fail' }], prd: null });
  expect(loop.read('REVIEW.md')).toMatch(/worktree changed \(add.sh\)/);
});

test('a host is not told goal_met again once the worktree has changed', async () => {
  const loop = await createLoop();
  await loop.host('--no-prd');
  expect((await loop.cli(['next'])).json.exit_reason).toBe('goal_met');
  loop.write(WRONG);
  expect(await loop.cli(['next'])).toMatchObject({ exit: 1, json: { do: 'report', reason: 'void' } });
});

test('a file that is saved while a check runs voids the round, and is then reviewed', async () => {
  const saves = `if ${adds(2, 3)} && mkdir "$OUT/once"; then echo BROKEN > "$(cat "$OUT/root")/new.sh"; fi; ${adds(2, 3)}`;
  const loop = await createLoop({
    ia: spec(`- AC-1: It adds.\n  Check: \`${saves}\``),
    developer: { write: RIGHT, shell: 'pwd > "$OUT/root"' },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.calls('reviewer').map(({ brief }) => brief.includes('+BROKEN'))).toEqual([false, true]);
  expect(loop.record()).toMatchObject({ changed_files: ['add.sh', 'new.sh'], iterations: [{ iteration: 1 }] });
});

test('three void rounds in a row pause, name the file, and use no iteration', async () => {
  const loop = await createLoop({ files: { ...STUB, 'log.txt': '' } });
  const edits = { shell: `echo x >> '${loop.path('log.txt')}'` };
  loop.setPlan({ reviewer: [edits, edits, edits, {}] });
  expect(await loop.run('--no-prd')).toMatchObject({ exit: 3, json: { message: expect.stringContaining('log.txt') } });
  expect(loop.ledger()).toEqual([]);
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.record().iterations).toHaveLength(1);
});
