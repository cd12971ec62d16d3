import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { RECORDS } from '../record-paths.ts';
import { UsageError } from '../usage-error.ts';

export const SPEC_NAME = 'IA.md';
/** Holds a folder for each task. */
export const SPECS_FOLDER = 'specs';

/** The folder of the program that this specification is a piece of, or null. */
export function programOf(root: string, spec: string): string | null {
  const folder = posix.dirname(posix.dirname(spec));
  return posix.basename(spec) === SPEC_NAME && canBeProgram(root, folder) && existsSync(join(root, folder, SPEC_NAME))
    ? folder
    : null;
}

/** The tasks in `specs/` have nothing to do with each other, unless they have already run as a program. */
function canBeProgram(root: string, folder: string): boolean {
  return folder !== '.' && (folder !== SPECS_FOLDER || existsSync(join(root, programRecords(folder))));
}

export function programRecords(folder: string): string {
  return `${RECORDS}/programs/${posix.basename(folder)}`;
}

/** A piece has a ledger and archives of its own, so that pieces run in separate clones merge without conflict. */
export function recordsOf(root: string, spec: string): string {
  const program = programOf(root, spec);
  return program ? `${programRecords(program)}/${posix.basename(posix.dirname(spec))}` : RECORDS;
}

/** The program's own specification, and then its pieces' by name. */
export function programSpecs(root: string, folder: string): [string, ...string[]] {
  if (folder === '')
    throw new UsageError("The repository's root cannot be a program. Name IA.md, or a program's folder.");
  if (!canBeProgram(root, folder))
    throw new UsageError(`${folder}/ holds separate tasks. Name one, or give a program a folder of its own inside it.`);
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
  return canBeProgram(root, folder) && posix.basename(spec) === SPEC_NAME && pieceNames(root, folder).length > 0
    ? folder
    : null;
}

/** Every specification of the program around this one. */
export function relatedSpecs(root: string, spec: string): string[] {
  const folder = programAround(root, spec);
  return folder === null ? [] : programSpecs(root, folder);
}
