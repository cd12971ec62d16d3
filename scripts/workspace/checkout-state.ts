import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

export interface CheckoutState {
  /** The worktree that the checkout mirrors. */
  root: string;
  /** The fingerprint of each carried folder, by path. */
  carried: Record<string, string>;
}

/** What the controller knows about a scratch checkout lies beside it, since nothing inside it can be trusted. */
export function controlPath(dir: string, ...parts: string[]): string {
  return join(`${resolve(dir)}.control`, ...parts);
}

export function readCheckoutState(dir: string): CheckoutState | null {
  const path = controlPath(dir, 'state.json');
  // A power cut can leave it empty.
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8') || 'null') : null;
}

export function writeCheckoutState(dir: string, state: CheckoutState): void {
  writeFileAtomic.sync(controlPath(dir, 'state.json'), JSON.stringify(state), { fsync: false });
}
