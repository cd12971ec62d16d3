import { readFollowUpMark, writeFollowUpMark } from '../../store/follow-up-marks.ts';
import { programOf } from '../../store/programs.ts';
import type { Ending } from '../../workflow/endings.ts';
import type { RunStart } from '../../workflow/events.ts';

/** Where this run finished a piece of a program, leaves its findings for a follow-up to collect, once. */
export async function markFinishedPiece(
  root: string,
  { contract, config, stage }: RunStart,
  ending: Ending,
): Promise<void> {
  const passed = ending.exit_reason === 'goal_met' && stage?.mode !== 'fix';
  if (!passed || config.propose_followups === false || programOf(root, contract.path) === null) return;
  if (readFollowUpMark(root, contract.path) === null) await writeFollowUpMark(root, contract.path, 'followup_pending');
}
