import { commandsOf } from '../spec/contract.ts';
import { changedFiles } from '../workspace/trees.ts';
import type { CheckRun, GuardReport } from './facts.ts';
import { guardBaseTests } from './guards/base-tests.ts';
import type { Change, GreenChange, Guard, Guarded } from './guards/guard-input.ts';
import { guardHunks } from './guards/hunks.ts';
import { guardPatchedDependencies } from './guards/patched-dependencies.ts';
import { guardProof } from './guards/proof.ts';
import { guardScope } from './guards/scope.ts';
import { guardSecrets } from './guards/secrets.ts';
import { findHiddenFiles } from './hidden-files.ts';
import { type Lab, openLab } from './lab.ts';
import { describeSandbox } from './sandbox.ts';
import { describeRedTrial, findCarriedBuild } from './setup-problem.ts';
import { findTestChanges } from './test-changes.ts';
import { openTrials } from './trials.ts';

const READING_GUARDS: Guard<Change>[] = [guardScope, guardSecrets];
/** These compare runs of the checks, which means something only once every check is green. */
const RUNNING_GUARDS: Guard<GreenChange>[] = [guardBaseTests, guardProof, guardHunks, guardPatchedDependencies];

/** Applies every guard to the lab's target. `green` passed in the worktree. */
export async function guardChange(lab: Lab, green: CheckRun[]): Promise<GuardReport> {
  const { base, candidate } = lab.target;
  const [changes, sandbox] = await Promise.all([changedFiles(lab.repository, base, candidate), describeSandbox()]);
  const report: GuardReport = { findings: [], matters: [], notes: [], sandbox, setupProblem: null };
  await apply(READING_GUARDS, { lab, changes }, report);

  const all = commandsOf(lab.contract.criteria);
  const commands = all.filter((command) => green.some((ran) => ran.command === command));
  if (commands.length === 0) return report;
  await openLab(lab);
  const carriedBuild = await findCarriedBuild(lab);
  if (carriedBuild) return { ...report, setupProblem: carriedBuild };
  const trials = openTrials(lab, commands);
  const onCandidate = await trials.runUntilRed(candidate);
  const red = onCandidate.find(({ fault }) => fault);
  if (red) {
    // The remedy may be one that no stored result knows of, such as starting a database.
    await trials.forget();
    const hidden = await findHiddenFiles({ lab, changes }, red.ran.output);
    if (hidden.length > 0) return { ...report, findings: [...report.findings, ...hidden] };
    return { ...report, setupProblem: describeRedTrial(lab, red) };
  }
  if (commands.length < all.length) return report;

  const tests = await findTestChanges(lab, changes, commands);
  await apply(RUNNING_GUARDS, { lab, changes, tests, trials, onCandidate }, report);
  return report;
}

async function apply<Input>(guards: Guard<Input>[], input: Input, report: Guarded): Promise<void> {
  for (const guard of guards) {
    const { findings = [], matters = [], notes = [] } = await guard(input, report);
    report.findings.push(...findings);
    report.matters.push(...matters);
    report.notes.push(...notes);
  }
}
