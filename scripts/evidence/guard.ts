import { commandsOf } from '../workflow/contract.ts';
import type { CommandRun, GuardReport } from '../workflow/facts.ts';
import { changedFiles } from '../workspace/trees.ts';
import { forgetRuns, openCheckRunner } from './check-runs.ts';
import { guardBaseTests } from './guards/base-tests.ts';
import type { Change, GreenChange, Guard, Guarded } from './guards/guard-input.ts';
import { guardHunks } from './guards/hunks.ts';
import { guardPatchedDependencies } from './guards/patched-dependencies.ts';
import { guardProof } from './guards/proof.ts';
import { guardScope } from './guards/scope.ts';
import { guardSecrets } from './guards/secrets.ts';
import { describeSandbox } from './sandbox.ts';
import { openScratch, type ScratchCheckout } from './scratch-checkout.ts';
import { findCarriedBuild } from './setup-problem.ts';
import { findTestChanges } from './test-changes.ts';

const READING_GUARDS: Guard<Change>[] = [guardScope, guardSecrets];
/** These compare runs of the checks, which means something only once every check is green. */
const RUNNING_GUARDS: Guard<GreenChange>[] = [guardBaseTests, guardProof, guardHunks, guardPatchedDependencies];

/** Applies every guard to the scratch checkout's target. `green` are the checks that passed there. */
export async function guardChange(scratch: ScratchCheckout, green: CommandRun[]): Promise<GuardReport> {
  const { base, candidate } = scratch.target;
  const [changes, sandbox] = await Promise.all([changedFiles(scratch.repository, base, candidate), describeSandbox()]);
  const report: GuardReport = { findings: [], matters: [], notes: [], isComplete: false, sandbox, setupProblem: null };
  await apply(READING_GUARDS, { scratch, changes }, report);

  const all = commandsOf(scratch.contract.criteria);
  const commands = all.filter((command) => green.some((ran) => ran.command === command));
  if (all.length === 0) return { ...report, isComplete: true };
  await openScratch(scratch);
  const carriedBuild = await findCarriedBuild(scratch);
  if (carriedBuild) return { ...report, setupProblem: carriedBuild };
  if (commands.length < all.length) return report;
  const runner = openCheckRunner(scratch, commands);
  // These are the stored runs, unless the dependencies or the config have changed since.
  const onCandidate = await runner.runUntilRed(candidate);
  const red = onCandidate.find(({ fault }) => fault);
  if (red) {
    await forgetRuns(scratch);
    const setupProblem = `\`${red.ran.command}\` was green, and is red with a new copy of the dependencies.\n${red.fault}\n${red.ran.output}`;
    return { ...report, setupProblem };
  }

  const tests = await findTestChanges(scratch, changes, commands);
  await apply(RUNNING_GUARDS, { scratch, changes, tests, runner, onCandidate }, report);
  return { ...report, isComplete: true };
}

async function apply<Input>(guards: Guard<Input>[], input: Input, report: Guarded): Promise<void> {
  for (const guard of guards) {
    const { findings = [], matters = [], notes = [] } = await guard(input, report);
    report.findings.push(...findings);
    report.matters.push(...matters);
    report.notes.push(...notes);
  }
}
