import { execa } from 'execa';
import { UsageError } from '../usage-error.ts';
import { childEnvironment } from '../workspace/environment.ts';

const TIMEOUT_MS = 120_000;

/**
 * Runs the GitHub CLI in `root`, with the user's own login, and gives what it printed. `input` is its stdin.
 * It throws a `UsageError` where gh is missing, and else an error with gh's `exitCode` and `stdout`, an API's answer.
 */
export async function gh(root: string, args: string[], input = ''): Promise<string> {
  const { failed, code, exitCode, stdout, stderr, shortMessage } = await execa('gh', args, {
    cwd: root,
    env: { ...childEnvironment(root), GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' },
    extendEnv: false,
    input,
    timeout: TIMEOUT_MS,
    reject: false,
  });
  if (!failed) return stdout;
  if (code === 'ENOENT')
    throw new UsageError('The GitHub CLI, gh, is not on the PATH. Install it, then run `gh auth login`.');
  const message = `gh ${args.slice(0, 2).join(' ')} failed: ${stderr.trim() || shortMessage}`;
  throw Object.assign(new Error(message), { exitCode, stdout });
}
