import { countOf } from '../wording.ts';
import type { Standing } from './standing.ts';
import type { View } from './view.ts';

/** What a person has to decide, if anything. A pass can still leave them something to do. */
export function findDecision({ decision, outcome, criteria, standing: { warnings } }: View): string {
  if (decision !== null || outcome !== 'passed') return decision ?? '';
  const deferred = criteria.filter(({ result }) => result === 'deferred').map(({ criterion }) => criterion);
  return [
    warnings.length > 0 && `Choose what to do about ${countOf(warnings.length, 'warning')}, listed below.`,
    deferred.length > 0 && `Check ${deferred.join(', ')} by hand.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function tallyFindings({ failed, warnings, accepted, closed, unchecked }: Standing): string {
  const tallies = [
    failed.length > 0 && `${failed.length} still blocking`,
    warnings.length > 0 && countOf(warnings.length, 'warning'),
    accepted.length > 0 && `${accepted.length} accepted`,
    closed.length > 0 && `${closed.length} resolved`,
    unchecked.length > 0 && `${countOf(unchecked.length, 'earlier warning')} unchecked`,
  ].filter(Boolean);
  return tallies.join(', ');
}
