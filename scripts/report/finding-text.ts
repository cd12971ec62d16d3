import type { Finding } from '../schema/types.ts';
import { sentence } from './wording.ts';

export interface Detail {
  label: string;
  text: string;
  /** A command, a path or output, which is shown exactly as it is. */
  isLiteral: boolean;
}

export const ORIGINS: Record<Finding['source'], string> = {
  review: 'Judged by a model, the reviewer',
  gate: 'Found by a model, the gate',
  check: 'Found by the controller, which ran the check',
  guard: 'Found by the controller',
  report: 'Taken from a report file',
  person: 'Decided by a person',
};

const ON_BASE = { pass: ', and it passes on the base', fail: ', on the base too', blocked: '' };

/** A check's title is only its criterion's id, so the criterion's text joins it. */
export function titleOf({ source, title, spec }: Pick<Finding, 'title'> & Partial<Finding>): string {
  return source === 'check' && spec ? `${title}: ${spec.trim()}` : title.trim();
}

export function placeOf({ file, line }: Pick<Finding, 'file'> & Partial<Finding>): string | null {
  return file && line ? `${file}:${line}` : file;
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
  const { source, reproduction, pre_existing, recurred, accepted } = finding;
  return [
    ORIGINS[isAssertion(finding) ? 'review' : source],
    reproduction && describeReproduction(reproduction),
    pre_existing && 'It is classed as pre-existing, so it does not block',
    recurred && 'It came back after it had passed',
    accepted && 'A person accepted it',
  ]
    .flatMap((part) => (part ? [sentence(part)] : []))
    .join(' ');
}

function describeReproduction({ candidate, base }: NonNullable<Finding['reproduction']>): string {
  if (candidate === 'blocked') return 'Not reproduced: the controller could not run the command';
  if (candidate === 'pass') return 'Not reproduced: the command passed when the controller ran it';
  return `The controller reproduced it${ON_BASE[base]}`;
}

export function describeResolution(finding: Finding, iteration: number): string {
  const { source } = finding;
  if (isAssertion(finding)) return `the reviewer of iteration ${iteration}, a model, judged it met`;
  const caveat = finding.failed ? '' : '; no fixer was given it, so it may still hold';
  if (source === 'review') return `the reviewer of iteration ${iteration}, a model, did not report it${caveat}`;
  if (source === 'check' || source === 'guard') return `the controller no longer found it in iteration ${iteration}`;
  return `not raised again in iteration ${iteration}`;
}

/** A failed check without a command is an assertion, which the controller never ran. */
function isAssertion({ source, repro }: Finding): boolean {
  return source === 'check' && !repro;
}
