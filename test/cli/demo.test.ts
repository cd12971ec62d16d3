import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN } from '../fixtures/loop.ts';
import { temporaryFolder } from '../workspace/project.ts';

test('the demo runs from any directory, catches a false claim, and says that its agent is scripted', async () => {
  const cwd = temporaryFolder();
  const { all, stdout } = await execa(BIN, ['demo'], {
    cwd,
    all: true,
    env: { TMPDIR: cwd, VERILOOP_STATE_DIR: temporaryFolder() },
  });
  expect(all).toMatch(
    /scripted[\s\S]*developer claims: completed[\s\S]*AC-1: red[\s\S]*fixer[\s\S]*gate: hold[\s\S]*goal_met/,
  );
  const root = stdout.match(/documents are in (.+)/)[1];
  expect(readFileSync(join(root, 'REVIEW.md'), 'utf8')).toContain('Goal met');
  expect(readFileSync(join(root, 'PRD.md'), 'utf8')).toContain('`fuel.mjs:3`');
});
