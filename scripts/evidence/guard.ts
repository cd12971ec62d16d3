import { judgeCheck } from '../findings/judge-check.ts';
import type { CheckRun, GuardReport } from './facts.ts';
import { equipLab, type Lab } from './lab.ts';
import { runCheck } from './run-check.ts';

/** Establishes that the scratch checkout tests the candidate as the worktree does. `green` passed in the worktree. */
export async function guardChange(lab: Lab, green: CheckRun[]): Promise<GuardReport> {
  const fault = green.length === 0 ? null : ((await equipLab(lab)) ?? (await findRedCheck(lab, green)));
  const setupProblem =
    fault &&
    `A scratch checkout does not behave like the worktree. In .agent-review/config.json, name the ignored folders that it needs in "carry", or a build command in "setup". There, ${fault}`;
  return { findings: [], matters: [], notes: [], setupProblem };
}

async function findRedCheck(lab: Lab, green: CheckRun[]): Promise<string | null> {
  for (const { command, exitCode, found } of green) {
    const ran = await runCheck(command, { ...lab, expected: found });
    const fault = judgeCheck({ expect: { exit: exitCode ?? 0, contains: found } }, ran);
    if (fault) return `\`${command}\` is red. ${fault}\n${ran.output}`;
  }
  return null;
}
