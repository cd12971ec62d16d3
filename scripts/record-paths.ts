/** The folder of what outlives a run, relative to the repository root. */
export const RECORDS = '.agent-review';
export const CONFIG_FILE = `${RECORDS}/config.json`;
export const ACCEPTED = `${RECORDS}/accepted`;
export const TASKS = `${RECORDS}/tasks`;
export const IGNORE_FILE = `${RECORDS}/.gitignore`;

/** `records` is that folder, or a piece's own inside it. */
export function ledgerPath(records: string): string {
  return `${records}/ledger.json`;
}
