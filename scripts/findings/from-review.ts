import type { ReviewResult } from '../schema/types.ts';
import type { FindingDraft } from './draft.ts';
import { MAX_TITLE_CHARACTERS, makeTitle } from './title.ts';

/** Takes only what a reviewer may state. Whether a finding blocks, or is old, is the controller's to say. */
export function draftsOfReview({ findings }: ReviewResult): FindingDraft[] {
  return findings.map(({ severity, summary, file, line, trigger, spec, caused_by, repro, fix }) => ({
    source: 'review',
    severity,
    title: makeTitle(summary, severity),
    file: file || null,
    line: line || null,
    trigger: summary.length > MAX_TITLE_CHARACTERS ? `${summary}\n${trigger ?? ''}`.trim() : (trigger ?? ''),
    ...(spec && { spec }),
    ...(caused_by && { caused_by }),
    ...(repro && { repro }),
    ...(fix && { fix }),
  }));
}
