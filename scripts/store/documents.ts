import type { SchemaName } from '../schema/names.ts';
import type { Problem } from '../schema/problems.ts';
import type { Documents } from '../schema/types.ts';
import { findProblems } from '../schema/validate.ts';
import { UsageError } from '../usage-error.ts';

/** A JSON file that a user may have edited, or a `UsageError` that names the file and each key at fault. */
export function parseDocument<Name extends SchemaName>(name: Name, text: string, file: string): Documents[Name] {
  const parsed = parseJsonText(text);
  if ('fault' in parsed) throw new UsageError(`${file}${parsed.line ? `:${parsed.line}` : ''}: ${parsed.fault}`);
  const { document } = parsed;
  const problems = findProblems(name, document);
  if (problems.length > 0) throw new UsageError(problems.map((problem) => describeIn(file, problem)).join('\n'));
  return document as Documents[Name];
}

/** The document, or what is wrong with the text and, where the parser says, on which line. */
export function parseJsonText(text: string): { document: unknown } | { fault: string; line: number | null } {
  const json = text.replace(/^\uFEFF/, '');
  try {
    return { document: JSON.parse(json) };
  } catch (error) {
    const { message } = error as Error;
    const position = message.match(/position (\d+)/)?.[1];
    const line = position === undefined ? null : json.slice(0, Number(position)).split('\n').length;
    return { fault: `must be JSON, in UTF-8. ${message}`, line };
  }
}

export function describeIn(file: string, { path, message }: Problem): string {
  return `${file}: ${path} ${message}`;
}

export function formatDocument(document: unknown): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}
