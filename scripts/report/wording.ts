import type { ApprovalRequest, Iteration } from '../schema/types.ts';

export const RESULT_WORDS = {
  pass: 'Pass',
  fail: 'Fail',
  blocked: 'Blocked',
  deferred: 'Deferred',
  not_run: 'Not run',
} as const;

export const JUDGED_PASS = "Pass, in a model's judgement";

export const VERDICT_WORDS: Record<Iteration['verdict'], string> = {
  pass: 'pass',
  pass_with_warnings: 'pass with warnings',
  fail: 'fail',
  void: 'void: the files changed meanwhile',
  unfinished: 'unfinished',
};

export const DECISIONS: Record<ApprovalRequest['decision'], string> = {
  open: 'Undecided',
  approved: 'Approved by a person',
  rejected: 'Rejected by a person',
};

const SHORT_ID_LENGTH = 12;
const MICROS_PER_DOLLAR = 1_000_000;

/** Closes text with a full stop unless it ends a sentence already, so that another can follow it. */
export function sentence(text: string): string {
  return text.trim().replace(/(?<=[^\p{Sentence_Terminal}…])$/u, '.');
}

/** Shortens the git object ids in a commit's or a snapshot's name. */
export function shortId(id: string): string {
  return id.replace(/[\da-f]{40,}/g, (hash) => hash.slice(0, SHORT_ID_LENGTH));
}

export function formatCost(micros: number | null): string {
  return micros === null ? 'unknown' : `US$${(micros / MICROS_PER_DOLLAR).toFixed(2)}`;
}

/** The two largest units, such as `4m 05s`. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  const rest = (amount: number): string => String(amount % 60).padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${rest(seconds)}s` : `${Math.floor(minutes / 60)}h ${rest(minutes)}m`;
}
