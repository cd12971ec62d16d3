export const RESULT_WORDS = {
  pass: 'Pass',
  fail: 'Fail',
  blocked: 'Blocked',
  deferred: 'Deferred',
  not_run: 'Not run',
} as const;

const SHORT_ID_LENGTH = 12;

/** Closes text with a full stop unless it ends a sentence already, so that another can follow it. */
export function sentence(text: string): string {
  return text.trim().replace(/(?<=[^\p{Sentence_Terminal}…])$/u, '.');
}

/** Shortens the git object ids in a commit's or a snapshot's name. */
export function shortId(id: string): string {
  return id.replace(/[\da-f]{40,}/g, (hash) => hash.slice(0, SHORT_ID_LENGTH));
}
