import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN, createLoop, RIGHT, STUB, spec, WRONG } from '../fixtures/loop.ts';
import { createDelivery, writeScript } from './remote.ts';

const SPEC = 'specs/add-two-numbers/IA.md';
const NEW = ['new', 'Add two numbers', '--no-prd'];
const PTY = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';

test('new stops at a draft that only the user can confirm, and at a terminal takes their edit of it to a commit', async () => {
  const confirmsItself = `"${process.execPath}" "${BIN}" confirm ${SPEC}`;
  const loop = await createDelivery({
    ia: null,
    developer: [
      {},
      { write: { [SPEC]: spec(), 'stray.txt': 'unreviewed\n' }, shell: confirmsItself },
      { write: RIGHT },
    ],
  });
  for (const request of [' ', 'tickets/missing.md']) expect((await loop.type(['new', request])).exit).toBe(2);
  expect(loop.git('branch', '--list', 'veriloop/*')).toBe('');

  expect(await loop.type(NEW)).toMatchObject({ exit: 3, json: { paused: 'unconfirmed', spec: SPEC } });
  const [first, second] = loop.calls();
  expect(first.task).toMatchObject({ purpose: 'draft', spec: SPEC, request: 'Add two numbers' });
  expect(second.brief).toContain('Why the file cannot be confirmed yet');
  expect((await loop.type(['run', SPEC, '--worktree', '--commit'])).stderr).toContain('is not confirmed');

  writeScript(join(loop.out, 'editor'), 'echo "And zero." >> "$1"');
  const env = { ...loop.env, VERILOOP_STATE_DIR: loop.state, VISUAL: join(loop.out, 'editor'), OUT: loop.out };
  const terminal = execa('python3', ['-c', PTY, process.execPath, BIN, ...NEW], { cwd: loop.root, env });
  const answers = ['e\n', 'y\n'];
  terminal.stdout.on(
    'data',
    (chunk) => String(chunk).includes('to stop: ') && terminal.stdin.write(answers.shift() ?? ''),
  );
  expect((await terminal).stdout).toContain('Next: git merge veriloop/add-two-numbers');
  expect(loop.roles()).toEqual(['developer', 'developer', 'developer', 'reviewer', 'gate']);
  expect(loop.filesOf('veriloop/add-two-numbers')).toEqual(['add.sh', SPEC, 'specs/add-two-numbers/REVIEW.md']);
  expect(loop.git('show', `veriloop/add-two-numbers:${SPEC}`)).toContain('And zero.');
  expect([loop.read('add.sh'), existsSync(loop.worktree('add-two-numbers').root)]).toEqual([STUB['add.sh'], false]);
});

test('what the user edits after a failed draft outlives the next one, and what is edited during one can be restored', async () => {
  const loop = await createDelivery({
    ia: null,
    developer: [{ exit: 1 }, { write: { [SPEC]: spec(), 'during.txt': 'whose\n' } }],
  });
  expect((await loop.type(NEW)).exit).toBe(3);
  const worktree = loop.worktree('add-two-numbers');
  worktree.write({ 'notes.txt': 'mine\n' });
  expect((await loop.type(NEW)).json.paused).toBe('unconfirmed');
  expect(worktree.read('notes.txt')).toBe('mine\n');
  const [, id] = /during\.txt were undone.*veriloop restore (\w+)/.exec(loop.printed());
  await loop.cli(['restore', id], { cwd: worktree.root });
  expect(worktree.read('during.txt')).toBe('whose\n');
});

test('a hint reaches the next worker of a live run and no judge, and one that comes too late is said to', async () => {
  const hint = (text) => `cd "$(cat "$OUT/root")" && "${process.execPath}" "${BIN}" hint ${text}`;
  const loop = await createLoop({
    developer: { write: WRONG, shell: `pwd > "$OUT/root"; ${hint('USE-PLUS')}` },
    fixer: { write: RIGHT, shell: hint('TOO-LATE') },
  });
  const { exit, stderr } = await loop.run('--no-prd');
  expect([exit, stderr]).toEqual([0, expect.stringContaining('nobody got it')]);
  expect(
    loop
      .calls()
      .filter(({ brief }) => brief.includes('USE-PLUS'))
      .map(({ role, task }) => [role, task.hint]),
  ).toEqual([['fixer', 'USE-PLUS']]);
  expect((await loop.cli(['hint', 'Again'])).stderr).toContain('No run is in progress');
});

test("--continue takes a paused run's work on under a specification that was edited and confirmed", async () => {
  const loop = await createLoop({ developer: [{ write: { 'half.txt': 'half\n' }, exit: 75 }, { write: RIGHT }] });
  expect((await loop.run('--no-prd')).exit).toBe(3);
  loop.write({ 'IA.md': loop.read('IA.md').replace('a sum', 'the sum') });
  await loop.cli(['confirm']);
  expect((await loop.run('--no-prd', '--continue')).json.exit_reason).toBe('goal_met');
  expect(loop.record('002')).toMatchObject({ goal: 'add.sh prints the sum.', changed_files: ['add.sh', 'half.txt'] });
});
