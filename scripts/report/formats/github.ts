import { appendFileSync } from 'node:fs';
import { type Annotation, annotationsOf } from '../annotations.ts';
import { paragraph, serialize } from '../markdown/blocks.ts';
import { describeOutcome } from '../markdown/outcome.ts';
import { logText } from '../terminal-text.ts';
import type { View } from '../view.ts';
import { render as renderMarkdown } from './md.ts';

// GitHub drops a summary of more than 1 MiB.
const MAX_SUMMARY_BYTES = 1_000_000;

/** Workflow commands that annotate a pull request. Inside a job, the Markdown report is added to its summary. */
export function render(view: View): string {
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile) appendFileSync(summaryFile, summarize(view));

  // The outcome goes first, because GitHub shows only a step's first ten annotations of each level.
  const level = view.outcome === 'passed' ? 'notice' : 'error';
  const outcome = command(level, { title: `Veriloop: ${view.headline}` }, view.summary);
  const open = annotationsOf(view).filter(({ accepted }) => !accepted);
  return `${[outcome, ...open.map(annotate)].join('\n')}\n`;
}

function summarize(view: View): string {
  const whole = renderMarkdown(view);
  if (Buffer.byteLength(whole) <= MAX_SUMMARY_BYTES) return whole;
  return serialize([...describeOutcome(view), paragraph('The whole report is too long for a job summary.')]);
}

function annotate({ level, title, detail, file, line }: Annotation): string {
  return command(level, { title, file, line }, detail);
}

function command(name: string, properties: Record<string, string | number | null>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === null ? [] : [`${key}=${logText(String(value)).replace(/[%\n:,]/g, encodeURIComponent)}`],
  );
  return `::${name} ${pairs.join(',')}::${logText(message).replace(/[%\n]/g, encodeURIComponent)}`;
}
