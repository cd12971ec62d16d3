import { tallyCriteria } from '../criteria-text.ts';
import { tallyGate } from '../gate-text.ts';
import { findDecision, tallyFindings } from '../outcome-text.ts';
import type { View } from '../view.ts';
import { sentence } from '../wording.ts';
import { type Blocks, code, list, paragraph, strong, verbatim } from './blocks.ts';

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
export function tallyEvidence({ criteria, gate, reducedIndependence }: View): Blocks[] {
  return [
    [paragraph(tallyCriteria(criteria))],
    [gate && paragraph(tallyGate(gate))],
    [reducedIndependence ? paragraph(strong('Reduced independence:'), ` ${reducedIndependence}`) : null],
  ];
}
