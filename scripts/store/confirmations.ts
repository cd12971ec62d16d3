import type { Contract } from '../workflow/contract.ts';
import { isSealed, seal } from './seals.ts';

/** Anyone can write a `confirmed` line and commit it, so the state folder notes which texts this user agreed to. */
export function noteConfirmation(stateDir: string, { text }: Contract): void {
  seal(stateDir, confirmationOf(text));
}

export function isConfirmedHere(stateDir: string, { text }: Contract): boolean {
  return isSealed(stateDir, confirmationOf(text));
}

function confirmationOf(text: string): object {
  return { confirmed: text.trim() };
}
