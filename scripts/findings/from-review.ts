import type { FindingDraft } from '../evidence/facts.ts';
import type { ReviewResult, Severity } from '../schema/types.ts';

/** A fixer has to repeat up to 32 titles within the size of its reply. */
const MAX_TITLE_CHARACTERS = 240;

/** Takes only what a reviewer may state. Whether a finding blocks, or is old, is the controller's to say. */
export function draftsOfReview({ findings }: ReviewResult): FindingDraft[] {
  return findings.map(({ severity, summary, file, line, trigger, spec, caused_by, repro, fix }) => ({
    source: 'review',
    severity,
    title: titleOf(summary, severity),
    file: file || null,
    line: line || null,
    trigger: summary.length > MAX_TITLE_CHARACTERS ? `${summary}\n${trigger ?? ''}`.trim() : (trigger ?? ''),
    ...(spec && { spec }),
    ...(caused_by && { caused_by }),
    ...(repro && { repro }),
    ...(fix && { fix }),
  }));
}

/** One line, without a leading tag that repeats the severity. */
export function titleOf(summary: string, severity: Severity): string {
  const line = summary.trim().replace(/\s+/g, ' ');
  const title = [...(line.replace(new RegExp(`^\\[${severity}\\]:? ?`, 'i'), '') || line)];
  return title.length > MAX_TITLE_CHARACTERS ? `${title.slice(0, MAX_TITLE_CHARACTERS - 1).join('')}…` : title.join('');
}
