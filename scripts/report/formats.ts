import type { View } from './view.ts';

/** A format is one file in formats/ and one line here. It loads only when it is asked for. */
const FORMATS = {
  md: () => import('./formats/md.ts'),
  html: () => import('./formats/html.ts'),
  sarif: () => import('./formats/sarif.ts'),
  github: () => import('./formats/github.ts'),
} satisfies Record<string, () => Promise<{ render(view: View): string }>>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** The text to print. In a GitHub job, `github` also adds to the job's summary. */
export async function renderAs(format: FormatName, view: View): Promise<string> {
  return (await FORMATS[format]()).render(view);
}
