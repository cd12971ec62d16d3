import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { CriterionResult } from '../schema/types.ts';
import type { Contract } from '../spec/contract.ts';
import { readEntries, splitFrontMatter } from '../spec/front-matter.ts';
import { readContract } from '../spec/read.ts';
import { readSource } from '../spec/source.ts';
import { historyOf } from '../store/history.ts';
import { SPEC_NAME } from '../store/programs.ts';
import { UsageError } from '../usage-error.ts';
import { unjudged } from '../workflow/criteria.ts';
import { orderPieces, type Piece, type Program } from '../workflow/program.ts';

/** A program as it stands on disk. Nothing else records its progress, so any clone with its records can go on with it. */
export function readProgram(root: string, folder: string): Program {
  if (folder === '')
    throw new UsageError("The repository's root cannot be a program. Name IA.md, or a program's folder.");
  const isFolder = existsSync(join(root, folder, '/'));
  const names = isFolder
    ? readdirSync(join(root, folder)).filter((name) => existsSync(join(root, folder, name, SPEC_NAME)))
    : [];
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
  // A draft may have gaps. What was once confirmed has to be readable and unchanged, or it would be skipped unnoticed.
  const isDraft = !readEntries(splitFrontMatter(readSource(root, spec))).some(({ key }) => key === 'confirmed');
  const contract = isDraft ? null : readContract(root, spec);
  const history = historyOf(root, spec);
  const last = history.at(-1);
  return { name, spec, contract, history, last: contract && last && isOn(contract, last.criteria) ? last : null };
}

function isOn(contract: Contract, judged: CriterionResult[]): boolean {
  const promises = (rows: CriterionResult[]): string =>
    JSON.stringify(rows.map(({ criterion, kind, text }) => [criterion, kind, text]));
  return promises(unjudged(contract.criteria)) === promises(judged);
}
