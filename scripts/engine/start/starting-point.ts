import type { Base } from '../../schema/types.ts';
import { UsageError } from '../../usage-error.ts';
import { countOf, firstFew } from '../../wording.ts';
import type { Contract } from '../../workflow/contract.ts';
import type { RunStart } from '../../workflow/events.ts';
import type { Snapshot } from '../../workflow/facts.ts';
import type { Program } from '../../workflow/program.ts';
import { resolveBase } from '../../workspace/base.ts';
import type { Repository } from '../../workspace/repository.ts';
import { changedFiles, overlayTree } from '../../workspace/trees.ts';
import { takeFirstSnapshot } from '../leftovers.ts';
import { endOfLastPiece, startOfProgram } from '../program/base.ts';
import { findContinuation } from './continuation.ts';

const MAX_NAMED_FILES = 3;
const SPEC_OR_SKILL =
  /(^|\/)IA\.md$|^\.(agents|claude|codex|opencode)\/(skills\/(run-review-loop|veriloop|apply-review-findings|draft-spec)(\/|$)|agents\/veriloop-)/;

export interface StartingChoices {
  base: string | undefined;
  /** Whether the work is still to be done. Undefined where the user has not said. */
  develop: boolean | undefined;
  continues: boolean;
  /** The program whose pieces this run verifies as a whole. */
  closes?: Program;
}

type Work = Pick<RunStart, 'contract' | 'records'>;
type ChosenBase = Pick<RunStart, 'base' | 'develop' | 'inherited'>;
type StartingPoint = ChosenBase & Pick<RunStart, 'snapshot' | 'leftovers'>;

interface MeasuredChange {
  base: Base;
  changed: string[];
}

/** A change is already there, and only the user knows whose it is. */
export class WhoseChange extends UsageError {}

export async function findStartingPoint(
  repository: Repository,
  work: Work,
  choices: StartingChoices,
): Promise<StartingPoint> {
  const { snapshot, leftovers } = await takeFirstSnapshot(repository);
  return { ...(await chooseBase(repository, snapshot, work, choices)), snapshot, leftovers };
}

async function chooseBase(
  repository: Repository,
  snapshot: Snapshot,
  work: Work,
  choices: StartingChoices,
): Promise<ChosenBase> {
  if (choices.continues) {
    const continuation = await findContinuation(repository, work);
    const { base } = await measureChange(repository, continuation.base, snapshot, work.contract);
    return { ...continuation, base };
  }
  if (choices.closes) {
    const start = choices.base
      ? await resolveBase(repository, choices.base)
      : await startOfProgram(repository, choices.closes);
    const { base } = await measureChange(repository, start, snapshot, work.contract);
    return { base, develop: false, inherited: [] };
  }

  if (choices.develop) {
    if (choices.base)
      throw new UsageError(
        'With --develop the base is the worktree as it is now. Leave out --base, or use --no-develop.',
      );
    return { base: { ref: 'the worktree as the run found it', ...snapshot }, develop: true, inherited: [] };
  }

  const { base, changed } = await findChange(repository, snapshot, work.contract, choices.base);
  if (changed.length > 0 && choices.develop === undefined) {
    const named = firstFew(changed, MAX_NAMED_FILES, '...').join(', ');
    throw new WhoseChange(
      `The worktree already differs from ${base.ref} in ${countOf(changed.length, 'file')} (${named}). Is that the work to verify (--no-develop), or is the work still to be done on top of it (--develop)?`,
    );
  }
  if (changed.length === 0 && choices.develop === false && !work.contract.allowNoop) {
    throw new UsageError(
      `Nothing differs from ${base.ref}, so --no-develop has no change to verify. Name an earlier commit with --base, or leave the flag out.`,
    );
  }
  return { base, develop: choices.develop ?? true, inherited: [] };
}

/** What earlier pieces of a program changed is theirs, whether it is still in the worktree or already on the target branch. */
async function findChange(
  repository: Repository,
  snapshot: Snapshot,
  contract: Contract,
  requested: string | undefined,
): Promise<MeasuredChange> {
  const previous = requested === undefined ? await endOfLastPiece(repository, contract.path) : null;
  const sincePiece =
    previous && (await measureChange(repository, { ...previous, commit: snapshot.commit }, snapshot, contract));
  if (sincePiece?.changed.length === 0) return sincePiece;
  const sinceTarget = await measureChange(repository, await resolveBase(repository, requested), snapshot, contract);
  return sincePiece && sincePiece.changed.length <= sinceTarget.changed.length ? sincePiece : sinceTarget;
}

/** Specifications and installed skills are no part of a change, so the base takes them as they are now. */
export async function measureChange(
  repository: Repository,
  base: Base,
  snapshot: Snapshot,
  { path: spec }: Pick<Contract, 'path'>,
): Promise<MeasuredChange> {
  const paths = (await changedFiles(repository, base.tree, snapshot.tree)).map(({ path }) => path);
  const isAside = (path: string): boolean => path === spec || SPEC_OR_SKILL.test(path);
  const aside = paths.filter(isAside);
  const tree = aside.length > 0 ? await overlayTree(repository, base.tree, snapshot.tree, aside) : base.tree;
  return { base: { ...base, tree }, changed: paths.filter((path) => !isAside(path)) };
}
