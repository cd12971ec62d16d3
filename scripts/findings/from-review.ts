import type { FindingDraft } from '../evidence/facts.ts';
import type { ReviewResult, Severity } from '../schema/types.ts';

/** Takes only what a reviewer may state. Whether a finding blocks, or is old, is the controller's to say. */
export function draftsOfReview({ findings }: ReviewResult): FindingDraft[] {
  return findings.map(({ severity, summary, file, line, trigger, spec, caused_by, repro, fix }) => ({
    source: 'review',
    severity,
    title: titleOf(summary, severity),
    file: file || null,
    line: line || null,
    trigger: trigger ?? '',
    ...(spec && { spec }),
    ...(caused_by && { caused_by }),
    ...(repro && { repro }),
    ...(fix && { fix }),
  }));
}

/** One line, without a leading tag that repeats the severity. */
export function titleOf(summary: string, severity: Severity): string {
  const line = summary.trim().replace(/\s+/g, ' ');
  return line.replace(new RegExp(`^\\[${severity}\\]:? ?`, 'i'), '') || line;
}
