import type { Problem } from '../problems.ts';
import type { Ledger } from '../types.ts';

export function* ledgerProblems({ findings }: Ledger): Iterable<Problem> {
  const seen = new Set<string>();
  for (const [index, { slug, spec, task, first_seen, last_seen }] of findings.entries()) {
    const key = JSON.stringify([spec, task?.branch, slug]);
    if (seen.has(key))
      yield { path: `$.findings[${index}].slug`, message: `must be unique within its spec, but "${slug}" repeats` };
    seen.add(key);
    if (Date.parse(last_seen) < Date.parse(first_seen)) {
      yield { path: `$.findings[${index}].last_seen`, message: 'must not be before first_seen' };
    }
  }
}
