import type { ReportItem, Severity } from '../schema/types.ts';
import type { FindingDraft } from './draft.ts';
import { makeTitle } from './title.ts';

/** The items of one list of a `blocking` and `suggestions` report. `usual` is the level of one that states none. */
export function draftsOfItems(items: ReportItem[], usual: Severity): FindingDraft[] {
  return items.map((item) => {
    const { text, level, file, line }: Exclude<ReportItem, string> = typeof item === 'string' ? { text: item } : item;
    const severity = level ?? usual;
    return { source: 'report', severity, title: makeTitle(text, severity), file: file || null, line: line || null };
  });
}
