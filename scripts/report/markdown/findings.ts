import type { Finding } from '../../schema/types.ts';
import { describeOrigin, describeResolution, detailsOf, placeOf, titleOf } from '../finding-text.ts';
import type { ResolvedFinding } from '../standing.ts';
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

/** One line for each finding that went away, saying whose word that rests on. */
export function listResolved(resolved: ResolvedFinding[]): Blocks {
  return [
    list(
      resolved.map(({ finding, goneIn }) => [
        paragraph(
          strong(finding.failed ? 'Pass' : 'Not repeated'),
          ' · ',
          ...nameFinding(finding),
          ` · ${describeResolution(finding, goneIn)}`,
        ),
      ]),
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
