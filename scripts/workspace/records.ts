import { lstatSync, readFileSync } from 'node:fs';
import { RECORDS } from '../record-paths.ts';

/** The first line of every report that Veriloop writes. */
export const REPORT_MARKER = '<!-- Written by Veriloop. A later run replaces this file. -->';

export function isInRecordsFolder(path: string): boolean {
  return path.startsWith(`${RECORDS}/`);
}

export function hasReportName(path: string): boolean {
  return path.endsWith('.md') && /(^|\/)(REVIEW|PRD)(\.veriloop)?\.md$/.test(path);
}

export function bearsMarker(text: string): boolean {
  return text.trimStart().startsWith(REPORT_MARKER);
}

/** Whether the file on disk is a report that Veriloop wrote, rather than a person's own. */
export function isReportFile(path: string): boolean {
  if (!hasReportName(path) || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  return bearsMarker(readFileSync(path, 'utf8'));
}
