import { basisOf, isAssertion } from '../findings/finding.ts';
import { isFromCommands } from '../findings/life-cycle.ts';
import type { Basis, Excerpt, Finding } from '../schema/types.ts';
import type { PastFinding } from './standing.ts';
import { spellControls } from './terminal-text.ts';
import { sentence } from './wording.ts';

export interface Detail {
  label: string;
  text: string;
  /** A command, a path or output, which is shown exactly as it is. */
  isLiteral: boolean;
}

export const ORIGINS: Record<Finding['source'], string> = {
  review: 'Reported by a model, the reviewer',
  gate: 'Reported by a model, the gate',
  check: 'Found by the controller, which ran the check',
  guard: 'Found by the controller',
  report: 'Taken from a report file',
  person: 'Decided by a person',
};

const BASES: Record<Basis, string | null> = {
  regression: 'A regression: the controller reproduced it, and its command is green on the base',
  reproduced: 'The controller reproduced it',
  judged: null,
};

/** A check's title is only its criterion's id, so the criterion's text joins it. */
export function titleOf({ source, title, spec }: Pick<Finding, 'title'> & Partial<Finding>): string {
  return source === 'check' && spec && spec !== title ? `${title}: ${spec.trim()}` : title.trim();
}

export function placeOf({ file, line }: Pick<Finding, 'file'> & Partial<Finding>): string | null {
  return file && line ? `${file}:${line}` : file;
}

export function excerptOf({ slug, closed_by }: Finding, excerpts: Excerpt[] = []): Excerpt | undefined {
  return excerpts.find((each) => each.slug === slug && each.closed === Boolean(closed_by));
}

/** The code around a finding as plain text, numbered, with `>` at its line. */
export function codeFrame(finding: Finding, excerpts?: Excerpt[]): string[] {
  const { first_line = 1, lines = [] } = excerptOf(finding, excerpts) ?? {};
  const digits = String(first_line + lines.length - 1).length;
  return lines.map((text, index) => {
    const number = first_line + index;
    const code = spellControls(text).replaceAll('\t', '  ');
    return `${number === finding.line ? '>' : ' '} ${String(number).padStart(digits)} | ${code}`.trimEnd();
  });
}

/** What every format says about a finding, in order. */
export function detailsOf({ source, trigger, spec = '', caused_by = '', repro = '', fix = '' }: Finding): Detail[] {
  const isOutput = source === 'check' || source === 'gate' || trigger.trim().includes('\n');
  return [
    { label: isOutput ? 'Evidence' : 'Trigger', text: trigger, isLiteral: isOutput },
    { label: 'Specification', text: source === 'check' ? '' : spec, isLiteral: false },
    { label: 'Caused by', text: caused_by, isLiteral: true },
    { label: 'Reproduce', text: repro, isLiteral: true },
    { label: 'Suggested fix', text: fix, isLiteral: false },
  ].filter(({ text }) => text.trim() !== '');
}

export function describeOrigin(finding: Finding): string {
  const { source, reproduction, pre_existing, recurred, accepted, disputed } = finding;
  return [
    ORIGINS[isAssertion(finding) ? 'review' : source],
    // What the controller found itself needs no reproducing.
    !(isFromCommands(finding) && basisOf(finding) === 'reproduced') && BASES[basisOf(finding)],
    reproduction && describeReproduction(reproduction),
    disputed && !finding.closed_by && 'A fixer could not close it, so a person decides',
    pre_existing && 'It is classed as pre-existing, so it does not block',
    recurred && 'It came back after it had been closed',
    accepted && 'A person accepted it',
  ]
    .flatMap((part) => (part ? [sentence(part)] : []))
    .join(' ');
}

function describeReproduction({ candidate, base }: NonNullable<Finding['reproduction']>): string | false {
  if (candidate === 'blocked') return 'Not reproduced: the controller could not run the command';
  if (candidate === 'pass') return 'Not reproduced: the command passed when the controller ran it';
  return base === 'fail' && 'Its command is red on the base too';
}

/** What closed a Failed finding, as a clause. */
export function describeClosure({ closed_by: closure, source }: Finding): string {
  if (!closure) return 'not raised again, and nothing was run to show that it is gone';
  const { by, evidence } = closure;
  if (by === 'person') return `closed by a person. ${evidence}`;
  if (by === 'recheck') return `closed by a recheck, in which a model judged it gone: ${evidence}`;
  if (source === 'guard' || source === 'person') return `closed by the controller, as ${evidence} no longer finds it`;
  return 'closed by its command, which the controller ran again and saw green';
}

/** Why a finding is no longer listed as open, as a clause. */
export function describePast({ finding, goneIn }: PastFinding): string {
  const when = goneIn ? `in iteration ${goneIn}, ` : '';
  return (
    when + (finding.failed ? describeClosure(finding) : 'not raised again; nobody checked it, so it may still hold')
  );
}
