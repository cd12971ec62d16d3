import type { GateResult, Probe } from '../schema/types.ts';
import { countOf } from '../wording.ts';
import { JUDGED_PASS } from './wording.ts';

type Gate = Pick<GateResult, 'gate' | 'probes'>;

export const GATE_WORDS: Record<Gate['gate'], string> = { hold: 'held', fail: 'failed', blocked: 'was blocked' };

export const STRENGTHS: Record<NonNullable<Probe['strength']>, string> = {
  discriminating: 'fails on the base',
  smoke: 'fails when the change is broken',
  vacuous: 'passes even when the change is broken, so it does not count',
};

/** One sentence on a gate's result and on who ran its probes. */
export function tallyGate({ gate, probes }: Gate): string {
  return `The gate ${GATE_WORDS[gate]}: ${tallyProbes(probes)}.`;
}

export function tallyProbes(probes: Probe[]): string {
  const { replayed, judged, vacuous } = countProbes(probes);
  const tallies = [
    replayed > 0 && `${countOf(replayed, 'probe')} run by the controller`,
    judged > 0 && `${countOf(judged, 'probe')} judged by a model`,
    vacuous > 0 && `${countOf(vacuous, 'probe')} not counted`,
  ].filter(Boolean);
  return tallies.join(', ') || 'no probes';
}

/** Each probe is in one of the three. */
export function countProbes(probes: Probe[]): Record<'replayed' | 'judged' | 'vacuous', number> {
  const vacuous = probes.filter(({ strength }) => strength === 'vacuous').length;
  const judged = probes.filter(({ by }) => by !== 'controller').length;
  return { replayed: probes.length - vacuous - judged, judged, vacuous };
}

/** Why a passing probe establishes nothing, as the word for its result. */
export function weaknessOfProbe({ result, by, strength }: Probe): string | false {
  if (strength === 'vacuous') return 'Does not count';
  return result === 'pass' && by !== 'controller' && JUDGED_PASS;
}

/** What it tested. Where the gate did not say, its number tells it from the others. */
export function nameProbe({ purpose, category }: Probe, index: number): string {
  return `Probe ${index + 1}, ${category}${purpose ? `: ${purpose}` : ''}`;
}

/** Whether the controller's replay contradicted the gate. */
export function isDisputed({ claimed, result }: Probe): boolean {
  return claimed !== undefined && claimed !== result;
}
