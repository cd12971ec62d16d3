import type { CheckRun } from '../check-runs.ts';
import { mentions, onlyInspects } from '../commands.ts';
import { matchAny } from '../paths.ts';
import type { Tally } from '../runners/tally.ts';
import { swapTests, type TestChange } from '../test-changes.ts';
import { requestApproval } from './approval-request.ts';
import type { GreenChange, Guard, Guarded } from './guard-input.ts';
import { findLostTests, listNames } from './lost-tests.ts';
import { findFollowers } from './moved-imports.ts';

const FAILS = 'A test of the base fails on the new code';
const LOST = 'A test of the base no longer runs';

/** Holds the new code to the base's tests. Only a person can say that one of those is obsolete. */
export const guardBaseTests: Guard<GreenChange> = async ({ scratch, changes, tests, runner, onCandidate }) => {
  const mayChange = matchAny(scratch.contract.scope.testsThatMayChange);
  const listed = tests.filter(({ path, status }) => mayChange(path) && status !== 'added').map(({ path }) => path);
  const followers = await findFollowers(scratch, changes, tests);
  const unlisted = tests.filter(({ path }) => !mayChange(path) && !followers.includes(path));
  const altered = unlisted.filter(altersOldTests);
  const isNamed = (path: string) => onCandidate.some(({ ran }) => names(ran.command, path));
  // A new file that a check names has to stay, or the check could not start.
  const undone = unlisted.filter(({ path, status }) => status !== 'added' || !isNamed(path));

  const onBase = await runner.runAll(scratch.target.base);
  const restored =
    altered.length > 0 ? await runner.runAll(await swapTests(scratch, 'candidate', undone)) : onCandidate;
  const evidence: Record<string, string[]> = { [FAILS]: [], [LOST]: [] };
  for (const [index, candidate] of onCandidate.entries()) {
    const [base, old] = [onBase[index] as CheckRun, restored[index] as CheckRun];
    const { command } = candidate.ran;
    if (onlyInspects(command)) continue;
    if (failsOldTests(base, old, tests, altered)) {
      evidence[FAILS]?.push(
        `With the base's tests, \`${command}\` is red. ${old.fault}${failedNames(old)}\n${old.ran.output}`,
      );
      continue;
    }
    const baseTestsAlone = async (): Promise<Tally | null> =>
      (await runner.runAll(await swapTests(scratch, 'candidate', tests)))[index]?.tally ?? null;
    const lost = await findLostTests(
      scratch,
      { base, old, candidate, baseTestsAlone },
      { listed, altered: altered.map(({ path }) => path) },
    );
    if (lost) evidence[LOST]?.push(`\`${command}\`: ${lost}`);
  }

  // With no test altered, the cause lies in the source or in a new test.
  const paths = (altered.length > 0 ? unlisted : changes).map(({ path }) => path);
  const file = altered.length === 1 ? (altered[0]?.path ?? null) : null;
  const matters: Guarded['matters'] = [];
  for (const [title, texts] of Object.entries(evidence).filter(([, texts]) => texts.length > 0)) {
    matters.push(
      await requestApproval(scratch, { guard: 'base-tests', title, file, evidence: texts.join('\n\n') }, paths),
    );
  }
  return { matters };
};

function failedNames({ tally }: CheckRun): string {
  return tally?.names.failed.length ? ` Failed: ${listNames(tally.names.failed)}.` : '';
}

function altersOldTests({ kind, status, grafts }: TestChange): boolean {
  if (grafts) return grafts.ontoCandidate !== null;
  return status !== 'added' || kind === 'config';
}

/** By its path, or as Python names a module. */
function names(command: string, path: string): boolean {
  return mentions(command, path) || (path.endsWith('.py') && mentions(command, path.slice(0, -3).replaceAll('/', '.')));
}

/** A check that was red on the base, and has no test of the base's to run, is red here for want of the new tests. */
function failsOldTests(base: CheckRun, old: CheckRun, tests: TestChange[], altered: TestChange[]): boolean {
  if (old.fault === null) return false;
  if (base.fault === null) return true;
  const ranOnBase = (base.tally?.passed ?? 0) + (base.tally?.failed ?? 0) > 0;
  const named = tests.filter(({ path }) => names(old.ran.command, path));
  if (!ranOnBase && named.length > 0 && named.every(({ status }) => status === 'added')) return false;
  if (ranOnBase || (old.tally && old.tally.failed + old.tally.broken > 0)) return true;
  const foundNoTests = old.tally?.passed === 0 && !old.tally.isCutShort;
  return !foundNoTests && altered.some(({ status }) => status !== 'added');
}
