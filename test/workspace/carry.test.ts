import { existsSync, lstatSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { carryDependencies } from '../../scripts/workspace/carry.ts';
import { switchFiles, syncCheckout } from '../../scripts/workspace/checkout.ts';
import { childEnvironment } from '../../scripts/workspace/environment.ts';
import { createProject, folderAt, temporaryFolder } from './project.ts';

afterEach(() => vi.unstubAllEnvs());

async function carryInto(project, names?) {
  const { repo, ...trees } = await project.freeze();
  const scratch = folderAt(join(temporaryFolder(), 'checkout'));
  await syncCheckout(repo, scratch.root, trees);
  const carry = async () => {
    await carryDependencies(repo, scratch.root, names);
    await switchFiles(repo, scratch.root, trees.candidate);
  };
  await carry();
  return { scratch, carry };
}

test('dependency folders are copied, nested ones too, and workspace links lead into the checkout', async () => {
  const project = createProject({ '.gitignore': 'node_modules/\n.env', 'packages/[a] b/index.js': '' });
  project.write({ 'node_modules/x/index.js': 'x', 'packages/[a] b/node_modules/y/index.js': 'y', '.env': 'secret' });
  symlinkSync('../packages/[a] b', project.path('node_modules/relative'));
  symlinkSync(project.path('packages/[a] b'), project.path('node_modules/absolute'));
  const { scratch } = await carryInto(project);
  expect(['node_modules/x/index.js', 'packages/[a] b/node_modules/y/index.js'].map(scratch.read)).toEqual(['x', 'y']);
  for (const link of ['relative', 'absolute']) {
    expect(realpathSync(scratch.path(`node_modules/${link}`))).toBe(scratch.path('packages/[a] b'));
  }
  expect(existsSync(scratch.path('.env'))).toBe(false);
  scratch.write({ 'node_modules/x/index.js': 'edited' });
  expect(project.read('node_modules/x/index.js')).toBe('x');
});

test('a linked node_modules becomes a real copy', async () => {
  const project = createProject({ '.gitignore': 'node_modules' });
  const shared = folderAt(temporaryFolder());
  shared.write({ 'x/index.js': 'x' });
  symlinkSync(shared.root, project.path('node_modules'));
  const { scratch } = await carryInto(project);
  expect(lstatSync(scratch.path('node_modules')).isDirectory()).toBe(true);
  expect(scratch.read('node_modules/x/index.js')).toBe('x');
});

test('a copy is made again only when a lockfile or the installed set changes', async () => {
  const project = createProject({ '.gitignore': 'node_modules', 'package-lock.json': '1', 'lib/package.json': '{}' });
  project.write({ 'node_modules/x/package.json': '{}' });
  symlinkSync('../lib', project.path('node_modules/lib'));
  const { scratch, carry } = await carryInto(project);
  const isCopiedAfter = async (change) => {
    scratch.write({ 'node_modules/x/sign': '' });
    change();
    await carry();
    return !existsSync(scratch.path('node_modules/x/sign'));
  };
  expect(await isCopiedAfter(() => project.write({ 'node_modules/.cache/a': '' }))).toBe(false);
  expect(await isCopiedAfter(() => scratch.write({ 'lib/package.json': '{ }' }))).toBe(false);
  expect(await isCopiedAfter(() => project.write({ 'package-lock.json': '22' }))).toBe(true);
  expect(await isCopiedAfter(() => project.write({ 'node_modules/@s/y/package.json': '' }))).toBe(true);
  expect(await isCopiedAfter(() => scratch.write({ 'node_modules/by-agent/index.js': '' }))).toBe(true);
  project.remove('node_modules');
  await carry();
  expect(existsSync(scratch.path('node_modules'))).toBe(false);
});

test('a virtual environment, even an activated one, refers to the checkout', async () => {
  const project = createProject({ 'src/app.py': '' });
  const packages = '.venv/lib/python3.12/site-packages';
  project.write({
    '.venv/.gitignore': '*',
    '.venv/bin/pytest': `#!${project.root}/.venv/bin/python\n`,
    [`${packages}/app.pth`]: `${project.root}/src\n${project.root}-other/src\n`,
    [`${packages}/__editable___app_finder.py`]: `MAPPING = {'app': '${project.root}/src'}`,
  });
  const { scratch } = await carryInto(project);
  expect(scratch.read('.venv/bin/pytest')).toBe(`#!${scratch.root}/.venv/bin/python\n`);
  expect(scratch.read(`${packages}/app.pth`)).toBe(`${scratch.root}/src\n${project.root}-other/src\n`);
  expect(scratch.read(`${packages}/__editable___app_finder.py`)).toContain(`'${scratch.root}/src'`);
  vi.stubEnv('PATH', `${project.path('.venv/bin')}:/usr/bin`);
  expect(childEnvironment(scratch.root)).toMatchObject({
    PATH: `${scratch.path('.venv/bin')}:/usr/bin`,
    PWD: scratch.root,
  });
  expect(childEnvironment(project.root).PATH).toBe(process.env.PATH);
});

test('configured names may be paths, and folders may be partly tracked', async () => {
  const project = createProject({ '.gitignore': 'vendor\nlibs/*\n!libs/keep\nnode_modules', 'libs/keep': 'k' });
  const files = ['vendor/bundle/a', 'libs/b/c', 'vendor/other', 'node_modules/x'];
  project.write(Object.fromEntries(files.map((path) => [path, ''])));
  const { scratch } = await carryInto(project, ['vendor/bundle/', './libs']);
  expect(files.filter((path) => existsSync(scratch.path(path)))).toEqual(['vendor/bundle/a', 'libs/b/c']);
});

test('ignored files beside a dependency folder stay behind', async () => {
  const project = createProject({ '.gitignore': 'node_modules\n*.log' });
  project.write({ 'old/node_modules/x': '', 'old/a.log': '', 'node_modules/x': '' });
  const { scratch } = await carryInto(project);
  expect(['old/a.log', 'node_modules/x'].filter((path) => existsSync(scratch.path(path)))).toEqual(['node_modules/x']);
});
