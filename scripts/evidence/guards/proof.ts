import type { FindingDraft } from '../../findings/finding.ts';
import type { FileChange } from '../../workflow/facts.ts';
import { diffText } from '../../workspace/diff.ts';
import { mayChangeBehaviour } from '../behaviour.ts';
import { type CheckRun, commandsOfRuns, isRed } from '../check-runs.ts';
import { listSuites, runNarrowly } from '../narrow.ts';
import { isInert, isTestCase, listsDependencies } from '../paths.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import { hasProof, keepProof } from '../stored-runs.ts';
import { swapTests, type TestChange } from '../test-changes.ts';
import { findGainedTests } from '../test-functions.ts';
import { requestApproval } from './approval-request.ts';
import type { GreenChange, Guard } from './guard-input.ts';

/** Rust's unit and documentation tests, Python's doctests, and vitest's in-source tests. */
const INLINE_TEST = /^\+\s*(?:#\[[\w:]*test\b|\/\/[/!] ```|>>> |.*import\.meta\.vitest)/m;
const TITLE = 'The checks pass without the change';
const EDITABLE_HINT =
  'If the package is installed editable in an environment that is not active, the checks import it from the worktree, whichever tree is tried: activate that environment first.';

/** Runs the checks on the base's source with the candidate's tests. If none goes red, they prove nothing. */
export const guardProof: Guard<GreenChange> = async (change, earlier) => {
  const { scratch, changes, onCandidate } = change;
  if (scratch.contract.kind !== 'change' || scratch.contract.allowNoop) return {};
  // Where no code changed, a setting or a data file is the change itself.
  const others = change.tests.filter(({ kind }) => kind !== 'standard');
  const sourceBeside = (tests: TestChange[]) =>
    changes.filter(({ path }) => !tests.some((test) => test.path === path && !test.grafts));
  const hasCode = sourceBeside(change.tests).some(({ path }) => !isInert(path));
  const tests = hasCode ? change.tests : others;
  const source = sourceBeside(tests);
  const { allowed } = scratch.contract.scope;
  const asksForTests = allowed.length > 0 && allowed.every((glob) => isTestCase(glob.replaceAll('*', 'x')));
  if (!hasCode && asksForTests) return {};
  if (scratch.unspecified && !(await mayChangeBehaviour(scratch, source))) return {};

  const tree = await swapTests(scratch, 'base', tests);
  if (await hasProof(scratch, tree, commandsOfRuns(onCandidate))) return {};
  const hasInlineTests = await addsInlineTests(scratch, source);
  const withoutChange = await runWithoutChange(change, tree, tests, hasInlineTests);
  const proof = withoutChange.find(hasFailedTest);
  if (proof) await keepProof(scratch, tree, proof);
  if (withoutChange.some(isRed)) return {};

  const commands = onCandidate.map(({ ran }) => `\`${ran.command}\``).join(', ');
  const evidence = `With the base's source and the change's tests, every check is green: ${commands}.`;
  if (hasInlineTests && countPassed(withoutChange) < countPassed(onCandidate)) {
    const trigger = `${evidence} Fewer tests ran there, since some live in source files, and those were not tried on the base.`;
    return { findings: [draft('minor', 'Tests in source files could not be tried without the change', trigger)] };
  }
  if (scratch.unspecified) {
    const trigger = `${evidence} That is as it should be for a refactor. New behaviour needs a test that fails without it.`;
    return { findings: [draft('minor', TITLE, trigger)] };
  }
  // Running cannot tell a task that is only tests or an upgrade from one whose code was never written.
  const paths = changes.map(({ path }) => path);
  if (!hasCode && (tests.length > 0 || paths.some(listsDependencies)) && earlier.matters.length === 0) {
    const advice =
      'Approve if that is all that was asked for; `kind: refactor` in the specification says so in advance.';
    const matter = {
      guard: 'proof',
      title: 'Only tests or dependencies changed',
      file: null,
      evidence: `${evidence} ${advice}`,
    };
    return { matters: [await requestApproval(scratch, matter, paths)] };
  }
  const advice =
    'Make the change that the specification asks for, with a test that a check runs and that fails without it. If behaviour is meant to stay as it is, the specification needs `kind: refactor`.';
  const hint = source.some(({ path }) => path.endsWith('.py')) ? ` ${EDITABLE_HINT}` : '';
  return { findings: [draft('major', TITLE, `${evidence} ${advice}${hint}`)] };
};

/** Tries the changed suites first, and then whatever they left open, up to the first red run. */
async function runWithoutChange(
  change: GreenChange,
  tree: string,
  tests: TestChange[],
  needsCounts: boolean,
): Promise<CheckRun[]> {
  const { scratch, runner, onCandidate } = change;
  const changed = tests.filter(({ kind, status }) => kind === 'test' && status !== 'deleted');
  const focus = changed.map(({ path }) => path);
  const commands = commandsOfRuns(onCandidate.filter(({ tally }) => tally));
  const only = await findGainedTests(scratch, changed);
  const narrow = await runNarrowly(change, tree, focus, commands, { only, settles: hasFailedTest });
  if (narrow.some(hasFailedTest)) return narrow;

  // Where only suites differ from the base, the others run as they did there.
  const suites = narrow.length > 0 && !needsCounts ? await listSuites(scratch, tree) : [];
  const green =
    suites.length > 0 && tests.every(({ path }) => suites.includes(path)) ? narrow.filter((run) => !isRed(run)) : [];
  const settled = commandsOfRuns(
    (await runner.run(scratch.target.base, commandsOfRuns(green))).filter((run) => !isRed(run)),
  );
  return runner.run(
    tree,
    commandsOfRuns(onCandidate).filter((command) => !settled.includes(command)),
    isRed,
  );
}

/** A part of a suite can be red for being a part, as under a coverage threshold. */
function hasFailedTest(run: CheckRun): boolean {
  return isRed(run) && run.tally !== null && run.tally.failed + run.tally.broken > 0;
}

async function addsInlineTests({ repository, target }: ScratchCheckout, source: FileChange[]): Promise<boolean> {
  const paths = source.map(({ path }) => path).filter((path) => !isInert(path));
  return (
    paths.length > 0 &&
    INLINE_TEST.test(await diffText(repository, target.base, target.candidate, { paths, context: 0 }))
  );
}

function countPassed(runs: CheckRun[]): number {
  return runs.reduce((sum, { tally }) => sum + (tally?.passed ?? 0), 0);
}

function draft(severity: 'major' | 'minor', title: string, trigger: string): FindingDraft {
  return { source: 'guard', guard: 'proof', severity, title, trigger };
}
