import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestOfJson } from '../digest.ts';

/** Notes, outside the worktree, that the controller wrote this record. A branch or a worker could write one too. */
export function seal(stateDir: string, record: object): void {
  const file = sealOf(stateDir, record);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, '');
}

export function isSealed(stateDir: string, record: object): boolean {
  return existsSync(sealOf(stateDir, record));
}

function sealOf(stateDir: string, record: object): string {
  return join(stateDir, 'seals', digestOfJson(record));
}
