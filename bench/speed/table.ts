/** One figure beside its baseline. */
export interface Row {
  what: string;
  measured: string;
  baseline?: string;
  ratio?: number;
  /** The highest ratio that meets the goal, or the goal in words with whether it is met. */
  target?: number | [string, boolean];
}

export const HEADER = '| What | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|';

export function formatRow({ what, measured, baseline = '', ratio, target }: Row): string {
  const [goal, met] =
    typeof target === 'number' ? [`${target}×`, (ratio ?? Number.NaN) <= target] : (target ?? ['', true]);
  return `| ${what} | ${measured} | ${baseline} | ${ratio ? `${ratio.toFixed(2)}×` : ''} | ${goal}${met ? '' : ', **missed**'} |`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
