import { nameTests } from '../../workflow/criteria.ts';
import { type CheckRun, commandsOfRuns, isRed } from '../check-runs.ts';
import { namesFile, onlyInspects, onlyReads } from '../commands.ts';
import { findPattern } from '../find-word.ts';
import { listSuites, runNarrowly } from '../narrow.ts';
import { matchAny } from '../paths.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import { findSuspiciousLines, PATCHES_ASSERTIONS } from '../suspicious-edits.ts';
import { altersOldTests, swapTests, type TestChange } from '../test-changes.ts';
import { findGainedTests } from '../test-functions.ts';
import { requestApproval } from './approval-request.ts';
import type { GreenChange, Guard, Guarded } from './guard-input.ts';
import { findLostTests, losesNothing } from './lost-tests.ts';
import { findFollowers } from './moved-imports.ts';

const FAILS = 'A test of the base fails on the new code';
const LOST = 'A test of the base no longer runs';
const TESTS_TYPES = 'expectType|assertType|assert_type|Expect<';
const COVERAGE_SHORTFALL = /coverage.*(?:threshold|not (?:met|reached)|fail.under|less than|below)/i;

/** Holds the new code to the base's tests. Only a person can say that one of those is obsolete. */
export const guardBaseTests: Guard<GreenChange> = async (change) => {
  const { scratch, changes, tests, runner, onCandidate } = change;
  const mayChange = matchAny(scratch.contract.scope.testsThatMayChange);
  const listed = tests.filter(({ path, status }) => mayChange(path) && status !== 'added').map(({ path }) => path);
  const followers = await findFollowers(scratch, changes, tests);
  const unlisted = tests.filter(({ path }) => !mayChange(path) && !followers.includes(path));
  const altered = unlisted.filter(altersOldTests);
  const isNamed = (path: string) => onCandidate.some(({ ran }) => namesFile(ran.command, path));
  // A new file that a check names has to stay, or the check could not start.
  const undone = unlisted.filter(({ path, status }) => status !== 'added' || !isNamed(path));

  const support = await keepSupport(scratch, altered);
  // A linter or a type checker has no tests to lose, so only its own standard concerns it.
  const concerned = onCandidate.filter(
    ({ ran, tally }) => !onlyInspects(ran.command) && (tally || !onlyReads(ran.command) || support.length > 0),
  );
  const commands = commandsOfRuns(concerned);
  const onBase = await runner.run(scratch.target.base, commands);
  const restored = altered.length > 0 ? await swapTests(scratch, 'candidate', undone) : scratch.target.candidate;
  const intact = concerned.filter((run, index) => losesNothing(onBase[index] as CheckRun, run));
  const narrow = support.length === 0 ? await runAlteredSuites(change, restored, altered, intact) : [];
  const passing = narrow.filter((run) => !isRed(run) || lacksOnlyCoverage(run));
  const failing = narrow.filter((run) => isRed(run) && run.tally?.failed);
  const open = commands.filter((command) => !commandsOfRuns([...passing, ...failing]).includes(command));
  const withOldTests = [...failing, ...(await runner.run(restored, open))];

  const evidence: Record<string, string[]> = { [FAILS]: [], [LOST]: [] };
  for (const old of withOldTests) {
    const { command } = old.ran;
    const index = commands.indexOf(command);
    const [base, candidate] = [onBase[index] as CheckRun, concerned[index] as CheckRun];
    const runWith = async (some: TestChange[]) =>
      (await runner.run(await swapTests(scratch, 'candidate', some), [command]))[0];
    // The old tests cannot cover new code. The old threshold still has to hold with the new ones.
    const judged = lacksOnlyCoverage(old) ? ((await runWith(support)) ?? old) : old;
    if (failsOldTests(base, judged, tests, altered)) {
      evidence[FAILS]?.push(
        `With the base's tests and settings, \`${command}\` is red. ${judged.fault}${failedNames(judged)}\n${judged.ran.output}`,
      );
      continue;
    }
    const lost = await findLostTests(
      scratch,
      { base, old, candidate, baseTestsAlone: async () => (await runWith(tests))?.tally ?? null },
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

/** All but the plain suites: settings, helpers, data and tests of types, whose effect may show anywhere. */
async function keepSupport(scratch: ScratchCheckout, altered: TestChange[]): Promise<TestChange[]> {
  if (altered.length === 0) return [];
  const suites = await listSuites(scratch, scratch.target.base);
  const ofTypes = await findPattern(scratch.repository, scratch.target.base, TESTS_TYPES);
  return altered.filter(({ path }) => !suites.includes(path) || ofTypes.includes(path));
}

/** Runs only the base's versions of the altered suites. The other suites have just passed as they are. */
async function runAlteredSuites(
  change: GreenChange,
  restored: string,
  altered: TestChange[],
  intact: CheckRun[],
): Promise<CheckRun[]> {
  if (altered.length === 0) return [];
  // One suite can disarm another.
  const lines = await findSuspiciousLines(change.scratch, change.tests);
  if (lines.some(({ title }) => title === PATCHES_ASSERTIONS)) return [];
  // The test files of Go and Python share a process, so a test in an old file can do no more than one in a new file.
  const gained = await findGainedTests(change.scratch, altered);
  const focus = altered.map(({ path }) => path).filter((path) => !gained.has(path));
  return focus.length === 0 ? intact : runNarrowly(change, restored, focus, commandsOfRuns(intact));
}

function lacksOnlyCoverage(run: CheckRun): boolean {
  const { tally, ran } = run;
  const allPassed = tally !== null && tally.passed > 0 && tally.failed + tally.broken === 0;
  return isRed(run) && allPassed && !ran.timedOut && COVERAGE_SHORTFALL.test(ran.output);
}

function failedNames({ tally }: CheckRun): string {
  return tally?.names.failed.length ? ` Failed: ${nameTests(tally.names.failed)}.` : '';
}

/** A check that was red on the base, and has no test of the base's to run, is red here for want of the new tests. */
function failsOldTests(base: CheckRun, old: CheckRun, tests: TestChange[], altered: TestChange[]): boolean {
  if (old.fault === null) return false;
  if (base.fault === null) return true;
  const ranOnBase = (base.tally?.passed ?? 0) + (base.tally?.failed ?? 0) > 0;
  const named = tests.filter(({ path }) => namesFile(old.ran.command, path));
  if (!ranOnBase && named.length > 0 && named.every(({ status }) => status === 'added')) return false;
  if (ranOnBase || (old.tally && old.tally.failed + old.tally.broken > 0)) return true;
  const foundNoTests = old.tally?.passed === 0 && !old.tally.isCutShort;
  return !foundNoTests && altered.some(({ status }) => status !== 'added');
}
