import { existsSync } from 'node:fs';
import { AlteredCommit, type Delivered, deliver, findSuccess, isVerified } from '../delivery/deliver.ts';
import { requireOwnBranch, requireRemote } from '../delivery/pull-request.ts';
import { branchOf, type Task } from '../delivery/tasks.ts';
import { enterTask, hasOnlyParentsCommits, retireTask } from '../delivery/worktree.ts';
import { asController } from '../engine/controller.ts';
import { currentRun } from '../engine/current-run.ts';
import type { Session } from '../engine/session.ts';
import { commandsFor, delivers, type Request } from '../engine/start/request.ts';
import { tidy } from '../engine/tidy.ts';
import { shortId } from '../report/wording.ts';
import { UsageError } from '../usage-error.ts';
import { shellWord } from '../wording.ts';
import type { Decision } from '../workflow/decide.ts';
import { openRepository } from '../workspace/repository.ts';
import { EXIT, type Output } from './command.ts';
import { outcomeOf } from './outcome.ts';
import { type Manner, runUnattended } from './unattended.ts';

export const PR_OPTION = { type: 'boolean', describe: 'Commit, push and open a pull request with gh' } as const;

/** Refuses, before any agent is paid, a pull request that could never be opened. */
export async function refuseUndeliverable({ root, stateDir }: Session, { plan }: Request): Promise<void> {
  if (!plan.delivery?.includes('pr')) return;
  const repository = await openRepository(root, stateDir);
  requireRemote(repository);
  if (!plan.delivery.includes('worktree')) await requireOwnBranch(repository);
}

/** Takes a request through its run and its delivery, from wherever an earlier command left it. */
export async function runAndDeliver(session: Session, typed: Request, manner: Manner): Promise<Output> {
  const current = currentRun(session);
  // An unfinished run keeps the flags that it began with, beside any that are typed now.
  const frozen = current && !current.result ? (current.run.start.plan.delivery ?? []) : [];
  const request = {
    ...typed,
    plan: { ...typed.plan, delivery: [...new Set([...frozen, ...(typed.plan.delivery ?? [])])] },
  };
  // What the checkout had committed is no part of a new task, even on a branch that is ahead of its target.
  // What a discarded task left on its branch has passed no judge, so the user is asked about that.
  const isFirst = request.plan.delivery.includes('worktree') && !current && !request.base && !request.continues;
  if (isFirst && (await hasOnlyParentsCommits(session.root))) request.develop ??= true;
  const isDone = delivers(request.plan) && (await isVerified(session, request));
  const output = isDone ? outcomeOf(current as Decision) : await runUnattended(session, request, manner);
  return withDelivery(session, request, output, manner);
}

/** Delivers the success that `output` tells of, if the request asks for that. An altered commit is verified once more. */
export async function withDelivery(
  session: Session,
  request: Request,
  output: Output,
  manner: Manner,
  mayVerify = true,
): Promise<Output> {
  if (output.exit !== EXIT.success || !delivers(request.plan)) return output;
  const { again, verify } = commandsFor(request);
  const success = findSuccess(session, request);
  if (!success) {
    const message = `Nothing is committed until all of ${request.program ?? request.spec} has passed as it now reads.`;
    return withReport(output, { message }, again);
  }
  const delivered: Delivered = { branch: success.run.start.task.branch };
  let next: string | null = null;
  try {
    await asController(session, async () => {
      await tidy(session);
      await deliver(session, success, request.plan, delivered);
    });
  } catch (error) {
    if (error instanceof AlteredCommit && error.request && mayVerify) {
      console.error('The commit differs from what was verified, so it is verified once more.');
      return withDelivery(session, request, await runUnattended(session, error.request, manner), manner, false);
    }
    if (!(error instanceof UsageError || 'exitCode' in (error as Error))) throw error;
    delivered.message = (error as Error).message;
    const { commit: base } = success.run.start.base;
    const verifyAgain = base ? `${verify} --base ${shortId(base)}` : verify;
    next = error instanceof AlteredCommit ? verifyAgain : again;
    if (!delivered.commit) delivered.message += `\nIf you change the code for this, verify it anew: ${verifyAgain}`;
  }
  return withReport(output, delivered, next);
}

function withReport(output: Output, delivered: Partial<Delivered>, next: string | null): Output {
  const { commit, branch, pull_request, message } = delivered;
  const lines = [
    output.text,
    commit && `Committed: ${shortId(commit)} on ${branch}`,
    pull_request && `Pull request: ${pull_request}`,
    message && `Paused (delivery): ${message}\nThe work is kept.\nNext: ${next}`,
  ];
  return {
    exit: message ? EXIT.paused : EXIT.success,
    data: { ...output.data, ...delivered, ...(message && { paused: 'delivery', next }) },
    text: lines.filter(Boolean).join('\n'),
  };
}

/** Acts in a task's worktree, says where that is, and removes it once its work is delivered. */
export async function inTask(home: Session, task: Task, act: (session: Session) => Promise<Output>): Promise<Output> {
  const session = enterTask(task);
  const output = await act(session);
  const spec = currentRun(session)?.run.start.contract.path;
  const isDelivered = output.exit === EXIT.success && 'commit' in output.data;
  const lines =
    isDelivered && spec && task.root !== home.root
      ? await retireTask(home, task, spec)
      : [`Task ${task.name} is in ${task.root}`];
  if (isDelivered && !('pull_request' in output.data)) lines.push(`Next: git merge ${shellWord(branchOf(task.name))}`);
  const data = { ...output.data, task: task.name, worktree: existsSync(task.root) ? task.root : null };
  return { ...output, data, text: output.text && [output.text, ...lines].join('\n') };
}
