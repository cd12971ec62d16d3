import { posix } from 'node:path';
import { contractDigest } from '../../spec/digest.ts';
import { readUnlessDraft } from '../../spec/read.ts';
import { historyOf } from '../../store/history.ts';
import { programSpecs } from '../../store/programs.ts';
import { orderPieces, type PastWork, type Piece, type Program } from '../../workflow/program.ts';

/** A program as it stands on disk. Nothing else records its progress, so any clone with its records can go on with it. */
export function readProgram(root: string, folder: string): Program {
  const [whole, ...pieces] = programSpecs(root, folder);
  return {
    name: posix.basename(folder),
    folder,
    whole: readPiece(
      root,
      whole,
      historyOf(root, whole).filter(({ isRun }) => isRun),
    ),
    pieces: orderPieces(pieces.map((spec) => readPiece(root, spec, historyOf(root, spec)))),
  };
}

function readPiece(root: string, spec: string, history: PastWork[]): Piece {
  const contract = readUnlessDraft(root, spec);
  const last = history.at(-1);
  return {
    name: posix.basename(posix.dirname(spec)),
    spec,
    contract,
    history,
    last: contract && last && last.specDigest === contractDigest(contract) ? last : null,
  };
}
