import type { Attempt } from './tasks.ts';

/** While an attempt is unfinished, only the verdicts of its stages know what has gone wrong. */
export function attemptSoFar({ reason, findings, verdicts }: Attempt): Pick<Attempt, 'reason' | 'findings'> {
  if (reason !== 'unfinished') return { reason, findings };
  const { commands, review } = verdicts;
  return { reason: commands?.reason ?? review?.reason ?? reason, findings: commands?.findings ?? [] };
}
