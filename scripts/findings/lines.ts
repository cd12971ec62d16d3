import type { Finding } from '../schema/types.ts';
import { worstFirst } from './severity.ts';

type Described = Pick<Finding, 'severity' | 'file' | 'line' | 'title' | 'trigger'>;

/** One line: `[severity] path:line title — trigger`, without the parts that the finding lacks. */
export function findingLine({ severity, file, line, title, trigger }: Described): string {
  const place = file && (line ? `${file}:${line}` : file);
  const shown = trigger.trim().replace(/\s*[\r\n]\s*/g, ' ');
  return [`[${severity}]`, place, title, shown && `— ${shown}`].filter(Boolean).join(' ');
}

export function findingLines(findings: Described[]): string {
  return findings.toSorted(worstFirst).map(findingLine).join('\n');
}
