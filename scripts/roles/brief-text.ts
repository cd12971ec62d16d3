import { readFileSync } from 'node:fs';
import { packPath } from '../pack.ts';
import { writeFence } from '../spec/backticks.ts';
import type { Criterion } from '../workflow/contract.ts';

/** The skills are the one home of guidance, and briefs quote them. */
export function guidance(skill: string, reference: string): string {
  return readFileSync(packPath(`skills/${skill}/references/${reference}.md`), 'utf8').trim();
}

/** Text from a user, a model or a repository, in a fence that it cannot close. */
export function quote(text: string, language = 'text'): string {
  return writeFence(language, text.trimEnd());
}

export function quoteJson(value: unknown): string {
  return quote(JSON.stringify(value, null, 1), 'json');
}

export function quotedSection(heading: string, text: string | null): string | null {
  return text?.trim() ? `## ${heading}\n\n${quote(text, 'markdown')}` : null;
}

export function describeCriterion({ id, text, command, expect, assertion, manual }: Criterion): string {
  const expected = [`exit ${expect.exit}`, ...expect.contains.map((part) => `output contains ${JSON.stringify(part)}`)];
  return [
    `- ${id}: ${text}`,
    command && `  Check: ${command}\n  Expect: ${expected.join(', ')}`,
    assertion && `  Assert: ${assertion}`,
    manual && `  Manual: ${manual}`,
  ]
    .filter(Boolean)
    .join('\n');
}
