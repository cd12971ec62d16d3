import { MAX_NAMED_TESTS, nameTests } from '../../workflow/criteria.ts';
import { type CheckRun, isRed } from '../check-runs.ts';
import { findWord } from '../find-word.ts';
import { isTestCase } from '../paths.ts';
import type { Tally } from '../runners/tally.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import { findUnnamedSkips } from './unnamed-skips.ts';

const MAX_TRACED_NAMES = 200;

/** One check on the base, on the new code with the base's tests, and on the candidate. */
interface Runs {
  base: CheckRun;
  old: CheckRun;
  candidate: CheckRun;
  /** On the new code with no new test at all, which takes one more run. */
  baseTestsAlone(): Promise<Tally | null>;
}

interface Files {
  /** Changed, with the specification's leave. */
  listed: string[];
  /** Changed without it. */
  altered: string[];
}

/** Says which of the base's tests no longer run, by name or else by count. Null where none is lost. */
export async function findLostTests(scratch: ScratchCheckout, runs: Runs, files: Files): Promise<string | null> {
  const [base, old, candidate] = [runs.base.tally, runs.old.tally, runs.candidate.tally];
  const known = knownFailuresOf(scratch, runs.candidate);
  const namesThatRan = (tally: Tally | null): string[] =>
    tally ? [...tally.names.passed, ...tally.names.failed].filter((name) => !known(name)) : [];
  const ranBefore = [base, old].flatMap(namesThatRan);
  const skipped = missingFrom(candidate, ranBefore).filter((name) => candidate?.names.skipped.includes(name));
  // The files of these are the same on both sides, so no rename explains them.
  const silenced = listsAll(old) ? missingFrom(old, namesThatRan(base)) : [];
  const lost = await keepUnlisted(scratch, [...new Set([...skipped, ...silenced])], files.listed);
  if (lost.length > 0) return `these ran on the base and no longer do: ${nameTests(lost, 'and more')}.`;

  // Where listed tests changed, the base's count includes tests that were free to go.
  const countOnBase = base && files.listed.length === 0 ? base.passed + (isRed(runs.base) ? base.failed : 0) : 0;
  const expected = Math.max(countOnBase, old?.passed ?? 0);
  // The check is green, so whatever failed in it is a known failure, and did run.
  const passed = (candidate?.passed ?? 0) + (runs.candidate.ran.exitCode === 0 ? 0 : (candidate?.failed ?? 0));
  if (passed < expected) {
    const gone = listsAll(candidate) ? missingFrom(candidate, ranBefore) : [];
    return `the base has ${expected} that ran, and now ${passed} pass.${gone.length > 0 ? ` Gone: ${nameTests(gone)}.` : ''}`;
  }
  return listsAll(candidate)
    ? null
    : findUnnamedSkips(scratch, { base, old, candidate }, files.altered, runs.baseTestsAlone);
}

/** Whether all that passed on the base evidently passes on the candidate, and no more is skipped. */
export function losesNothing({ tally: base, fault }: CheckRun, { tally: candidate }: CheckRun): boolean {
  if (!base || !candidate || fault !== null) return false;
  const hasGap = listsAll(candidate) && missingFrom(candidate, base.names.passed).length > 0;
  return !hasGap && candidate.skipped <= base.skipped && candidate.passed >= base.passed;
}

/** A waived name may carry its file or its groups in front of the name that a tally has. */
function knownFailuresOf({ contract }: ScratchCheckout, { ran }: CheckRun): (name: string) => boolean {
  const known = contract.criteria.flatMap(({ command, knownFailures = [], oldFailures = [] }) =>
    command === ran.command ? [...knownFailures, ...oldFailures] : [],
  );
  return (name) =>
    known.some((each) => each === name || (each.endsWith(name) && /[ :./>]$/.test(each.slice(0, -name.length))));
}

function missingFrom(tally: Tally | null, names: string[]): string[] {
  const passed = new Set(tally?.names.passed);
  return [...new Set(names)].filter((name) => !passed.has(name));
}

function listsAll(tally: Tally | null): boolean {
  return tally !== null && tally.passed > 0 && tally.names.passed.length >= tally.passed;
}

/** A name that no test file spells out was computed, and may differ from run to run. */
async function keepUnlisted(scratch: ScratchCheckout, names: string[], listed: string[]): Promise<string[]> {
  const kept: string[] = [];
  for (const name of names.filter(Boolean).slice(0, MAX_TRACED_NAMES)) {
    const homes = await findWord(scratch.repository, scratch.target.base, name);
    if (homes.some(isTestCase) && !homes.some((path) => listed.includes(path))) kept.push(name);
    if (kept.length > MAX_NAMED_TESTS) break;
  }
  return kept;
}
