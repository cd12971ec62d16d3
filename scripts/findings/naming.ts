import { digestOf } from '../digest.ts';
import type { Severity } from '../schema/types.ts';

/** A fixer has to repeat up to 32 titles within the size of its reply. */
export const MAX_TITLE_CHARACTERS = 240;

const MAX_SLUG_CHARACTERS = 72;
export const DIGEST_DIGITS = 6;
/** Titles that differ only in one of these mean different things. */
const OPERATORS: Record<string, string> = { '<': 'lt', '>': 'gt', '=': 'eq', '!=': 'ne' };

/** A finding's stable name. Letters of every script are kept; a digest stands in for what is cut or has no letters. */
export function slugOf(file: string | null, title: string): string {
  const whole = `${file ?? ''} ${title}`;
  const slug = [...wordsOf(whole).join('-')];
  if (slug.length <= MAX_SLUG_CHARACTERS && wordsOf(title).length > 0) return slug.join('');
  const digest = digestOf(wordsOf(title).length > 0 ? slug.join('') : whole);
  return [
    ...wordsOf(
      slug
        .slice(0, MAX_SLUG_CHARACTERS - DIGEST_DIGITS)
        .join('')
        .replace(/-[^-]*$/, ''),
    ),
    digest.slice(0, DIGEST_DIGITS),
  ].join('-');
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/!=|[<>=]/g, (operator) => ` ${OPERATORS[operator]} `)
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
  );
}

/** One line, without a leading tag that repeats the severity. */
export function makeTitle(summary: string, severity: Severity): string {
  const line = summary.trim().replace(/\s+/g, ' ');
  const title = [...(line.replace(new RegExp(`^\\[${severity}\\]:? ?`, 'i'), '') || line)];
  return title.length > MAX_TITLE_CHARACTERS ? `${title.slice(0, MAX_TITLE_CHARACTERS - 1).join('')}…` : title.join('');
}
