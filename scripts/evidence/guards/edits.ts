import type { FindingDraft } from '../../findings/finding.ts';
import { findSuspiciousLines } from '../suspicious-edits.ts';
import type { Change, Guard } from './guard-input.ts';

const MAX_FINDINGS = 20;
const MAX_NAMED_LINES = 10;

/** Warns of added lines that can make a check green without making the code right: once for each kind and file. */
export const guardEdits: Guard<Change> = async ({ scratch, changes }) => {
  const lines = await findSuspiciousLines(scratch, changes);
  const firsts = new Map(lines.toReversed().map((each) => [`${each.title} ${each.file}`, each]));
  const findings = [...firsts.values()]
    .reverse()
    .slice(0, MAX_FINDINGS)
    .map(({ title, file, line }): FindingDraft => {
      const own = lines.filter((each) => each.title === title && each.file === file).slice(0, MAX_NAMED_LINES);
      const trigger = `It adds ${own.map((each) => `\`${each.text}\` on line ${each.line}`).join(', ')}.`;
      return { source: 'guard', guard: 'edits', severity: 'minor', title, file, line, trigger };
    });
  const unlisted = firsts.size - MAX_FINDINGS;
  return { findings, notes: unlisted > 0 ? [`Files with suspicious lines, beyond those listed: ${unlisted}.`] : [] };
};
