import type { Contract } from '../workflow/contract.ts';
import { isSealed, seal } from './seals.ts';
import { listStateDirs } from './state-dir.ts';

/** Anyone can write a `confirmed` line and commit it, so the state folder notes which texts this user agreed to. */
export function noteConfirmation(stateDir: string, { text }: Contract): void {
  seal(stateDir, confirmationOf(text));
}

export function isConfirmedHere(root: string, { text }: Contract): boolean {
  return listStateDirs(root).some((dir) => isSealed(dir, confirmationOf(text)));
}

function confirmationOf(text: string): object {
  return { confirmed: text.trim() };
}
