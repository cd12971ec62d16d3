import { basisOf } from '../../findings/finding.ts';
import type { ApprovalRequest, Finding, Iteration } from '../../schema/types.ts';
import { describeOrigin, describePast, detailsOf, placeOf, titleOf } from '../finding-text.ts';
import type { View } from '../view.ts';
import { DECISIONS, sentence } from '../wording.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, card, facts, literal, prose, row, type Tone } from './parts.ts';

const DECISION_TONES: Record<ApprovalRequest['decision'], Tone> = { open: 'warn', approved: 'good', rejected: 'bad' };

/** Every finding of the run: what blocks, then the warnings, then what went away. */
export function showFindings({ standing, iterations }: View): Markup | null {
  const { failed, warnings, accepted, closed, unchecked } = standing;
  return card([
    ...[...failed, ...warnings, ...accepted].map((finding) => showFinding(finding, iterations)),
    ...[...closed, ...unchecked].map((past) => showFinding(past.finding, iterations, describePast(past))),
  ]);
}

export function showApprovalRequests({ matters }: View): Markup | null {
  return card(
    matters.map(({ decision, title, file, reason, evidence, diff }) =>
      row({
        tone: DECISION_TONES[decision],
        title: prose(title),
        subtitle: file,
        badges: badge(DECISION_TONES[decision], DECISIONS[decision]),
        body: facts([
          ['Reason', reason],
          ['Evidence', literal(evidence)],
          ['Diff', literal(diff)],
        ]),
        isOpen: decision === 'open',
      }),
    ),
  );
}

export function statusOf({ failed, accepted }: Finding): [Tone, string] {
  if (failed) return ['bad', 'Failed'];
  return accepted ? ['quiet', 'Accepted'] : ['warn', 'Warning'];
}

function showFinding(finding: Finding, iterations: Iteration[], whyGone?: string): Markup {
  const gone: [Tone, string] = finding.failed ? ['good', 'Resolved'] : ['quiet', 'Unchecked'];
  const [tone, status] = whyGone ? gone : statusOf(finding);
  const details = detailsOf(finding).map(({ label, text, isLiteral }): [string, Content] => [
    label,
    isLiteral ? literal(text) : prose(text),
  ]);
  return row({
    id: `finding-${finding.slug}`,
    tone,
    title: prose(titleOf(finding)),
    subtitle: [finding.severity, finding.source, basisOf(finding), placeOf(finding)].filter(Boolean).join(' · '),
    badges: badge(tone, status),
    body: facts([
      ...details,
      ['Source', describeOrigin(finding)],
      ['Iterations', iterations.length > 1 && track(finding, iterations)],
      [status, whyGone && prose(sentence(whyGone.replace(/^./, (first) => first.toUpperCase())))],
      ['To accept it', status === 'Warning' && literal(`veriloop accept ${finding.slug}`)],
    ]),
    isOpen: status === 'Failed',
  });
}

/** How one finding stood in each iteration. */
function track({ slug }: Finding, iterations: Iteration[]): Markup {
  const steps = iterations.map(({ iteration, findings, closed, verdict }) => {
    if (closed?.some((finding) => finding.slug === slug)) return badge('good', `${iteration}: closed`);
    const sighted = findings.find((finding) => finding.slug === slug);
    const unseen = verdict === 'void' || verdict === 'unfinished' ? verdict : 'not raised';
    const [tone, status]: [Tone, string] = sighted ? statusOf(sighted) : ['quiet', unseen];
    return badge(tone, `${iteration}: ${status}`);
  });
  return html`<span class="badges">${steps}</span>`;
}
