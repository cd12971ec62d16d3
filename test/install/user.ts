import { execa } from 'execa';
import { BIN } from '../fixtures/loop.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';

/** Someone with a home and a temp folder of their own, and none of this machine's variables. */
export function createUser(PATH = process.env.PATH) {
  const home = folderAt(temporaryFolder());
  const temp = folderAt(temporaryFolder());
  const env = { PATH, HOME: home.root, TMPDIR: temp.root };
  const run = (cwd, [program, ...args], variables = {}) =>
    execa(program, args, { cwd, env: { ...env, ...variables }, extendEnv: false, stdin: 'ignore', reject: false });
  return { home, temp, run, veriloop: (cwd, ...args) => run(cwd, [process.execPath, BIN, ...args]) };
}

/** The command with which a skill's text starts a run. */
export const startCommandIn = (text) => /`(node [^`]+ start IA\.md[^`]*)`/.exec(text)?.[1];
