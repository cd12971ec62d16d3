import type { Contract } from '../workflow/contract.ts';

export const FOLLOW_UP_GOAL =
  'Fix each item under "Items" in this specification, or leave it and give a one-line reason in your result.';

export function isFollowUp({ title, goal, allowNoop, after }: Contract): boolean {
  return /^Follow-ups from .+'s reviews$/.test(title) && goal === FOLLOW_UP_GOAL && allowNoop && after.length > 0;
}

/** The verdicts that a follow-up names. */
export function verdictsOf(contract: Contract): string[] {
  return isFollowUp(contract) ? (contract.text.match(/^\.agent-review\/(?!.*\.\.).+\.json$/gm) ?? []) : [];
}
