import type { CheckRun } from '../evidence/facts.ts';
import type { Criterion } from '../spec/contract.ts';

/** Why a run of the criterion's command is red, or null where it is green. */
export function judgeCheck({ expect }: Pick<Criterion, 'expect'>, ran: CheckRun): string | null {
  if (ran.timedOut) return 'Timed out; `check_timeout_secs` sets the limit.';
  if (ran.exitCode === null) return 'Ended without an exit code.';
  if (ran.exitCode !== expect.exit) return `Exit ${ran.exitCode}, expected ${expect.exit}.`;
  const missing = expect.contains.find((text) => !ran.found.includes(text));
  if (missing !== undefined) return `The output does not contain ${JSON.stringify(missing)}.`;
  if (expect.exit === 0 && ran.tests?.passed === 0) return `No test passed (${ran.tests.runner}).`;
  return null;
}
