import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { RECORDS } from '../record-paths.ts';
import { UsageError } from '../usage-error.ts';

export const SPEC_NAME = 'IA.md';

/** The folder of the program that this specification is a piece of, or null. The repository's root is no program. */
export function programOf(root: string, spec: string): string | null {
  const folder = posix.dirname(posix.dirname(spec));
  return posix.basename(spec) === SPEC_NAME && folder !== '.' && existsSync(join(root, folder, SPEC_NAME))
    ? folder
    : null;
}

/** A piece has a ledger and archives of its own, so that pieces run in separate clones merge without conflict. */
export function recordsOf(root: string, spec: string): string {
  const program = programOf(root, spec);
  return program ? `${RECORDS}/programs/${posix.basename(program)}/${posix.basename(posix.dirname(spec))}` : RECORDS;
}

/** The program's own specification, and then its pieces' by name. */
export function programSpecs(root: string, folder: string): [string, ...string[]] {
  if (folder === '')
    throw new UsageError("The repository's root cannot be a program. Name IA.md, or a program's folder.");
  const names = pieceNames(root, folder).sort(new Intl.Collator('en', { numeric: true }).compare);
  if (names.length === 0) {
    throw new UsageError(
      `${folder} is no program: that needs an ${SPEC_NAME}, and a subfolder with an ${SPEC_NAME} for each piece. For one specification, name its file.`,
    );
  }
  return [`${folder}/${SPEC_NAME}`, ...names.map((name) => `${folder}/${name}/${SPEC_NAME}`)];
}

function pieceNames(root: string, folder: string): string[] {
  const names = existsSync(join(root, folder, '/')) ? readdirSync(join(root, folder)) : [];
  return names.filter((name) => existsSync(join(root, folder, name, SPEC_NAME)));
}

/** The folder of the program that this specification is a piece of, or the whole of. */
export function programAround(root: string, spec: string): string | null {
  const folder = programOf(root, spec) ?? posix.dirname(spec);
  return folder !== '.' && posix.basename(spec) === SPEC_NAME && pieceNames(root, folder).length > 0 ? folder : null;
}

/** Every specification of the program around this one. */
export function relatedSpecs(root: string, spec: string): string[] {
  const folder = programAround(root, spec);
  return folder === null ? [] : programSpecs(root, folder);
}
