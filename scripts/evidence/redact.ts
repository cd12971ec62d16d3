import { homedir } from 'node:os';
import { findSecrets } from './find-secrets.ts';

const MASK = '[redacted]';
const EMAIL_ADDRESS = /(?<![\w.+-])[\w.+-]{1,64}@[a-z][a-z\d-]{0,62}(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2,24}\b/gi;
const HOME_FOLDER = /(?<![\w.-])(?:\/home\/|\/Users\/|[A-Z]:\\{1,2}Users\\{1,2})[\w.-]+/g;

/** Fields that the controller matches or runs, and that have to stay exact. */
const EXACT_FIELDS = new Set([
  'criterion',
  'check',
  'repro',
  'file',
  'path',
  'artifact_path',
  'changed_files',
  'sha256',
  'snapshot',
]);

/** Masks secrets. Every line stays where it was, so that a diff can still be read and cited. */
export function redact(text: string): string {
  let masked = '';
  let done = 0;
  for (const { start, end } of findSecrets(text)) {
    if (start >= done)
      masked += text.slice(done, start) + text.slice(start, end).replace(/(\n[ +-]?)?[^\n]+/g, `$1${MASK}`);
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

/** Each piece holds whole patches, and no secret reaches from one file's patch into the next. */
export async function* redactDiff(pieces: AsyncIterable<string> | string[]): AsyncIterable<string> {
  for await (const piece of pieces) yield redact(piece);
}

/** For a file that is archived: e-mail addresses and home folders go too. */
export function redactArtifact(text: string): string {
  const home = homedir();
  const masked = redact(text).replace(EMAIL_ADDRESS, MASK).replace(HOME_FOLDER, '~');
  return masked.replace(/(?<![\w.~-])\/[\w./-]+/g, (path) =>
    `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path,
  );
}

/** Redacts the free text of an agent's result. */
export function redactProse<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (key, each) =>
    typeof each === 'string' && !EXACT_FIELDS.has(key) ? redact(each) : each,
  );
}
