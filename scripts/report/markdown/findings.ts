import { basisOf } from '../../findings/finding.ts';
import type { Excerpt, Finding } from '../../schema/types.ts';
import { codeFrame, describeOrigin, describePast, detailsOf, excerptOf, placeOf, titleOf } from '../finding-text.ts';
import type { PastFinding } from '../standing.ts';
import { JUDGED_PASS } from '../wording.ts';
import { type Blocks, code, codeBlock, type Inline, list, paragraph, strong, verbatim } from './blocks.ts';

/** Each finding in full. A warning that nobody has accepted also shows what can be done about it. */
export function listFindings(findings: Finding[], excerpts?: Excerpt[]): Blocks {
  return [
    list(
      findings.map((finding) => [
        paragraph(strong(finding.severity), ' · ', ...nameFinding(finding)),
        showCode(finding, excerpts),
        list(describeFinding(finding)),
      ]),
    ),
  ];
}

/** Each finding that is no longer open, with what it rested on and what closed it. */
export function listPast(findings: PastFinding[], excerpts?: Excerpt[]): Blocks {
  return [
    list(
      findings.map((past) => {
        const { finding } = past;
        const command = finding.closed_by?.by === 'command' ? finding.repro : undefined;
        const fix = excerptOf(finding, excerpts)?.fix;
        const closed = finding.closed_by?.by === 'recheck' ? JUDGED_PASS : 'Pass';
        return [
          paragraph(
            strong(finding.failed ? closed : 'Unchecked'),
            ' · ',
            ...nameFinding(finding),
            ` · ${basisOf(finding)} · ${describePast(past)}`,
          ),
          showCode(finding, excerpts),
          list([verbatim('Command', command ?? ''), fix ? [paragraph('The fix:'), codeBlock(fix, 'diff')] : []]),
        ];
      }),
    ),
  ];
}

export function nameFinding(finding: Pick<Finding, 'title' | 'file'> & Partial<Finding>): Inline[] {
  const place = placeOf(finding);
  return place ? [`${titleOf(finding)} (`, code(place), ')'] : [titleOf(finding)];
}

function showCode(finding: Finding, excerpts?: Excerpt[]): Blocks[number] {
  const lines = codeFrame(finding, excerpts);
  return lines.length > 0 && codeBlock(lines.join('\n'));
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
