import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLoop, RIGHT, WRONG } from '../fixtures/loop.ts';

test('status lists earlier runs, newest first, and a damaged one hides nothing', async () => {
  const loop = await createLoop({ developer: { write: WRONG, exit: 1 } });
  expect((await loop.cli(['status', '--json'])).json).toEqual({ state: 'none', history: [] });
  await loop.run();
  await loop.run('--continue');
  loop.write({ '.agent-review/runs/001/run.json': '{' });
  expect((await loop.cli(['status'])).stdout).toMatch(
    /worker_failed[\s\S]*2 archived runs.*\n {2}002 .* worker_failed {2}IA\.md\n {2}001 .*unreadable/,
  );
});

test('status --watch follows a live run from a second terminal to its end', async () => {
  const loop = await createLoop({ developer: { write: RIGHT, shell: 'until test -e "$OUT/go"; do sleep 0.1; done' } });
  const running = loop.spawn(['run', '--no-prd']);
  await expect.poll(() => loop.calls().length, { timeout: 60_000 }).toBe(1);
  const watching = loop.spawn(['status', '--watch']);
  watching.stderr.once('data', () => writeFileSync(join(loop.out, 'go'), ''));
  const { stdout, stderr } = await watching;
  expect(stderr).toMatch(/red at the start[\s\S]*gate: hold/);
  expect(stdout).toContain('goal_met');
  await running;
});
