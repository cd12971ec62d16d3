import { Fault } from './fault.ts';

export const MAX_DOCUMENT_BYTES = 256 * 1024;
export const MAX_NESTING = 32;
export const MAX_BATCH_CRITERIA = 32;

const CONTAINER_MARKS = new RegExp(`^(?:[ \\t]*(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t])){${MAX_NESTING + 1}}[^-*\\n]*\\w`);

/** Refuses, before it is parsed, a document that would keep the Markdown parser busy for long. */
export function checkLimits(source: string): void {
  checkSize(Buffer.byteLength(source));
  for (const [index, line] of source.split('\n').entries()) {
    if (line.includes('\0')) throw new Fault(index + 1, 'this is not UTF-8 text. Save the file as UTF-8.');
    if (CONTAINER_MARKS.test(line)) throw tooDeep(index + 1);
  }
}

export function checkSize(bytes: number): void {
  if (bytes <= MAX_DOCUMENT_BYTES) return;
  throw new Fault(
    1,
    `the document is over ${MAX_DOCUMENT_BYTES / 1024} KB. Move background to files that it links to.`,
  );
}

export function tooDeep(line: number): Fault {
  return new Fault(line, `the Markdown nests more than ${MAX_NESTING} levels deep. Flatten it.`);
}
