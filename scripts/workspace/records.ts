import { lstatSync, readFileSync } from 'node:fs';
import { digestOf } from '../digest.ts';
import { RECORDS } from '../record-paths.ts';

/** The start of the first line of every report that Veriloop writes. */
export const REPORT_MARKER = '<!-- Written by Veriloop. A later run replaces this file. -->';
const BODY_DIGEST_DIGITS = 16;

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

/** The body under its marker line. `finishedSpec` is the digest of the specification whose goal it reports as met. */
export function markReport(body: string, finishedSpec: string | null): string {
  const fields = [`body=${digestOfBody(body)}`, ...(finishedSpec ? [`goal_met=${finishedSpec}`] : [])];
  return `${REPORT_MARKER} <!-- Unless you edit it. ${fields.join(' ')} -->\n${body}`;
}

/** The `spec_digest` for which this REVIEW.md records `goal_met`, whatever has become of its body. */
export function finishedSpecDigest(text: string): string | null {
  return markerField(text, 'goal_met');
}

/** Whether this is a report as Veriloop wrote it. A marker with no digest of the body cannot tell, and counts as that. */
export function isUneditedReport(text: string): boolean {
  const written = markerField(text, 'body');
  return bearsMarker(text) && (written === null || written === digestOfBody(text.trimStart().replace(/^.*/, '')));
}

function markerField(text: string, name: string): string | null {
  if (!bearsMarker(text)) return null;
  return new RegExp(`^.* ${name}=([\\w:]+) `).exec(text.trimStart())?.[1] ?? null;
}

/** Git and editors change line ends and trailing spaces by themselves, so those are no edit. */
function digestOfBody(body: string): string {
  const lines = body.trim().split('\n');
  return digestOf(lines.map((line) => line.trimEnd()).join('\n')).slice(0, BODY_DIGEST_DIGITS);
}
