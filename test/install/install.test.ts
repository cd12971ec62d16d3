import { existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { SKILLS } from '../../scripts/install/places.ts';
import { addStamp } from '../../scripts/install/stamp.ts';
import { packPath } from '../../scripts/pack.ts';
import { writeFolder } from '../../scripts/workspace/folder.ts';
import { createLoop } from '../fixtures/loop.ts';
import { cloneProject, createProject } from '../workspace/project.ts';
import { createUser, startCommandIn } from './user.ts';

const LOOP = 'skills/run-review-loop/SKILL.md';
const MAX_ADDED_BYTES = 600;

const actionsOf = ({ stdout }) => [...new Set(JSON.parse(stdout).changes.map(({ action }) => action))];
const filesIn = ({ root }) => glob.sync('**', { cwd: root, dot: true, ignore: ['.git'] }).sort();

test('a project gets every skill once for each kind of host, a read-only reviewer, and no source file', async () => {
  const project = createProject();
  expect((await createUser().veriloop(project.root, 'install')).stdout).toContain('$run-review-loop');
  const files = filesIn(project);
  const skills = ['.agents', '.claude'].flatMap((folder) =>
    readdirSync(packPath('skills')).map((skill) => `${folder}/skills/${skill}/SKILL.md`),
  );
  expect(files.filter((file) => file.endsWith('SKILL.md'))).toEqual(skills);
  expect(files.filter((file) => !/(\.md|\/cli|\/controller)$/.test(file))).toEqual([]);
  const frontMatter = (file) => parse(project.read(file).split('---\n')[1]);
  expect(frontMatter('.claude/agents/veriloop-reviewer.md').tools).toBe('Read, Grep, Glob');
  for (const skill of skills) {
    const source = packPath(skill.replace(/^\.\w+\//, ''));
    expect(frontMatter(skill).name).toBe(skill.split('/')[2]);
    expect(project.read(skill)).not.toMatch(/`veriloop \w/);
    expect(statSync(project.path(skill)).size - statSync(source).size).toBeLessThan(MAX_ADDED_BYTES);
  }
});

test.each(['module', 'commonjs'])(
  'a committed install starts a run from a subfolder of a CRLF clone of a %s package',
  async (type) => {
    const origin = await createLoop();
    await createUser().veriloop(origin.root, 'install');
    origin.commit({ 'package.json': JSON.stringify({ type }), 'deep/file': '' });
    const clone = cloneProject(origin, '-c', 'core.autocrlf=true');
    origin.remove('.');
    const colleague = createUser();
    const command = startCommandIn(clone.read(`.agents/${LOOP}`)).replace('IA.md', '../IA.md');
    const { stdout } = await colleague.run(clone.path('deep'), ['bash', '-c', `${command} --develop`]);
    expect(JSON.parse(stdout)).toMatchObject({ do: 'delegate', role: 'developer', cwd: clone.root });
    expect(actionsOf(await colleague.veriloop(clone.root, 'install', '--json'))).toEqual(['unchanged']);
  },
);

test("a user's install serves any project, and mends what the system clears from the temp folder", async () => {
  const user = createUser();
  const folder = user.home.path("it's $& here");
  await user.run(user.temp.root, ['node', packPath('bin/veriloop.js'), 'install', '--user'], {
    CLAUDE_CONFIG_DIR: folder,
  });
  const loop = await createLoop();
  for (const skill of [`.agents/${LOOP}`, `it's $& here/${LOOP}`]) {
    const { stdout } = await user.run(loop.root, ['bash', '-c', startCommandIn(user.home.read(skill))]);
    expect(JSON.parse(stdout)).toMatchObject({ do: 'delegate', role: 'developer' });
    user.temp.remove(glob.sync('*/*/scripts/main.js', { cwd: user.temp.root })[0]);
  }
});

test('a second install updates an older one, and drops the files that are no longer shipped', async () => {
  const [project, user] = [createProject(), createUser()];
  const older = addStamp({ 'SKILL.md': '---\nname: run-review-loop\n---\n', 'gone.md': '' }, 'SKILL.md');
  writeFolder(project.path('.agents/skills/run-review-loop'), older);
  expect(actionsOf(await user.veriloop(project.root, 'install', '--json'))).toEqual(['installed', 'updated']);
  expect(project.read(`.agents/${LOOP}`)).toContain('start IA.md');
  expect(filesIn(project).filter((file) => /gone|\.veriloop-/.test(file))).toEqual([]);
});

test("someone else's skill stops the install before anything is written", async () => {
  const project = createProject({ '.claude/skills/draft-spec/SKILL.md': 'Mine.' });
  const { exitCode, stderr } = await createUser().veriloop(project.root, 'install');
  expect([exitCode, project.git('status', '--porcelain')]).toEqual([2, '']);
  expect(stderr).toContain('draft-spec was not written by');
});

test('an edit or an added file is neither overwritten nor uninstalled', async () => {
  const [project, user] = [createProject(), createUser()];
  await user.veriloop(project.root, 'install');
  project.write({
    [`.agents/${LOOP}`]: `${project.read(`.agents/${LOOP}`)}Be brief.\n`,
    '.claude/skills/draft-spec/notes.md': 'Mine.',
  });
  expect((await user.veriloop(project.root, 'install')).stderr.match(/has been edited/g)).toHaveLength(2);
  expect(actionsOf(await user.veriloop(project.root, 'install', '--uninstall', '--json'))).toEqual(['removed', 'kept']);
  expect(project.read(`.agents/${LOOP}`)).toContain('Be brief.');
  const listed = (folder) => readdirSync(project.path(folder)).sort();
  expect([listed('.claude'), listed('.claude/skills')]).toEqual([['skills'], ['draft-spec']]);
  expect(listed('.claude/skills/draft-spec')).toEqual(expect.arrayContaining(['SKILL.md', 'notes.md']));
});

test('uninstalling leaves a project as it was', async () => {
  const [project, user] = [createProject(), createUser()];
  await user.veriloop(project.root, 'install');
  await user.run(project.root, ['node', '.agents/skills/veriloop/cli', 'install', '--uninstall']);
  expect(readdirSync(project.root)).toEqual(['.git']);
  expect((await user.veriloop(project.root, 'install', '--uninstall')).stdout).toContain('Nothing is installed');
});

test.each([
  [['--user'], [], 'veriloop install --user --uninstall'],
  [[], ['--user'], 'veriloop install --uninstall'],
])('after install %j, install %j gives Codex no second copy', async (first, second, remedy) => {
  const [project, user] = [createProject(), createUser()];
  await user.veriloop(project.root, 'install', ...first);
  expect(await user.veriloop(project.root, 'install', ...second)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(remedy),
  });
  expect([project, user.home].filter(({ path }) => existsSync(path('.agents')))).toHaveLength(1);
  expect((await user.veriloop(project.root, 'install', ...second, '--host', 'claude')).exitCode).toBe(0);
});

test('hosts that share a skills folder through a link get one copy, even if the link led nowhere', async () => {
  const project = createProject({ '.claude/settings.json': '{}' });
  symlinkSync('../.agents/skills', project.path('.claude/skills'));
  const { stdout } = await createUser().veriloop(project.root, 'install', '--host', 'claude', '--json');
  expect(JSON.parse(stdout).changes).toHaveLength(SKILLS.length + 1);
  expect(project.read(`.claude/${LOOP}`)).toContain('.agents/skills/veriloop/cli');
});

test('outside a repository, install points to --user', async () => {
  const user = createUser();
  expect(await user.veriloop(user.temp.root, 'install')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--user'),
  });
});
