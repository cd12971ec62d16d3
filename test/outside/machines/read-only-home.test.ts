import { expect, test } from 'vitest';
import { BIN, createLoop } from '../../fixtures/loop.ts';
import { createUser } from '../../install/user.ts';

test('a whole run works with a read-only home', async () => {
  const [{ home, run }, loop] = [createUser(), await createLoop()];
  const readOnly = ['bwrap', '--dev-bind', '/', '/', '--ro-bind', home.root, home.root];
  const { stdout } = await run(loop.root, [...readOnly, process.execPath, BIN, 'run', 'IA.md', '--json']);
  expect(JSON.parse(stdout).exit_reason).toBe('goal_met');
});
