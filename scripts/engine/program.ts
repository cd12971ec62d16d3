import { posix } from 'node:path';
import { contractDigest } from '../spec/digest.ts';
import { readUnlessDraft } from '../spec/read.ts';
import { historyOf } from '../store/history.ts';
import { pieceNames, SPEC_NAME } from '../store/programs.ts';
import { UsageError } from '../usage-error.ts';
import { orderPieces, type Piece, type Program } from '../workflow/program.ts';

/** A program as it stands on disk. Nothing else records its progress, so any clone with its records can go on with it. */
export function readProgram(root: string, folder: string): Program {
  if (folder === '')
    throw new UsageError("The repository's root cannot be a program. Name IA.md, or a program's folder.");
  const names = pieceNames(root, folder);
  if (names.length === 0) {
    throw new UsageError(
      `${folder} is no program: that needs an ${SPEC_NAME}, and a subfolder with an ${SPEC_NAME} for each piece. For one specification, name its file.`,
    );
  }
  const pieces = names
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => readPiece(root, name, `${folder}/${name}/${SPEC_NAME}`));
  return {
    name: posix.basename(folder),
    folder,
    whole: readPiece(root, posix.basename(folder), `${folder}/${SPEC_NAME}`),
    pieces: orderPieces(pieces),
  };
}

function readPiece(root: string, name: string, spec: string): Piece {
  const contract = readUnlessDraft(root, spec);
  const history = historyOf(root, spec);
  const last = history.at(-1);
  return {
    name,
    spec,
    contract,
    history,
    last: contract && last && last.specDigest === contractDigest(contract) ? last : null,
  };
}
