import { Fault } from './fault.ts';

export const MAX_NESTING = 32;
export const MAX_BATCH_CRITERIA = 32;
const MAX_BYTES = 256 * 1024;
const MAX_LINES = 5000;
const MAX_MARKS = 20_000;
const MAX_PARAGRAPH_MARKS = 1000;

const MARK = /[*[~]|<!|(?<![a-z\d])_|_(?![a-z\d])/gi;
const STARTS_PARAGRAPH = /^[ \t]*($|[-*+] +\S)/;
const CONTAINERS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t]))+/;
const RULE = /^[- ]+$|^[* ]+$/;

/** Markdown parsing is quadratic in nesting and in unmatched marks, so excess is refused before it starts. */
export function checkLimits(source: string): void {
  checkSize(Buffer.byteLength(source));
  const lines = source.split('\n');
  if (lines.length > MAX_LINES) throw tooLarge(`${MAX_LINES} lines`);
  let marks = 0;
  let paragraphMarks = 0;
  for (const [index, line] of lines.entries()) {
    if (line.includes('\0')) throw new Fault(index + 1, 'this is not UTF-8 text. Save the file as UTF-8.');
    if (nestingOf(line) > MAX_NESTING) throw tooDeep(index + 1);
    const count = line.match(MARK)?.length ?? 0;
    marks += count;
    paragraphMarks = count + (STARTS_PARAGRAPH.test(line) ? 0 : paragraphMarks);
    if (marks > MAX_MARKS || paragraphMarks > MAX_PARAGRAPH_MARKS) {
      const limits = `${MAX_PARAGRAPH_MARKS} emphasis or link marks in a paragraph, or ${MAX_MARKS} in all`;
      throw new Fault(index + 1, `there is too much markup: over ${limits}. Move data to a file of its own.`);
    }
  }
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw tooLarge(`${MAX_BYTES / 1024} KB`);
}

function tooLarge(limit: string): Fault {
  return new Fault(1, `the document is over ${limit}. Move background to files that it links to.`);
}

// A lower bound: a level of indentation is taken to be four columns wide.
function nestingOf(line: string): number {
  const prefix = RULE.test(line) ? '' : (CONTAINERS.exec(line)?.[0] ?? '');
  return prefix.match(/[-*+>.)\t]| {4}/g)?.length ?? 0;
}

export function tooDeep(line: number): Fault {
  return new Fault(line, `the Markdown nests more than ${MAX_NESTING} levels deep. Flatten it.`);
}
