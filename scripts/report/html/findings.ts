import { basisOf } from '../../findings/finding.ts';
import type { ApprovalRequest, Finding, Iteration } from '../../schema/types.ts';
import { isRedCheck, readRedCheck } from '../check-output.ts';
import { describeOrigin, describePast, detailsOf, excerptOf, placeOf, titleOf } from '../finding-text.ts';
import type { View } from '../view.ts';
import { DECISIONS, sentence } from '../wording.ts';
import { showExcerpt, showFix } from './code.ts';
import { showCheckOutput } from './evidence.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, card, facts, literal, prose, row, type Tone } from './parts.ts';
import { readPatch } from './patch.ts';

const DECISION_TONES: Record<ApprovalRequest['decision'], Tone> = { open: 'warn', approved: 'good', rejected: 'bad' };

/** Every finding of the run: what blocks, then the warnings, then what went away. */
export function showFindings(view: View): Markup | null {
  const { failed, warnings, accepted, closed, unchecked } = view.standing;
  const changed = new Set<string | null>(readPatch(view.diff ?? '').map(({ path }) => path));
  return card([
    ...[...failed, ...warnings, ...accepted].map((finding) => showFinding(finding, view, changed.has(finding.file))),
    ...[...closed, ...unchecked].map((past) => showFinding(past.finding, view, false, describePast(past))),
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

function showFinding(finding: Finding, { iterations, excerpts }: View, isInDiff: boolean, whyGone?: string): Markup {
  const { slug, severity, source, line, trigger } = finding;
  const [tone, status] = whyGone ? pastStatusOf(finding) : statusOf(finding);
  const details = detailsOf(finding).map(({ label, text, isLiteral }): [string, Content] => {
    if (text === trigger && isRedCheck(finding)) return [label, showCheckOutput(readRedCheck(text))];
    return [label, isLiteral ? literal(text) : prose(text)];
  });
  const [place, excerpt] = [placeOf(finding), excerptOf(finding, excerpts)];
  const caption = isInDiff
    ? html`<a href="#diff-${slug}">${place}<small>Show in the diff</small></a>`
    : [place, whyGone && html`<small>As it was</small>`];
  return row({
    id: `finding-${slug}`,
    tone,
    title: prose(titleOf(finding)),
    subtitle: [`${severity} · ${source} · ${basisOf(finding)}`, place && html`<span class="place"> · ${place}</span>`],
    badges: badge(tone, status),
    body: [
      place && showExcerpt(caption, line, excerpt),
      facts([
        ['Outcome', whyGone && prose(sentence(whyGone.replace(/^./, (first) => first.toUpperCase())))],
        ['The fix', excerpt?.fix && showFix(excerpt.fix)],
        ...details,
        ['Source', describeOrigin(finding)],
        ['Iterations', iterations.length > 1 && track(finding, iterations)],
        ['To accept it', status === 'Warning' && literal(`veriloop accept ${slug}`)],
      ]),
    ],
    isOpen: status === 'Failed',
  });
}

function pastStatusOf({ failed, closed_by }: Finding): [Tone, string] {
  if (!failed) return ['quiet', 'Unchecked'];
  if (closed_by?.by === 'recheck') return ['weak', "Resolved, in a model's judgement"];
  return [closed_by?.by === 'command' ? 'good' : 'weak', 'Resolved'];
}

/** How one finding stood in each iteration. */
function track({ slug }: Finding, iterations: Iteration[]): Markup {
  const steps = iterations.map(({ iteration, findings, closed, verdict }) => {
    const gone = closed?.find((finding) => finding.slug === slug);
    if (gone) return badge(pastStatusOf(gone)[0], `${iteration}: closed`);
    const sighted = findings.find((finding) => finding.slug === slug);
    const unseen = verdict === 'void' || verdict === 'unfinished' ? verdict : 'not raised';
    const [tone, status]: [Tone, string] = sighted ? statusOf(sighted) : ['quiet', unseen];
    return badge(tone, `${iteration}: ${status}`);
  });
  return html`<span class="badges">${steps}</span>`;
}
