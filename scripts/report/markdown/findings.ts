import { basisOf } from '../../findings/finding.ts';
import type { Finding } from '../../schema/types.ts';
import { describeOrigin, describePast, detailsOf, placeOf, titleOf } from '../finding-text.ts';
import type { PastFinding } from '../standing.ts';
import { type Blocks, code, type Inline, list, paragraph, strong, verbatim } from './blocks.ts';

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

/** Each finding that is no longer open, with what it rested on and what closed it. */
export function listPast(findings: PastFinding[]): Blocks {
  return [
    list(
      findings.map((past) => {
        const { finding } = past;
        const command = finding.closed_by?.by === 'command' ? finding.repro : undefined;
        return [
          paragraph(
            strong(finding.failed ? 'Pass' : 'Unchecked'),
            ' · ',
            ...nameFinding(finding),
            ` · ${basisOf(finding)} · ${describePast(past)}`,
          ),
          list([verbatim('Command', command ?? '')]),
        ];
      }),
    ),
  ];
}

export function nameFinding(finding: Pick<Finding, 'title' | 'file'> & Partial<Finding>): Inline[] {
  const place = placeOf(finding);
  return place ? [`${titleOf(finding)} (`, code(place), ')'] : [titleOf(finding)];
}

function describeFinding(finding: Finding): Blocks[] {
  const { failed, accepted, slug } = finding;
  return [
    ...detailsOf(finding).map(({ label, text, isLiteral }) =>
      isLiteral ? verbatim(label, text) : [paragraph(`${label}: ${text}`)],
    ),
    [paragraph(describeOrigin(finding))],
    [
      !failed &&
        !accepted &&
        paragraph('Disposition: accept it (', code(`veriloop accept ${slug}`), '), open an issue, or tidy it now.'),
    ],
  ];
}
