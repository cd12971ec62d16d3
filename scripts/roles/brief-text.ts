import { readFileSync } from 'node:fs';
import { packPath } from '../pack.ts';

/** The skills are the one home of guidance, and briefs quote them. */
export function guidance(skill: string, reference: string): string {
  return readFileSync(packPath(`skills/${skill}/references/${reference}.md`), 'utf8').trim();
}

/** Text from a user, a model or a repository, in a fence that it cannot close. */
export function quote(text: string, language = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function quoteJson(value: unknown): string {
  return quote(JSON.stringify(value, null, 1), 'json');
}

export function quotedSection(heading: string, text: string | null): string | null {
  return text?.trim() ? `## ${heading}\n\n${quote(text, 'markdown')}` : null;
}
