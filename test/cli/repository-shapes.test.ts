import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { adds, createLoop, PROBES, RIGHT, STUB, spec } from '../fixtures/loop.ts';
import { createStage } from '../fixtures/stage.ts';
import { cloneProject, createProject, folderAt, temporaryFolder } from '../workspace/project.ts';

const withCheck = (command) => spec(`- AC-1: It adds.\n  Check: \`${command}\``);
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12\n`;

/** A workspace whose check reaches add.sh only through the links that its package manager makes. */
async function workspace(links) {
  const files = {
    '.gitignore': 'node_modules\n',
    'packages/sum/add.sh': STUB['add.sh'],
    'packages/app/name': 'app',
    'add.sh': `sh ${Object.keys(links)[0]}/add.sh "$@"\n`,
  };
  const loop = await createLoop({ files, developer: { write: { 'packages/sum/add.sh': RIGHT['add.sh'] } } });
  for (const [link, target] of Object.entries(links)) {
    mkdirSync(join(loop.path(link), '..'), { recursive: true });
    symlinkSync(target, loop.path(link));
  }
  return { loop, changed: ['packages/sum/add.sh'] };
}

const SHAPES = {
  async 'a branch of any name, with no remote'() {
    return { loop: await createLoop({ project: createProject(undefined, '-b', 'línea/estable') }) };
  },
  async 'a detached HEAD'() {
    const loop = await createLoop();
    loop.git('checkout', '-q', '--detach');
    return { loop };
  },
  async 'a repository with no commit yet'() {
    return { loop: await createLoop({ files: null }) };
  },
  async 'a linked worktree, called from a git hook'() {
    const main = createProject(STUB);
    const root = join(temporaryFolder(), 'linked');
    main.git('worktree', 'add', '-q', '-b', 'side', root);
    const loop = await createLoop({ project: { ...folderAt(root), gitDigest: main.gitDigest }, files: null });
    return {
      loop,
      options: { env: { GIT_DIR: main.path('.git'), GIT_INDEX_FILE: main.path('.git/index'), PWD: main.root } },
    };
  },
  async 'a subfolder'() {
    const loop = await createLoop({ files: { ...STUB, 'deep/er/file': '' } });
    return { loop, ia: '../../IA.md', options: { cwd: loop.path('deep/er') } };
  },
  async 'a shallow clone'() {
    const origin = createProject({ old: '' });
    origin.commit(STUB);
    return { loop: await createLoop({ project: cloneProject(origin, '--depth=1'), files: null }) };
  },
  async 'a submodule that the checks need'() {
    const project = createProject(STUB);
    project.git('submodule', 'add', '-q', createProject({ 'lib.sh': 'true' }).root, 'vendor');
    return { loop: await createLoop({ project, ia: withCheck(`sh vendor/lib.sh && ${adds(2, 3)}`) }) };
  },
  async 'LFS pointers'() {
    const files = { ...STUB, '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n', 'model.bin': POINTER };
    return { loop: await createLoop({ files }), named: 'model.bin' };
  },
  async 'symlinks, binaries, spaces and non-ASCII paths'() {
    const shell = 'ln -s add.sh link; ln -s nowhere dangling; head -c 2000 /dev/zero > blob.bin';
    const loop = await createLoop({ developer: { write: { ...RIGHT, 'mes données/合計 1.txt': 'x' }, shell } });
    return { loop, changed: ['add.sh', 'blob.bin', 'dangling', 'link', 'mes données/合計 1.txt'] };
  },
  async 'unusual git settings, and hooks that would fail'() {
    const loop = await createLoop();
    const settings = [
      'diff.noprefix=true',
      'diff.external=false',
      'color.ui=always',
      'core.quotePath=true',
      'core.autocrlf=input',
      'commit.gpgSign=true',
      'status.showUntrackedFiles=no',
      'core.splitIndex=true',
      `core.hooksPath=${loop.out}`,
    ];
    for (const setting of settings) loop.git('config', ...setting.split('='));
    for (const hook of ['post-checkout', 'pre-commit', 'post-index-change', 'reference-transaction']) {
      writeFileSync(join(loop.out, hook), `#!/bin/sh\necho ${hook} >> "${loop.out}/hooks"; exit 1\n`, { mode: 0o755 });
    }
    return { loop };
  },
  'an npm workspace': () => workspace({ 'node_modules/sum': '../packages/sum' }),
  'a pnpm workspace': () =>
    workspace({
      'packages/app/node_modules/sum': '../../sum',
      'node_modules/.pnpm/node_modules/sum': '../../../packages/sum',
    }),
  async 'a Python virtual environment with an editable install'() {
    const files = {
      '.gitignore': '.venv\n__pycache__\n',
      'src/sums.py': 'def add(a, b): return 0\n',
      'add.sh': '.venv/bin/python -Bc "import sums; print(sums.add($1, $2))"\n',
    };
    const probes = [PROBES[1], { ...PROBES[0], check: adds(0, 1) }];
    const loop = await createLoop({
      files,
      probes,
      developer: { write: { 'src/sums.py': 'def add(a, b): return a + b\n' } },
    });
    execaSync('python3', ['-m', 'venv', '--without-pip', loop.path('.venv')]);
    const [python] = readdirSync(loop.path('.venv/lib'));
    loop.write({ [`.venv/lib/${python}/site-packages/__editable__.sums.pth`]: `${loop.path('src')}\n` });
    return { loop, changed: ['src/sums.py'] };
  },
};

test.each(Object.keys(SHAPES))('a run reaches goal_met in %s, and .git is byte-identical', async (shape) => {
  const { loop, ia = 'IA.md', options, changed = ['add.sh'], named = '' } = await SHAPES[shape]();
  const git = loop.gitDigest();
  const { json, stderr } = await loop.cli(['run', ia, '--json', '--no-prd'], options);

  expect(json.exit_reason, stderr + json.message).toBe('goal_met');
  expect(loop.record().changed_files).toEqual(changed);
  for (const path of changed) expect(loop.calls('reviewer')[0].brief).toContain(path);
  // A checkout that reached back into the worktree would be green on the base too.
  expect(loop.record().iterations[0].gate.probes.map(({ on_base }) => on_base)).not.toContain('pass');
  expect(loop.read('REVIEW.md')).toContain(named);
  expect([loop.gitDigest(), loop.noted('hooks'), existsSync(loop.calls('gate')[0].cwd)]).toEqual([git, '', false]);
});

test("what a reviewer does with git leaves the user's HEAD, index, stash and files as they were", async () => {
  const shell =
    'git checkout -q HEAD~1; echo x >> add.sh; git -c user.name=a -c user.email=a@b stash -q; git reset -q --hard';
  const loop = await createLoop({ reviewer: { shell } });
  const git = loop.gitDigest();
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect([loop.gitDigest(), loop.read('add.sh')]).toEqual([git, RIGHT['add.sh']]);
});

test.each(['merge', 'rebase', 'cherry-pick'])(
  'a %s that has stopped on a conflict starts nothing, even with its markers staged',
  async (operation) => {
    const stage = await createStage({ ia: spec(), change: { ...RIGHT, 'notes.txt': 'ours\n' } });
    stage.git('checkout', '-q', 'main');
    stage.commit({ 'notes.txt': 'theirs\n' });
    stage.git('checkout', '-q', 'topic');
    expect(() => stage.git(operation, 'main')).toThrow();
    const refusal = { exit: 2, stderr: expect.stringMatching(new RegExp(`${operation} has stopped .* notes.txt`)) };
    for (const command of [['check'], ['review'], ['run', '--no-develop']])
      expect(await stage.cli(command)).toMatchObject(refusal);
    stage.git('add', 'notes.txt');
    expect(await stage.cli(['check'])).toMatchObject(refusal);
    expect(stage.calls()).toEqual([]);
  },
);
