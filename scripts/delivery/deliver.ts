import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { currentRun } from '../engine/current-run.ts';
import { hasMovedOn, isSpecEdited } from '../engine/open-run.ts';
import type { Session } from '../engine/session.ts';
import type { Request } from '../engine/start/request.ts';
import { viewRun } from '../report/views/run.ts';
import { SPEC_NAME } from '../store/programs.ts';
import { readArchive } from '../store/records.ts';
import { UsageError } from '../usage-error.ts';
import { nameSome } from '../wording.ts';
import type { Plan } from '../workflow/plan.ts';
import { resolveBase } from '../workspace/base.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { commitOnce, type Success } from './commit.ts';
import { pullRequestBody, subjectOf } from './description.ts';
import { openPullRequestOnce, requireOwnBranch } from './pull-request.ts';
import { parentBranch } from './worktree.ts';

/** How far a delivery came, with the keys that `--json` prints. */
export interface Delivered {
  branch: string;
  commit?: string;
  pull_request?: string;
  /** Why it stopped short. */
  message?: string;
}

/** The commit is not what was verified. `request` verifies it, and is null where that would take in other edits too. */
export class AlteredCommit extends UsageError {
  readonly request: Request | null;
  constructor(message: string, request: Request | null) {
    super(message);
    this.request = request;
  }
}

export function delivers({ delivery = [] }: Plan): boolean {
  return delivery.includes('commit') || delivery.includes('pr');
}

/** The worktree's last run, if it met the goal of this specification or program as that now reads. */
export function findSuccess(session: Session, { spec, program }: Pick<Request, 'spec' | 'program'>): Success | null {
  const decision = currentRun(session);
  if (decision?.result?.reason !== 'passed' || isSpecEdited(session, decision)) return null;
  const { run, result } = decision;
  const isOwn =
    run.start.plan.record === 'run' && run.start.contract.path === (program ? `${program}/${SPEC_NAME}` : spec);
  return isOwn && run.frozen ? { run, result, snapshot: run.frozen } : null;
}

/** Whether only the delivery is left to do. A flag that speaks of the change asks for a new run, if that change is new. */
export async function isVerified(session: Session, request: Request): Promise<boolean> {
  const success = findSuccess(session, request);
  if (!success) return false;
  const { base, plan } = success.run.start;
  if (request.develop === false && plan.develop) return false;
  if (request.base !== undefined && request.base !== base.ref) {
    const asked = await resolveBase(await openRepository(session.root, session.stateDir), request.base);
    if (asked.commit !== base.commit) return false;
  }
  return request.develop === undefined || !(await hasMovedOn(session, success.run));
}

/** Does what is left of a delivery, and notes each part in `delivered` as it is done. It throws where it cannot go on. */
export async function deliver(session: Session, success: Success, plan: Plan, delivered: Delivered): Promise<void> {
  const { root, stateDir } = session;
  const { run, result } = success;
  const { contract, base, task } = run.start;
  const repository = await openRepository(root, stateDir);
  const { id, altered } = await commitOnce(repository, success);
  delivered.commit = id;
  if (altered.length > 0) throw await alteredCommit(repository, success, plan, altered);

  // Kept with the state, since a task may be taken further after its worktree and records have gone.
  const bodyFile = join(stateDir, 'pull-request.md');
  const { archive, review } = result;
  const record = archive && readArchive(root, archive);
  if (record || !archive) writeFileSync(bodyFile, record ? pullRequestBody(viewRun(record, archive), review) : '');
  if (!plan.delivery?.includes('pr')) return;
  await requireOwnBranch(repository);
  const request = {
    commit: id,
    branch: task.branch,
    base: parentBranch(root) ?? base.ref,
    title: subjectOf(contract),
    bodyFile,
  };
  delivered.pull_request = await openPullRequestOnce(repository, request);
}

async function alteredCommit(
  repository: Repository,
  { run }: Success,
  plan: Plan,
  altered: string[],
): Promise<AlteredCommit> {
  const { contract, base, program } = run.start;
  const [head, now] = await Promise.all([resolveBase(repository, 'HEAD'), takeSnapshot(repository)]);
  const request = {
    plan: { ...plan, prd: null },
    host: null,
    spec: contract.path,
    program,
    develop: false,
    base: base.commit ?? undefined,
  };
  return new AlteredCommit(
    `The commit differs from what was verified, in ${nameSome(altered)}. A hook may have done that. Nothing was pushed.`,
    head.tree === now.tree ? request : null,
  );
}
