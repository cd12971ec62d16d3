import { isWorkerWatched } from '../engine/pending.ts';
import type { Session } from '../engine/session.ts';
import { contractDigest } from '../spec/digest.ts';
import { readContract } from '../spec/read.ts';
import { UsageError, unlessRefused } from '../usage-error.ts';
import type { Contract } from '../workflow/contract.ts';
import type { Decision } from '../workflow/decide.ts';
import { unfinishedElsewhere, unreportedRun } from './current-run.ts';

/** Whether `run` or `start` goes on with the journal's run. It refuses to pass over an unfinished one that is not its own. */
export function resumesLoop(
  session: Session,
  wanted: { spec: string; program?: string; hint: string | null; byHost: boolean },
): boolean {
  const decision = unreportedRun(session);
  if (!decision) return false;
  const { contract, program, host, stage, hint } = decision.run.start;
  const isOwn = !stage && contract.path === wanted.spec && (host !== null) === wanted.byHost;
  if (decision.archived) return isOwn && !wanted.byHost;
  // A host's run of one piece ends with that piece, and its report would pass for the program's.
  if (!isOwn || (host && wanted.program && !program)) throw unfinishedElsewhere(decision.run);
  if (hasChanged(session.root, contract, decision)) {
    throw new UsageError(
      `${wanted.spec} has changed since its unfinished run began. Undo that, or end the run with \`veriloop abort\` and run again; the edits stay.`,
    );
  }
  if (wanted.hint && wanted.hint !== hint) {
    throw new UsageError('An unfinished run takes no new hint. Resume it without one, or `veriloop abort` it first.');
  }
  return true;
}

/** An edit that a worker made, or may have made, is a finding and no reason to stop, unless someone has confirmed it. */
function hasChanged(root: string, contract: Contract, { run, steps }: Decision): boolean {
  const digest = digestOnDisk(root, contract.path);
  if (digest !== null) return digest !== contractDigest(contract);
  return !isWorkerWatched(steps) && !run.tampered.has(contract.path);
}

/** Null where the file is gone, or not confirmed as it reads. */
export function digestOnDisk(root: string, spec: string): string | null {
  return unlessRefused(() => contractDigest(readContract(root, spec)));
}
