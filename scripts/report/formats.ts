import { renderGithub } from './formats/github.ts';
import { renderHtml } from './formats/html.ts';
import { renderMarkdown } from './formats/md.ts';
import { renderSarif } from './formats/sarif.ts';
import type { View } from './view.ts';
import { type CheckResult, viewCheck } from './views/check.ts';

/** A format is one file in formats/ and one line here. */
export const FORMATS = {
  md: renderMarkdown,
  html: renderHtml,
  sarif: renderSarif,
  github: renderGithub,
} satisfies Record<string, (view: View) => string>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** The text to print. In a GitHub job, `github` also adds to the job's summary. */
export function renderCheck(format: FormatName, check: CheckResult): string {
  return FORMATS[format](viewCheck(check));
}
