import { join } from 'node:path';
import { fetchPullRequest, type PullRequest } from '../delivery/fetch-pull-request.ts';
import { postReview } from '../delivery/post-review.ts';
import { openSession, type Session } from '../engine/session.ts';
import type { Request } from '../engine/start/request.ts';
import { readTrusted } from '../engine/start/trusted.ts';
import { checkOutTarget, openTargetCheckout, type ReviewTarget, writeStagedTree } from '../engine/target-checkout.ts';
import { findSandbox } from '../evidence/sandbox.ts';
import { CONFIG_FILE } from '../record-paths.ts';
import { viewAttempt } from '../report/views/attempt.ts';
import type { Config } from '../schema/types.ts';
import { acquireLock } from '../store/lock.ts';
import { readAttempt } from '../store/tasks.ts';
import { UsageError } from '../usage-error.ts';
import { countOf, shellWord, typedId } from '../wording.ts';
import { resolveBase } from '../workspace/base.ts';
import { findCommit, findId } from '../workspace/git.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { findTargetBranch } from '../workspace/target-branch.ts';
import { readTreeFile } from '../workspace/trees.ts';
import { EXIT, type Output } from './command.ts';
import { runUnattended } from './unattended.ts';

interface TargetArguments {
  staged?: boolean;
  rev?: string;
  pr?: number;
  post?: boolean;
  json?: boolean;
}

/** Reviews what is staged, a commit or a pull request, in a checkout of its own. */
export async function reviewTarget(session: Session, typed: Request, args: TargetArguments): Promise<Output> {
  const { staged, rev, pr, post, json } = args;
  if (pr !== undefined) await refuseUnconfined(pr, typed);
  const release = await acquireLock(join(session.stateDir, 'target'));
  try {
    const user = await openRepository(session.root, session.stateDir);
    const checkout = await openTargetCheckout(user);
    const pull = pr === undefined ? null : await fetchPullRequest(user, checkout, pr);
    const target = pull
      ? targetOfPull(pull)
      : staged
        ? await findStaged(user, checkout, typed)
        : await findRevision(user, rev ?? '', typed);
    const isOwnConfig = typed.trustBranch && (await readTreeFile(checkout, target.files, CONFIG_FILE)) !== null;
    await checkOutTarget(user, checkout, target, isOwnConfig ? null : await readOwnConfig(user));

    const named = pull ? ['--pr', `${pr}`] : staged ? ['--staged'] : ['--rev', typedId(`${target.head}`)];
    const words = [...named, ...(typed.base ? ['--base', typed.base] : []), ...(post ? ['--post'] : [])];
    const request = { ...typed, base: target.base ?? undefined, target: { words, isStrangers: pull !== null } };
    const verdict = await runUnattended(openSession(checkout.root), request, { json, wait: false });
    const output = pull && post ? await withPost(verdict, user.root, checkout, pull) : verdict;
    return {
      exit: output.exit,
      data: { ...output.data, checkout: checkout.root },
      text: `${output.text}\nFor its report, or to accept or approve: cd ${shellWord(checkout.root)}`,
    };
  } finally {
    await release();
  }
}

/** A verdict stays on record, so after a post that failed the same command costs no second review. */
async function withPost(output: Output, root: string, checkout: Repository, pull: PullRequest): Promise<Output> {
  const add = (line: string, data: object = {}): Output => ({
    ...output,
    data: { ...output.data, posted: null, ...data },
    text: `${output.text}\n${line}`,
  });
  const { task, attempt: number } = output.data as { task?: string; attempt?: number };
  const attempt = task && number ? readAttempt(checkout.root, task, number) : null;
  const view = attempt && viewAttempt(attempt);
  if (!view || view.outcome === 'undecided') return add('Nothing was posted, since there is no verdict.');
  try {
    const posted = await postReview(root, checkout, pull, view);
    if (!posted) return add('Nothing was posted, since the pull request has all of this already.');
    return add(`Posted ${countOf(posted.findings, 'finding')}, ${posted.inline} inline: ${posted.url}`, { posted });
  } catch (error) {
    const { message } = error as Error;
    const line = `Not posted. ${message}\nThe verdict is kept: clear the cause, and type the same command.`;
    return { ...add(line, { error: message }), exit: EXIT.failure };
  }
}

/** Even under --no-checks a stranger's code runs: in a reviewer's `repro`, and in a gate's own shell. */
async function refuseUnconfined(pr: number, { checks, plan }: Request): Promise<void> {
  if (!Number.isInteger(pr) || pr < 1) throw new UsageError('--pr takes the number of a pull request, such as 12.');
  if (checks || process.env.CI || (!plan.gate && (await findSandbox()))) return;
  const why = plan.gate ? 'The gate of --deep runs code outside the sandbox' : 'No sandbox can start here';
  throw new UsageError(
    `${why}, and this pull request's code may be a stranger's. Pass --checks to let it run outside the sandbox.`,
  );
}

function targetOfPull({ number, head, base }: PullRequest): ReviewTarget {
  return { branch: `pr-${number}`, head: head.sha, files: head.sha, base: base.sha };
}

async function findStaged(user: Repository, checkout: Repository, { base }: Request): Promise<ReviewTarget> {
  const [head, files] = await Promise.all([findCommit(user.root, 'HEAD'), writeStagedTree(user, checkout)]);
  if (!base && head && files === (await findId(user.root, ['rev-parse', `${head}^{tree}`])))
    throw new UsageError('Nothing is staged. Use `git add`, or leave out --staged.');
  const branch = `staged-on-${head ? typedId(head) : 'nothing'}`;
  return { branch, head, files, base: base ? (await findTargetBranch(user, base)).commit : head };
}

async function findRevision(user: Repository, rev: string, request: Request): Promise<ReviewTarget> {
  const head = await findCommit(user.root, rev).catch(() => null);
  if (!head)
    throw new UsageError(`"${rev}" names no commit here. For several, use --rev <last> --base <before first>.`);
  const base = request.base
    ? (await findTargetBranch(user, request.base)).commit
    : await findCommit(user.root, `${head}^`);
  if (!base) throw new UsageError(`${rev} has no parent in this repository to be measured from.`);
  if (!request.base && !request.trustBranch) await refuseParentsConfig(user, head, base);
  return { branch: `commit-${typedId(head)}`, head, files: head, base };
}

/** A commit that changes the config is judged by its parent's, which on a stranger's branch could name any command. */
async function refuseParentsConfig(user: Repository, head: string, parent: string): Promise<void> {
  const read = (commit: string | null) => (commit ? readTreeFile(user, commit, CONFIG_FILE) : null);
  const [before, after] = await Promise.all([read(parent), read(head)]);
  if (before === null || before === after || before === (await read((await findOwnBase(user)).commit))) return;
  throw new UsageError(
    `This commit changes ${CONFIG_FILE}, and its parent's version is not your target branch's. Name that branch with --base, or pass --trust-branch.`,
  );
}

/** The config that a plain `review` would use in the user's worktree. */
async function readOwnConfig(user: Repository): Promise<Config> {
  return (await readTrusted(user, await findOwnBase(user), { noSpec: true, trustBranch: false })).config;
}

function findOwnBase(user: Repository): ReturnType<typeof resolveBase> {
  return resolveBase(user, undefined).catch(() => resolveBase(user, 'HEAD'));
}
