import type { Session } from '../engine/session.ts';
import type { Contract } from '../spec/contract.ts';
import { confirmedContract } from '../spec/read.ts';
import { readSource } from '../spec/source.ts';
import { UsageError } from '../usage-error.ts';
import { unfinishedElsewhere, unreportedRun } from './current-run.ts';

/** Whether `run` or `start` goes on with the journal's run. It refuses to pass over an unfinished one that is not its own. */
export function resumesLoop(session: Session, wanted: { spec: string; byHost: boolean }): boolean {
  const decision = unreportedRun(session);
  if (!decision) return false;
  const { contract, host, stage } = decision.run.start;
  const isOwn = !stage && contract.path === wanted.spec && (host !== null) === wanted.byHost;
  if (decision.archived) return isOwn && !wanted.byHost;
  if (!isOwn) throw unfinishedElsewhere(decision.run);
  if (isConfirmedAnew(session.root, contract)) {
    throw new UsageError(
      `${wanted.spec} has changed since its unfinished run began. End that run with \`veriloop abort\`, then run again; the edits stay.`,
    );
  }
  return true;
}

/** An edit that nobody confirmed may be a worker's, which is a finding and no reason to stop. */
function isConfirmedAnew(root: string, contract: Contract): boolean {
  try {
    return confirmedContract(readSource(root, contract.path), contract.path).text !== contract.text;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}
