import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { collectFollowUps, followUpName } from '../../findings/follow-up.ts';
import { renderFollowUp } from '../../report/follow-up-document.ts';
import { isFollowUp } from '../../spec/follow-up.ts';
import { parseContract } from '../../spec/parse.ts';
import { readSource } from '../../spec/source.ts';
import { readFollowUpMark, writeFollowUpMark } from '../../store/follow-up-marks.ts';
import { SPEC_NAME } from '../../store/programs.ts';
import { readConfig, writeRecord } from '../../store/records.ts';
import { finishedPieces, hasOpenPiece, type Program } from '../../workflow/program.ts';

/** Proposes one unconfirmed piece for what the finished pieces' reviews did not fail on, and gives its name. Needs the lock. */
export async function proposeFollowUp(root: string, program: Program): Promise<string | null> {
  if (hasOpenPiece(program) || readConfig(root).propose_followups === false) return null;
  const collected = alreadyCollected(root, program);
  const sources = finishedPieces(program).flatMap(({ name, spec, contract, history }) => {
    if (
      !contract ||
      isFollowUp(contract) ||
      collected.includes(name) ||
      readFollowUpMark(root, spec) !== 'followup_pending'
    )
      return [];
    return [{ name, contract, reviews: collectFollowUps(history.flatMap(({ reviews }) => reviews)) }];
  });
  if (!sources.some(({ reviews }) => reviews.some(({ findings }) => findings.length > 0))) return null;

  const name = followUpName(program.name, readdirSync(join(root, program.folder)));
  await writeRecord(root, `${program.folder}/${name}/${SPEC_NAME}`, renderFollowUp(program.name, sources));
  for (const { contract } of sources) await writeFollowUpMark(root, contract.path, 'collected');
  return name;
}

/** Covers a crash between writing a follow-up and marking its pieces. */
function alreadyCollected(root: string, { pieces }: Program): string[] {
  return pieces.flatMap(({ spec, contract }) => {
    try {
      const read = contract ?? parseContract(readSource(root, spec), spec);
      return isFollowUp(read) ? read.after : [];
    } catch {
      // A draft with gaps is no follow-up.
      return [];
    }
  });
}
