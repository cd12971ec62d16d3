import type { Severity } from '../schema/types.ts';

/** A fixer has to repeat up to 32 titles within the size of its reply. */
export const MAX_TITLE_CHARACTERS = 240;

/** One line, without a leading tag that repeats the severity. */
export function makeTitle(summary: string, severity: Severity): string {
  const line = summary.trim().replace(/\s+/g, ' ');
  const title = [...(line.replace(new RegExp(`^\\[${severity}\\]:? ?`, 'i'), '') || line)];
  return title.length > MAX_TITLE_CHARACTERS ? `${title.slice(0, MAX_TITLE_CHARACTERS - 1).join('')}…` : title.join('');
}
