import { execa } from 'execa';
import { childEnvironment } from '../workspace/environment.ts';

const MAX_SAID_CHARACTERS = 4000;

interface Options {
  input?: string;
  env?: NodeJS.ProcessEnv;
}

/** Runs git as the user would, with their hooks, filters, signing key and login. Nothing else writes to their `.git`. */
export async function userGit(
  root: string,
  args: [string, ...string[]],
  { input = '', env }: Options = {},
): Promise<string> {
  const { failed, exitCode, stdout, all, shortMessage } = await execa('git', args, {
    cwd: root,
    env: { ...childEnvironment(root), ...env },
    extendEnv: false,
    input,
    all: true,
    reject: false,
  });
  if (!failed) return stdout;
  const said = all.trim().slice(-MAX_SAID_CHARACTERS) || shortMessage;
  throw Object.assign(new Error(`git ${args[0]} failed:\n${said}`), { exitCode });
}
