import type { Iteration } from '../../schema/types.ts';
import { countOf } from '../../wording.ts';
import { nameCriterion, tallyCriteria } from '../criteria-text.ts';
import { GATE_WORDS, nameProbe, tallyGate, tallyProbes, weaknessOfProbe } from '../gate-text.ts';
import type { View } from '../view.ts';
import { RESULT_WORDS, sentence, shortId, VERDICT_WORDS } from '../wording.ts';
import { html, type Markup } from './markup.ts';
import { badge, card, facts, prose, row, type Tone } from './parts.ts';

export function showIterations({ iterations }: View): Markup | null {
  return card(iterations.map(showIteration));
}

/** What the outcome rests on: what was run, what a model judged and what a person approved. */
export function showRecord(view: View): Markup {
  const { spec, criteria, gate, matters, standing, review, base, snapshot, record, notes } = view;
  const approved = [...matters.filter(({ decision }) => decision === 'approved'), ...standing.accepted];
  const code = (text: string | null | undefined) => text && html`<code>${text}</code>`;
  const lines = (texts: (string | false | undefined)[]) =>
    texts.some(Boolean) && texts.map((text) => text && html`<p>${prose(sentence(text))}</p>`);
  const ran = criteria.filter(({ kind, result }) => kind === 'command' && result !== 'not_run');
  const replayed = gate?.probes.filter((probe) => probe.by === 'controller' && !weaknessOfProbe(probe)) ?? [];
  const established = [
    ran.length > 0 && tallyCriteria(ran),
    replayed.length > 0 && `Of the gate: ${tallyProbes(replayed)}`,
  ];
  const judged = [
    ...criteria
      .filter(({ kind, result }) => kind === 'assertion' && result !== 'not_run')
      .map((criterion) => `${RESULT_WORDS[criterion.result]}, ${nameCriterion(criterion)}`),
    ...(gate?.probes ?? []).map(
      (probe, index) => probe.by !== 'controller' && `${RESULT_WORDS[probe.result]}, ${nameProbe(probe, index)}`,
    ),
    review && `${review.by} wrote: ${review.summary}`,
  ];
  return html`<div class="card record">${facts([
    ['Established', lines(established)],
    ['Judged by a model', lines(judged)],
    ['Approved by a person', lines(approved.map(({ title }) => title))],
    ['Specification', code(spec)],
    ['Base', base && [code(shortId(base.ref)), base.commit && [' at ', code(shortId(base.commit))]]],
    ['Last snapshot', snapshot && code(shortId(snapshot.id))],
    ['Full record', code(record)],
    ['Notes', lines(notes)],
  ])}</div>`;
}

function showIteration({ iteration, verdict, failed, warnings, gate, review, snapshot }: Iteration): Markup {
  const isJudged = verdict !== 'void' && verdict !== 'unfinished';
  const toneOf = (isBad: boolean): Tone => (isJudged ? (isBad ? 'bad' : 'good') : 'quiet');
  return row({
    tone: toneOf(failed > 0),
    title: `Iteration ${iteration}`,
    subtitle: `${failed} failed, ${countOf(warnings, 'warning')}`,
    badges: [
      badge(toneOf(verdict === 'fail'), `Checks and review: ${VERDICT_WORDS[verdict]}`),
      gate && badge(toneOf(gate.gate !== 'hold'), `Gate ${GATE_WORDS[gate.gate]}`),
    ],
    body: facts([
      ['Reviewer', review && prose(review.summary)],
      ['Gate', gate && tallyGate(gate)],
      ['Snapshot', html`<code>${shortId(snapshot)}</code>`],
    ]),
    isOpen: false,
  });
}
