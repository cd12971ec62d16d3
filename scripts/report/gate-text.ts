import type { GateResult, Probe } from '../schema/types.ts';
import { countOf } from '../wording.ts';

type Gate = Pick<GateResult, 'gate' | 'probes'>;

export const GATE_WORDS: Record<Gate['gate'], string> = { hold: 'held', fail: 'failed', blocked: 'was blocked' };

export const STRENGTHS: Record<NonNullable<Probe['strength']>, string> = {
  discriminating: 'fails on the base',
  smoke: 'fails when the change is broken',
  vacuous: 'passes even when the change is broken, so it does not count',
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

/** Whether the controller's replay contradicted the gate. */
export function isDisputed({ claimed, result }: Probe): boolean {
  return claimed !== undefined && claimed !== result;
}
