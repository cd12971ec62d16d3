import { countOf } from '../wording.ts';
import { tallyCriteria } from './criteria.ts';
import { tallyGate } from './gate.ts';
import { type Blocks, code, list, paragraph, strong, verbatim } from './markdown.ts';
import type { Standing } from './standing.ts';
import type { View } from './view.ts';
import { sentence } from './wording.ts';

/** The top of a report, which is all that most readers need: what happened and what is asked of them. */
export function describeOutcome(view: View): Blocks {
  const { headline, reason, summary, next, standing, archivalFailures = [] } = view;
  const decision = findDecision(view);
  const findings = tallyFindings(standing);
  return [
    paragraph(strong(headline), ...(reason ? [' (', code(reason), ')'] : []), `. ${sentence(summary)}`),
    decision === '' ? null : paragraph(strong('Decision needed:'), ` ${sentence(decision)}`),
    ...verbatim('Next', next ?? ''),
    list([
      ...tallyEvidence(view),
      [findings !== '' && paragraph(`Findings: ${findings}.`)],
      ...archivalFailures.map((failure) => [paragraph(strong('Archival failure:'), ` ${sentence(failure)}`)]),
    ]),
  ];
}

/** What the outcome rests on, a list item each. */
export function tallyEvidence({ criteria, iterations, reducedIndependence }: View): Blocks[] {
  const gate = iterations.at(-1)?.gate;
  return [
    [paragraph(tallyCriteria(criteria))],
    [gate && paragraph(tallyGate(gate))],
    [reducedIndependence ? paragraph(strong('Reduced independence:'), ` ${reducedIndependence}`) : null],
  ];
}

/** What a person has to decide, if anything. A pass can still leave them something to do. */
export function findDecision({ decision, outcome, criteria, standing: { warnings } }: View): string {
  if (decision !== null || outcome !== 'passed') return decision ?? '';
  const deferred = criteria.filter(({ result }) => result === 'deferred').map(({ criterion }) => criterion);
  return [
    warnings.length > 0 && `Choose what to do about ${countOf(warnings.length, 'warning')}, listed below.`,
    deferred.length > 0 && `Check ${deferred.join(', ')} by hand.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function tallyFindings({ failed, warnings, accepted, resolved }: Standing): string {
  const fixed = resolved.filter(({ finding }) => finding.failed).length;
  const tallies = [
    failed.length > 0 && `${failed.length} still blocking`,
    warnings.length > 0 && countOf(warnings.length, 'warning'),
    accepted.length > 0 && `${accepted.length} accepted`,
    fixed > 0 && `${fixed} resolved`,
    resolved.length > fixed && `${countOf(resolved.length - fixed, 'earlier warning')} not repeated`,
  ].filter(Boolean);
  return tallies.join(', ');
}
