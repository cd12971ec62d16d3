import { commandsOf } from '../workflow/contract.ts';
import type { CommandRun, GuardReport, READING_GUARD_NAMES } from '../workflow/facts.ts';
import { changedFiles } from '../workspace/trees.ts';
import { isRed, openCheckRunner } from './check-runs.ts';
import { startsTests } from './commands.ts';
import { warnInstead } from './guards/approval-request.ts';
import { guardBaseTests } from './guards/base-tests.ts';
import { guardEdits } from './guards/edits.ts';
import type { Change, GreenChange, Guard, Guarded } from './guards/guard-input.ts';
import { guardPatchedDependencies } from './guards/patched-dependencies.ts';
import { guardPlanted } from './guards/planted.ts';
import { guardProof } from './guards/proof.ts';
import { guardScope } from './guards/scope.ts';
import { guardSecrets } from './guards/secrets.ts';
import { describeSandbox } from './sandbox.ts';
import { openScratch, type ScratchCheckout } from './scratch-checkout.ts';
import { findCarriedBuild } from './setup-problem.ts';
import { forgetRuns } from './stored-runs.ts';
import { findTestChanges } from './test-changes.ts';

const READING_GUARDS: Record<(typeof READING_GUARD_NAMES)[number], Guard<Change>> = {
  scope: guardScope,
  secrets: guardSecrets,
  edits: guardEdits,
};
/** These compare runs of the checks, which means something only once every check is green. */
const RUNNING_GUARDS: Guard<GreenChange>[] = [guardBaseTests, guardProof, guardPlanted, guardPatchedDependencies];

/** Applies every guard to the scratch checkout's target. `green` are the checks that passed there. */
export async function guardChange(scratch: ScratchCheckout, green: CommandRun[]): Promise<GuardReport> {
  const { base, candidate } = scratch.target;
  const [changes, sandbox] = await Promise.all([changedFiles(scratch.repository, base, candidate), describeSandbox()]);
  const report: GuardReport = { findings: [], matters: [], notes: [], isComplete: false, sandbox, setupProblem: null };
  await apply(Object.values(READING_GUARDS), { scratch, changes }, report);

  const all = commandsOf(scratch.contract.criteria);
  const commands = all.filter((command) => green.some((ran) => ran.command === command));
  if (all.length === 0) return { ...report, isComplete: true };
  await openScratch(scratch);
  const carriedBuild = await findCarriedBuild(scratch);
  if (carriedBuild) return { ...report, setupProblem: carriedBuild };
  if (commands.length < all.length) return report;
  const runner = openCheckRunner(scratch, commands);
  // These are the stored runs, unless the dependencies or the config have changed since.
  const onCandidate = await runner.run(candidate, commands, isRed);
  const red = onCandidate.find(isRed);
  if (red) {
    await forgetRuns(scratch);
    const setupProblem = `\`${red.ran.command}\` was green, and is red with a new copy of the dependencies.\n${red.fault}\n${red.ran.output}`;
    return { ...report, setupProblem };
  }

  for (const { ran } of onCandidate.filter(({ ran, tally }) => !tally && startsTests(ran.command)))
    report.notes.push(
      `The output of \`${ran.command}\` was not understood, so its tests were not counted, and a lost one may go unseen.`,
    );
  const tests = await findTestChanges(scratch, changes);
  await apply(RUNNING_GUARDS, { scratch, changes, tests, runner, onCandidate }, report);
  if (!scratch.unspecified) return { ...report, isComplete: true };
  // With no specification there is no agreement that a person could be asked to change.
  return {
    ...report,
    findings: [...report.findings, ...report.matters.map(warnInstead)],
    matters: [],
    isComplete: true,
  };
}

async function apply<Input>(guards: Guard<Input>[], input: Input, report: Guarded): Promise<void> {
  for (const guard of guards) {
    const { findings = [], matters = [], notes = [] } = await guard(input, report);
    report.findings.push(...findings);
    report.matters.push(...matters);
    report.notes.push(...notes);
  }
}
