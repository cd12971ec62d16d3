import { chmodSync, cpSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import glob from 'fast-glob';
import { expect, onTestFinished, test } from 'vitest';
import { packPath } from '../../scripts/pack.ts';
import { createUser } from '../install/user.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';

const CACHE = '.cache/veriloop';

/** The package as npm lays it out, and a user of it. */
function createInstall() {
  const [prefix, user] = [folderAt(temporaryFolder()), createUser()];
  const pack = folderAt(prefix.path('node_modules/veriloop'));
  const put = (version) => {
    for (const shipped of ['bin', 'schemas', 'scripts', 'skills']) {
      cpSync(packPath(shipped), pack.path(shipped), { recursive: true });
    }
    pack.write({ 'package.json': JSON.stringify({ type: 'module', version }) });
    symlinkSync(packPath('node_modules'), pack.path('node_modules'));
    for (const path of glob.sync('**', everything(pack))) utimesSync(path, 1, 1);
  };
  put('1.0.0');
  const version = async (bin = pack.path('bin/veriloop.js')) =>
    (await user.run(prefix.root, [process.execPath, bin, '--version'])).stdout;
  return { prefix, pack, user, put, version, bundles: () => readdirSync(user.home.path(CACHE)) };
}

const everything = ({ root }) => ({ cwd: root, absolute: true, onlyFiles: false, ignore: ['node_modules'] });

test("first uses at once all work, whatever the project's tsconfig.json, and leave one bundle", async () => {
  const { prefix, version, bundles } = createInstall();
  prefix.write({ 'tsconfig.json': '{"extends": "./missing.json"}' });
  expect(await Promise.all([version(), version(), version()])).toEqual(['1.0.0', '1.0.0', '1.0.0']);
  expect(bundles()).toHaveLength(1);
});

test('an upgrade is used at once, and keeps the bundle that a run may still be loading', async () => {
  const { pack, user, put, version, bundles } = createInstall();
  await version();
  const [old] = bundles();
  user.home.write({ [`${CACHE}/unused/file`]: '' });
  for (const name of bundles()) utimesSync(user.home.path(`${CACHE}/${name}`), 1, 1);
  await version();

  pack.remove('.');
  put('1.0.1');
  expect(await version()).toBe('1.0.1');
  expect(await version(user.home.path(`${CACHE}/${old}/scripts/main.js`))).toBe('1.0.0');
  expect(bundles()).not.toContain('unused');
});

test('a read-only install with no usable home bundles into a private temp folder', async () => {
  const { pack, user, version } = createInstall();
  const paths = [pack.root, ...glob.sync('**', everything(pack))];
  for (const path of paths) chmodSync(path, 0o555);
  onTestFinished(() => {
    for (const path of paths) chmodSync(path, 0o755);
  });
  // Modes do not stop root, but a file in the folder's place does.
  user.home.write({ '.cache': '' });
  expect(await version()).toBe('1.0.0');
  expect([pack.root, ...glob.sync('**', { ...everything(pack), dot: true })]).toEqual(paths);
  expect(statSync(user.temp.path(`veriloop-bundles-${process.getuid()}`)).mode & 0o777).toBe(0o700);
});

test('no code is loaded from a temp folder that others can write', async () => {
  const { prefix, pack, user } = createInstall();
  const cache = `veriloop-bundles-${process.getuid()}`;
  user.home.write({ '.cache': '' });
  user.temp.write({ [`${cache}/file`]: '' });
  chmodSync(user.temp.path(cache), 0o777);
  const { stderr } = await user.run(prefix.root, [process.execPath, pack.path('bin/veriloop.js'), '--version']);
  expect(stderr).toContain('is not private to you');
});
