import { isCredential } from './credentials.ts';

const MIN_SECRET_CHARACTERS = 8;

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

/** Masks the values of this process's credential variables. */
export function redact(text: string): string {
  return Object.entries(process.env)
    .filter(([name, value = '']) => isCredential(name) && value.length >= MIN_SECRET_CHARACTERS)
    .reduce((masked, [, value = '']) => masked.replaceAll(value, '[redacted]'), text);
}

/** Redacts the free text of an agent's result. */
export function redactProse<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (key, each) =>
    typeof each === 'string' && !EXACT_FIELDS.has(key) ? redact(each) : each,
  );
}
