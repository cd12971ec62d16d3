import type { Finding } from '../schema/types.ts';
import { type Blocks, code, type Inline, list, paragraph, strong, verbatim } from './markdown.ts';
import type { ResolvedFinding } from './standing.ts';
import { sentence } from './wording.ts';

const ORIGINS: Record<Finding['source'], string> = {
  review: 'Judged by a model, the reviewer',
  gate: 'Found by a model, the gate',
  check: 'Found by the controller, which ran the check',
  guard: 'Found by the controller',
  report: 'Taken from a report file',
  person: 'Decided by a person',
};

const ON_BASE = { pass: ', and it passes on the base', fail: ', on the base too', blocked: '' };

/** Each finding in full. A warning that nobody has accepted also shows what can be done about it. */
export function listFindings(findings: Finding[]): Blocks {
  return [
    list(
      findings.map((finding) => [
        paragraph(strong(finding.severity), ' · ', ...nameFinding(finding)),
        list(describeFinding(finding)),
      ]),
    ),
  ];
}

/** One line for each finding that went away, saying whose word that rests on. */
export function listResolved(resolved: ResolvedFinding[]): Blocks {
  return [
    list(
      resolved.map(({ finding, goneIn }) => [
        paragraph(strong('Pass'), ' · ', ...nameFinding(finding), ` · ${describeResolution(finding, goneIn)}`),
      ]),
    ),
  ];
}

export function nameFinding(finding: Pick<Finding, 'title' | 'file'> & Partial<Finding>): Inline[] {
  const { source, title, spec, file, line } = finding;
  // A check's title is only its criterion's id.
  if (source === 'check' && spec) return [`${title}: ${spec.trim()}`];
  if (!file) return [title.trim()];
  return [`${title.trim()} (`, code(line ? `${file}:${line}` : file), ')'];
}

function describeFinding(finding: Finding): Blocks[] {
  const { source, trigger, spec, caused_by, repro, fix, slug } = finding;
  const isOutput = source === 'check' || source === 'gate' || trigger.trim().includes('\n');
  return [
    isOutput ? verbatim('Evidence', trigger) : labelled('Trigger', trigger),
    source === 'check' ? [] : labelled('Specification', spec),
    [caused_by ? paragraph('Caused by: ', code(caused_by)) : null],
    verbatim('Reproduce', repro ?? ''),
    labelled('Suggested fix', fix),
    [paragraph(describeOrigin(finding))],
    [
      !finding.failed &&
        !finding.accepted &&
        paragraph('Disposition: accept it (', code(`veriloop accept ${slug}`), '), open an issue, or tidy it now.'),
    ],
  ];
}

function labelled(label: string, text = ''): Blocks {
  return text.trim() === '' ? [] : [paragraph(`${label}: ${text}`)];
}

function describeOrigin(finding: Finding): string {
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

function describeResolution(finding: Finding, iteration: number): string {
  const { source } = finding;
  if (isAssertion(finding)) return `the reviewer of iteration ${iteration}, a model, judged it met`;
  if (source === 'review') return `the reviewer of iteration ${iteration}, a model, did not report it`;
  if (source === 'check' || source === 'guard') return `the controller no longer found it in iteration ${iteration}`;
  return `not raised again in iteration ${iteration}`;
}

/** A failed check without a command is an assertion, which the controller never ran. */
function isAssertion({ source, repro }: Finding): boolean {
  return source === 'check' && !repro;
}
