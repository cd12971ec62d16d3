import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { adds, finding, finds, RIGHT, WRONG } from '../fixtures/loop.ts';
import { createStage } from '../fixtures/stage.ts';

const CHECKED = { files: { ...RIGHT, '.gitignore': 'node_modules/\n' }, config: { checks: [adds(2, 3)] } };

test('--staged judges the index and not the files, with the dependencies, and writes nothing here', async () => {
  const config = { checks: [`test -f node_modules/tool && ${adds(2, 3)}`] };
  const stage = await createStage({ ...CHECKED, config, change: null });
  stage.write(WRONG);
  stage.git('add', 'add.sh');
  stage.write({ ...RIGHT, 'unstaged.txt': '', 'node_modules/tool': '' });
  const before = [stage.git('status', '--porcelain', '--ignored'), stage.gitDigest()];
  expect((await stage.review('--staged')).json).toMatchObject({
    reason: 'commands_failed',
    changed_files: ['add.sh'],
    next: 'veriloop review --staged',
  });
  expect(stage.gitDigest()).toBe(before[1]);
  expect(stage.git('status', '--porcelain', '--ignored')).toBe(before[0]);

  stage.write({ 'add.sh': `${RIGHT['add.sh']}# Mended\n` });
  stage.git('add', 'add.sh');
  expect((await stage.review('--staged')).json).toMatchObject({ passed: true, attempt: 2 });
});

test('--staged in a pre-commit hook sees what `git commit -a` is about to commit', async () => {
  const stage = await createStage({ change: null });
  expect((await stage.review('--staged')).stderr).toContain('Nothing is staged');
  stage.write(RIGHT);
  stage.git('add', 'add.sh');
  stage.write({ '.git/index.lock': readFileSync(stage.path('.git/index')) });
  stage.remove('.git/index');
  const { json } = await stage.cli(['review', '--staged', '--json'], { env: { GIT_INDEX_FILE: '.git/index.lock' } });
  expect(json).toMatchObject({ passed: true, changed_files: ['add.sh'] });
});

test('--rev judges one commit by its message, keeps its verdict, and leaves none of it to the next target', async () => {
  const stage = await createStage({ change: { 'notes.txt': '' }, reviewer: [finds(finding('Overflows')), {}] });
  stage.commit({ ...RIGHT, 'new.txt': '' }, 'Sum the arguments');
  stage.commit(WRONG);
  const digest = stage.gitDigest();
  const { json } = await stage.review('--rev', 'HEAD~1');
  expect(json).toMatchObject({ passed: false, title: 'Sum the arguments', changed_files: ['add.sh', 'new.txt'] });
  expect((await stage.cli(['report'], { cwd: json.checkout })).stdout).toContain('Overflows');
  expect((await stage.review('--rev', 'HEAD~2')).json).toMatchObject({ passed: true, changed_files: ['notes.txt'] });
  expect((await stage.review('--rev', 'HEAD~1')).json).toMatchObject({ passed: false, attempt: 1 });
  expect([stage.calls().length, stage.gitDigest()]).toEqual([2, digest]);
});

test("a stranger's commit cannot choose the agent, or where records are written", async () => {
  const stage = await createStage();
  const configure = (mark) => {
    stage.configure({ agent: { command: ['sh', '-c', `echo ${mark} > "$OUT/ran"`] } });
    return stage.commit({ [mark]: '' });
  };
  configure('first');
  const [plain, second] = [stage.commit({ 'notes.txt': '' }), configure('second')];
  symlinkSync(stage.out, stage.path('.agent-review/tasks'));
  const linked = stage.commit();
  stage.git('checkout', '-q', 'main');
  expect((await stage.review('--rev', plain)).exit).toBe(0);
  expect((await stage.review('--rev', second)).stderr).toContain("its parent's version is not your target branch's");
  expect((await stage.review('--rev', linked)).stderr).toContain('.agent-review/tasks is a symbolic link');
  expect(stage.noted('ran')).toBe('');
});

test('files that a commit puts among the dependencies are judged, and reach neither the PATH nor the next target', async () => {
  const files = { ...RIGHT, '.gitignore': '.venv/\n' };
  const stage = await createStage({ files, config: { checks: ['tool | grep mine'] }, change: { 'notes.txt': '' } });
  const install = (programs) => {
    for (const [name, text] of Object.entries(programs)) {
      stage.write({ [`.venv/bin/${name}`]: `#!/bin/sh\n${text}\n` });
      chmodSync(stage.path(`.venv/bin/${name}`), 0o755);
    }
  };
  install({ tool: 'echo theirs', git: 'echo git > "$OUT/ran"' });
  stage.git('add', '-f', '.venv');
  const theirs = stage.commit();
  stage.git('reset', '-q', '--hard', 'HEAD~1');
  install({ tool: 'case $0 in */scratch*) echo mine ;; esac' });
  const env = { VIRTUAL_ENV: stage.path('.venv'), PATH: `${stage.path('.venv/bin')}:${process.env.PATH}` };
  const review = async (...words) => (await stage.cli(['review', '--json', '--rev', ...words], { env })).json;
  expect((await review(theirs, '--no-checks')).changed_files).toEqual(['.venv/bin/git', '.venv/bin/tool']);
  expect(stage.noted('ran')).toBe('');
  expect((await review('HEAD')).criteria).toMatchObject([{ result: 'pass' }]);
});

test.each([
  ['--rev nowhere', 'names no commit'],
  ['--rev HEAD --staged', 'Give one of'],
  ['--staged --fix', 'work on the worktree'],
  ['--post', '--post needs --pr'],
  ['--pr seven', 'takes the number'],
])('review %s is refused', async (flags, message) => {
  const { exit, stderr } = await (await createStage()).review(...flags.split(' '));
  expect([exit, stderr]).toEqual([2, expect.stringContaining(message)]);
});
