import { countOf } from '../../wording.ts';
import { isJudgedPass } from '../criteria-text.ts';
import { GATE_WORDS, tallyProbes } from '../gate-text.ts';
import { findDecision, tallyFindings } from '../outcome-text.ts';
import type { View } from '../view.ts';
import { formatCost, formatDuration, sentence } from '../wording.ts';
import { type Content, html, type Markup } from './markup.ts';
import { facts, icon, literal, prose, type Tone } from './parts.ts';
import { extentOf } from './timeline.ts';

const OUTCOME_TONES: Record<View['outcome'], Tone> = { passed: 'good', failed: 'bad', undecided: 'warn' };

/** What happened, what is asked of the reader, and the figures behind it. */
export function showOutcome(view: View): Markup {
  const { headline, summary, next, stoppedWorker, reducedIndependence, archivalFailures = [] } = view;
  const tone = OUTCOME_TONES[view.outcome];
  const decision = findDecision(view);
  return html`<section class="card outcome">
    <div class="verdict ${tone}">${icon(tone)}<div>
      <h2>${headline}</h2>
      <p>${prose(sentence(summary))}</p>
      ${facts([
        ['Failing check', stoppedWorker?.failing_check],
        ['Blocker', stoppedWorker?.blocker && prose(stoppedWorker.blocker)],
        ['Decision needed', decision && prose(sentence(decision))],
        ['Next', literal(next ?? '')],
        ['Reduced independence', reducedIndependence],
        ['Archival failure', archivalFailures.map(sentence).join(' ')],
      ])}
    </div></div>
    <div class="figures">${listFigures(view)}</div>
  </section>`;
}

function listFigures({ criteria, standing, iterations, timeline, costMicros }: View): Content {
  const count = (...results: string[]): number => criteria.filter(({ result }) => results.includes(result)).length;
  const judged = criteria.filter(isJudgedPass).length;
  const others = [
    judged > 0 && `${judged} passed in a model's judgement`,
    count('fail') > 0 && `${count('fail')} failed`,
    count('not_run') > 0 && `${count('not_run')} not run`,
    count('deferred') > 0 && `${count('deferred')} left to a person`,
  ];
  const rest = tallyFindings({ ...standing, failed: [] });
  const gate = iterations.at(-1)?.gate;
  const calls = timeline.filter(({ by }) => by === 'agent').length;
  return [
    criteria.length > 0 &&
      figure(
        'Criteria established',
        `${count('pass') - judged} of ${criteria.length}`,
        others.filter(Boolean).join(', ') || 'none open',
      ),
    figure('Blocking findings', standing.failed.length, rest ? `plus ${rest}` : 'no warnings'),
    iterations.length > 0 &&
      figure('Gate', gate ? GATE_WORDS[gate.gate] : 'not reached', gate && tallyProbes(gate.probes)),
    timeline.length > 0 &&
      figure(
        'Time',
        formatDuration(extentOf(timeline).length),
        iterations.length > 0 && countOf(iterations.length, 'iteration'),
      ),
    costMicros !== undefined && figure('Cost', formatCost(costMicros), calls > 0 && countOf(calls, 'agent call')),
  ];
}

function figure(label: string, value: Content, note: Content): Markup {
  return html`<div><small>${label}</small><b>${value}</b><small>${note}</small></div>`;
}
