import { relative } from 'node:path';
import type { SchemaName } from '../schema/names.ts';
import { describeProblems, type Problem, shapeProblems } from '../schema/problems.ts';
import type { Documents } from '../schema/types.ts';
import { InvalidReply } from './role.ts';

const MAX_NESTING = 32;

/** The whole text as one JSON value. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (nestsDeeper(value, MAX_NESTING)) throw new Error(`it nests more than ${MAX_NESTING} levels`);
    return value;
  } catch (error) {
    throw new InvalidReply(`The reply is not one JSON object: ${(error as Error).message}`);
  }
}

/** One JSON object, or prose whose last fenced `json` block is the object. */
export function readReport<Name extends SchemaName>(
  name: Name,
  reply: string,
): { report: Documents[Name]; prose: string } {
  const { value, prose } = extractJson(reply);
  return { report: withShape(name, value), prose };
}

export function extractJson(reply: string): { value: unknown; prose: string } {
  const block = lastJsonBlock(reply);
  return { value: parseJson(block?.json ?? reply), prose: block?.prose.trim() ?? '' };
}

export function withShape<Name extends SchemaName>(name: Name, value: unknown): Documents[Name] {
  refuseProblems(shapeProblems(name, value));
  return value as Documents[Name];
}

export function refuseProblems(problems: Problem[]): void {
  if (problems.length > 0) throw new InvalidReply(describeProblems(problems));
}

/** Agents name files as they saw them: by absolute path, or with a leading `./`. */
export function relativeToCheckout(path: string, cwd: string): string {
  return path.startsWith(`${cwd}/`) ? relative(cwd, path) : path.replace(/^(\.\/)+/, '');
}

/**
 * No line of a JSON text can look like a fence, so this needs no Markdown parser, which an unbalanced fence in the
 * prose would mislead into taking an earlier block. A last block that never closes runs to the end.
 */
function lastJsonBlock(reply: string): { json: string; prose: string } | null {
  const lines = reply.split(/\r?\n/);
  const opening = lines.findLastIndex((line) => /^(`{3,}|~{3,}) ?json$/i.test(line.trim()));
  if (opening === -1) return null;
  const closing = lines.findIndex((line, index) => index > opening && /^(`{3,}|~{3,})$/.test(line.trim()));
  const end = closing === -1 ? lines.length : closing;
  return {
    json: lines.slice(opening + 1, end).join('\n'),
    prose: [...lines.slice(0, opening), ...lines.slice(end + 1)].join('\n'),
  };
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}
