import { describe, expect, test } from 'vitest';
import { createLoop, finding, finds, RIGHT, right, WRONG } from '../fixtures/loop.ts';

const blocked = { status: 'blocked', blocker: { message: 'The specification contradicts itself.' } };
const [a, b, c] = ['One', 'Two', 'Three'].map((title) => finding(title));

const EXITS = {
  goal_met: [{}, ['developer', 'reviewer', 'gate', 'writer']],
  iteration_cap: [
    { reviewer: [finds(a, b, c), finds(a, b), finds(a)], fixer: [right(1), right(2)] },
    ['developer', 'reviewer', 'fixer', 'reviewer', 'fixer', 'reviewer'],
  ],
  no_progress: [{ developer: { write: WRONG } }, ['developer', 'reviewer', 'fixer', 'reviewer']],
  worker_blocked: [{ developer: { write: RIGHT, reply: blocked } }, ['developer']],
  worker_failed: [{ developer: { write: RIGHT, exit: 1 } }, ['developer']],
  worker_result_invalid: [
    { developer: { write: RIGHT, text: 'Done!' }, retry: { text: 'Really done!' } },
    ['developer', 'retry'],
  ],
};

describe.each(['run', 'host'])('driven by %s', (way) => {
  test.each(Object.entries(EXITS))(
    'a run ends as %s, is archived and leaves the work in place',
    async (reason, [plan, roles]) => {
      const loop = await createLoop(plan);
      const git = loop.gitDigest();
      const { exit, json } = await loop[way]();

      expect(json.exit_reason).toBe(reason);
      expect(exit).toBe(reason === 'goal_met' ? 0 : 1);
      expect(loop.roles()).toEqual(roles);
      expect(loop.record()).toMatchObject({
        exit_reason: reason,
        spec: 'IA.md',
        goal: 'add.sh prints a sum.',
        blind_mode: 'strict',
        archival_failures: [],
      });
      expect(loop.read('REVIEW.md')).toContain(reason);
      expect(loop.exists('PRD.md')).toBe(reason === 'goal_met');
      expect(loop.read('add.sh')).toContain('$1');
      expect(loop.gitDigest()).toBe(git);
      expect(await loop.cli(['validate'])).toMatchObject({ exit: 0 });
    },
  );
});

test('declining reduced independence ends as blind_context_unavailable, before any edit', async () => {
  const loop = await createLoop();
  const asked = await loop.start();
  expect(asked.json).toMatchObject({ do: 'ask', question: expect.stringContaining('no inherited conversation') });
  expect((await loop.cli(['next'])).json.do).toBe('ask');

  const { exit, json } = await loop.cli(['abort']);
  expect([exit, json.exit_reason, loop.record().exit_reason]).toEqual([
    1,
    'blind_context_unavailable',
    'blind_context_unavailable',
  ]);
  expect(loop.calls()).toEqual([]);
});
