import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createLoop } from '../../fixtures/loop.ts';
import { createUser, startCommandIn } from '../../install/user.ts';
import { folderAt, temporaryFolder } from '../../workspace/project.ts';
import { copyCheckout } from './source.ts';

const MAX_INSTALL_KILOBYTES = 45_000_000 / 1024;
const ALLOW_GIT = '--allow-git=root';

const npm = (cwd, ...args) => execa('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd });
const gitUrl = (source) => `git+file://${source.root}`;
const tarball = async (source) => source.path((await npm(source.root, 'pack', '--silent')).stdout);

test.each([
  { route: 'npm i -g of the tarball', from: tarball, flags: ['-g'], bin: 'bin/veriloop' },
  { route: 'npm i of the git URL', from: gitUrl, flags: [ALLOW_GIT], bin: 'node_modules/.bin/veriloop' },
  { route: 'npm i -g of the git URL', from: gitUrl, flags: ['-g', ALLOW_GIT], bin: 'bin/veriloop' },
])('after $route, the demo and a run work, and the skills outlive the package', async ({ from, flags, bin }) => {
  const source = await copyCheckout();
  const prefix = folderAt(temporaryFolder());
  await npm(prefix.root, 'install', ...flags, '--prefix', prefix.root, await from(source));
  source.remove('.');

  const user = createUser();
  const veriloop = (cwd, ...args) => user.run(cwd, [prefix.path(bin), ...args]);
  expect(await veriloop(user.temp.root, 'demo')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('goal_met'),
  });
  const { stdout } = await veriloop((await createLoop()).root, 'run', 'IA.md', '--json');
  expect(JSON.parse(stdout).exit_reason).toBe('goal_met');

  const kilobytes = Number.parseInt((await execa('du', ['-sk', prefix.root])).stdout, 10);
  console.log(`${kilobytes} KiB on disk`);
  expect(kilobytes).toBeLessThan(MAX_INSTALL_KILOBYTES);

  const hosted = await createLoop();
  await veriloop(hosted.root, 'install');
  prefix.remove('.');
  user.home.remove('.cache');
  const command = startCommandIn(hosted.read('.agents/skills/run-review-loop/SKILL.md'));
  expect(JSON.parse((await user.run(hosted.root, ['bash', '-c', command])).stdout).do).toBe('delegate');
});
