import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import { text } from 'node:stream/consumers';
import { UsageError } from '../usage-error.ts';
import { childEnvironment } from './environment.ts';
import type { Repository } from './repository.ts';

export interface GitOptions {
  input?: string;
  index?: string;
  workTree?: string;
  /** Of input and output. `latin1` carries any file name through unharmed, even one that is not UTF-8. */
  encoding?: 'utf8' | 'latin1';
  env?: NodeJS.ProcessEnv;
}

const PATHS_PER_CALL = 500;
const MAX_REMEMBERED = { answers: 500, characters: 32 * 1024 };
const OBJECT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/** Runs git in the private repository, which sees the user's objects but none of their hooks, filters or settings. */
export function git(repo: Repository, args: string[], options: GitOptions = {}): Promise<string> {
  return text(streamGit(repo, args, options));
}

/** As `git`, for a question about `objects` alone. Where those are ids, the answer cannot change, and is remembered. */
export async function gitOnce(repo: Repository, objects: string[], args: string[], input?: string): Promise<string> {
  const key = JSON.stringify([args, input]);
  const output = repo.answers.get(key) ?? (await git(repo, args, { input }));
  const hasRoom = repo.answers.size < MAX_REMEMBERED.answers && output.length <= MAX_REMEMBERED.characters;
  if (hasRoom && objects.every((name) => OBJECT_ID.test(name))) repo.answers.set(key, output);
  return output;
}

/** As `git`, for an output that is too large to hold. A failure is thrown after the last chunk. */
export function streamGit(repo: Repository, args: string[], options: GitOptions = {}): AsyncIterable<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!EXEC_PATH$)/.test(name));
  return spawnGit(options.workTree ?? repo.gitDir, args, options, {
    ...Object.fromEntries(inherited),
    GIT_DIR: repo.gitDir,
    GIT_OBJECT_DIRECTORY: repo.objectDir,
    GIT_INDEX_FILE: options.index,
    GIT_WORK_TREE: options.workTree,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    ...options.env,
  });
}

/** The joined output of a command for any number of literal paths, more than one command line holds. */
export function gitForPaths(repo: Repository, args: string[], paths: string[]): Promise<string> {
  return text(streamGitForPaths(repo, args, paths));
}

export async function* streamGitForPaths(repo: Repository, args: string[], paths: string[]): AsyncIterable<string> {
  for (let start = 0; start < paths.length; start += PATHS_PER_CALL) {
    yield* streamGit(repo, ['--literal-pathspecs', ...args, '--', ...paths.slice(start, start + PATHS_PER_CALL)]);
  }
}

/** Runs git in the user's own repository. Only for commands that read. */
export function queryGit(root: string, args: string[]): Promise<string> {
  return text(streamQuery(root, args));
}

export function streamQuery(root: string, args: string[]): AsyncIterable<string> {
  const env = { ...childEnvironment(root), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' };
  return spawnGit(root, ['-c', 'core.fsmonitor=', '-c', 'protocol.allow=never', ...args], {}, env);
}

/** The commit that `revision` names in the user's repository, or null. */
export function findCommit(root: string, revision: string): Promise<string | null> {
  return findId(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`]);
}

/** The one id that a query prints, or null where git answers "there is none" by exiting 1. */
export async function findId(root: string, args: string[]): Promise<string | null> {
  try {
    return (await queryGit(root, args)).trim();
  } catch (error) {
    if ((error as { exitCode?: number }).exitCode === 1) return null;
    throw error;
  }
}

export function splitRecords(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** Reads a listing as it comes, since one of a whole repository takes many times its size once it is split. */
export async function forEachRecord(output: AsyncIterable<string>, visit: (record: string) => void): Promise<void> {
  let unfinished = '';
  for await (const chunk of output) {
    const records = (unfinished + chunk).split('\0');
    unfinished = records.pop() ?? '';
    for (const record of records) visit(record);
  }
}

export function joinRecords(records: string[]): string {
  return records.map((record) => `${record}\0`).join('');
}

async function* spawnGit(
  cwd: string,
  args: string[],
  options: GitOptions,
  env: NodeJS.ProcessEnv,
): AsyncIterable<string> {
  const { input = '', encoding = 'utf8' } = options;
  // Detached, so that Ctrl-C reaches the controller alone and cuts no snapshot or restore short.
  const child = spawn('git', args, { cwd, env, detached: true });
  // Git's exit status says what went wrong; a broken pipe adds nothing.
  child.stdin.on('error', () => {}).end(input, encoding);
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]).catch((error: Error) => error);
  yield* child.stdout.setEncoding(encoding);
  const ending = await ended;
  if (ending instanceof Error) {
    throw new UsageError(`Cannot start git in ${cwd} (${ending.message}). Install it and try again.`);
  }
  const [[exitCode], stderr] = ending;
  if (exitCode === 0) return;
  throw Object.assign(new Error(`git failed in ${cwd}: ${stderr.trim() || args.join(' ')}`), { exitCode });
}
