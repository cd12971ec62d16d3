import type { Iteration, Probe } from '../schema/types.ts';
import { countOf } from '../wording.ts';
import { type Blocks, list, paragraph, strong, verbatim } from './markdown.ts';
import { showOutput } from './output.ts';
import { RESULT_WORDS } from './wording.ts';

type Gate = NonNullable<Iteration['gate']>;

export const GATE_WORDS: Record<Gate['gate'], string> = { hold: 'held', fail: 'failed', blocked: 'was blocked' };

export const STRENGTHS: Record<NonNullable<Probe['strength']>, string> = {
  discriminating: 'fails on the base',
  smoke: 'fails without the changed files',
  vacuous: 'passes without the change too, so it does not count',
};

/** One sentence on a gate's result and on who ran its probes. */
export function tallyGate({ gate, probes }: Gate): string {
  const replayed = probes.filter(({ by }) => by === 'controller').length;
  const judged = probes.length - replayed;
  const tallies = [
    replayed > 0 && `${countOf(replayed, 'probe')} run by the controller`,
    judged > 0 && `${countOf(judged, 'probe')} judged by a model`,
  ].filter(Boolean);
  return `The gate ${GATE_WORDS[gate]}: ${tallies.join(', ') || 'no probes'}.`;
}

export function listProbes(probes: Probe[]): Blocks {
  return [
    list(
      probes.map((probe) => [
        paragraph(
          strong(RESULT_WORDS[probe.result]),
          ` · ${probe.category} probe`,
          probe.strength && `, which ${STRENGTHS[probe.strength]}`,
          isDisputed(probe) && `. The gate had claimed "${probe.claimed}".`,
        ),
        list([
          verbatim(probe.by === 'controller' ? 'Run by the controller' : 'Judged by a model', probe.check),
          showOutput(probe.result, probe.evidence),
        ]),
      ]),
    ),
  ];
}

/** Whether the controller's replay contradicted the gate. */
export function isDisputed({ claimed, result }: Probe): boolean {
  return claimed !== undefined && claimed !== result;
}
