import type { Base, RunResult } from '../../schema/types.ts';
import { programAround, recordsOf } from '../../store/programs.ts';
import { listArchives, readArchive } from '../../store/records.ts';
import { UsageError } from '../../usage-error.ts';
import type { Snapshot } from '../../workflow/facts.ts';
import { resolveBase } from '../../workspace/base.ts';
import { findCommit } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { changedFiles, hasTree, overlayTree } from '../../workspace/trees.ts';
import { endOfLastPiece, startOfProgram } from '../program/base.ts';
import { readProgram } from '../program/read.ts';
import type { Request } from './request.ts';

const SPEC_OR_SKILL =
  /(^|\/)IA\.md$|^\.(agents|claude|codex|opencode)\/(skills\/(run-review-loop|veriloop|apply-review-findings|draft-spec)(\/|$)|agents\/veriloop-)/;

interface MeasuredChange {
  base: Base;
  changed: string[];
}

export interface StartingPoint extends MeasuredChange {
  develop: boolean;
  /** Where the branch is under judgement, the base whose config, acceptances and specification then apply. */
  judgedFrom: Base | null;
}

/** Where the change begins, and whether it is still to be made. `known` is the base that an earlier verdict had. */
export async function findStartingPoint(
  repository: Repository,
  snapshot: Snapshot,
  request: Request,
  known?: Base,
): Promise<StartingPoint> {
  const { plan, spec, develop } = request;
  const measure = (base: Base): Promise<MeasuredChange> => measureChange(repository, base, snapshot, spec);
  if (!plan.develop || spec === undefined) {
    const target = known ?? (await resolveBase(repository, request.base));
    return { ...(await measure(target)), develop: false, judgedFrom: target };
  }
  if (request.continues) {
    const { last, isDeveloped } = await findContinued(repository, snapshot, spec);
    return { ...(await measure(last.base)), develop: !isDeveloped, judgedFrom: last.judged_by_base ? last.base : null };
  }
  const judgedFrom = develop === false ? await resolveBase(repository, request.base) : null;
  if (request.program !== undefined && spec === `${programAround(repository.root, spec)}/IA.md`) {
    const start = request.base
      ? await resolveBase(repository, request.base)
      : await startOfProgram(repository, readProgram(repository.root, request.program));
    return { ...(await measure(start)), develop: false, judgedFrom };
  }
  if (develop) {
    if (request.base)
      throw new UsageError(
        'With --develop the base is the worktree as it is now. Leave out --base, or use --no-develop.',
      );
    return { base: { ref: 'the worktree as the run found it', ...snapshot }, changed: [], develop, judgedFrom };
  }

  // What earlier pieces of a program changed is theirs, whether it is still in the worktree or already on the target branch.
  const previous = request.base === undefined ? await endOfLastPiece(repository, spec) : null;
  const sincePiece = previous && (await measure({ ...previous, commit: snapshot.commit }));
  const sinceTarget =
    sincePiece?.changed.length === 0
      ? sincePiece
      : await measure(judgedFrom ?? (await resolveBase(repository, request.base)));
  const change = sincePiece && sincePiece.changed.length <= sinceTarget.changed.length ? sincePiece : sinceTarget;
  return { ...change, develop: develop ?? true, judgedFrom };
}

/** Specifications and installed skills are no part of a change, so the base takes them as they are now. */
export async function measureChange(
  repository: Repository,
  base: Base,
  snapshot: Snapshot,
  spec: string | undefined,
): Promise<MeasuredChange> {
  const paths = (await changedFiles(repository, base.tree, snapshot.tree)).map(({ path }) => path);
  const isAside = (path: string): boolean => path === spec || SPEC_OR_SKILL.test(path);
  const aside = paths.filter(isAside);
  const tree = aside.length > 0 ? await overlayTree(repository, base.tree, snapshot.tree, aside) : base.tree;
  return { base: { ...base, tree }, changed: paths.filter((path) => !isAside(path)) };
}

/** The run that `--continue` goes on from, and whether the work has reached a round since it was last developed. */
async function findContinued(
  repository: Repository,
  snapshot: Snapshot,
  spec: string,
): Promise<{ last: RunResult; isDeveloped: boolean }> {
  const { root } = repository;
  const findLast = (matches: (run: RunResult) => boolean): { archive: string; run: RunResult } | null => {
    for (const archive of listArchives(root, recordsOf(root, spec)).toReversed()) {
      const run = readArchive(root, archive);
      if (run?.spec === spec && matches(run)) return { archive, run };
    }
    return null;
  };
  const last = findLast(() => true);
  if (!last || last.run.exit_reason === 'goal_met')
    throw new UsageError(`${spec} has no unsuccessful last run to continue. Leave out --continue.`);
  const { tampered } = last.run;
  if (tampered) {
    throw new UsageError(
      `A worker of ${last.archive} edited ${tampered.join(', ')}, so that run cannot be continued. Put right what it edited, then use --no-develop.`,
    );
  }
  const base = await recoverBase(repository, last.run.base, snapshot, spec);
  if (!base) {
    throw new UsageError(
      `The base of ${last.archive} is not on this machine. Use --no-develop --base <commit> instead of --continue.`,
    );
  }
  // A run that stopped before it developed or verified anything leaves the work as the one before it did.
  const source = findLast(
    ({ iterations, timeline }) => iterations.length > 0 || timeline.some(({ label }) => label === 'developer'),
  )?.run;
  const isSameWork = source?.exit_reason !== 'goal_met' && source?.base.commit === base.commit;
  return { last: { ...last.run, base }, isDeveloped: isSameWork && source.iterations.length > 0 };
}

/** A recorded tree is kept in the state folder. Without that, it can be made again if it held no uncommitted work. */
async function recoverBase(repository: Repository, base: Base, snapshot: Snapshot, spec: string): Promise<Base | null> {
  if (await hasTree(repository, base.tree)) return base;
  const found = base.commit && (await findCommit(repository.root, base.commit));
  const committed = found ? await resolveBase(repository, found) : null;
  if (committed?.commit !== base.commit) return null;
  const { tree } = (await measureChange(repository, committed, snapshot, spec)).base;
  // A base that is described in words was a worktree. A branch's may differ in specifications that were edited since.
  return tree === base.tree || !base.ref.includes(' ') ? { ...base, tree } : null;
}
