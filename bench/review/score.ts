import type { Twin } from './cases.ts';
import type { Block } from './trial.ts';

/** Every blocking finding on one twin of one case, from both arms. */
export interface Result {
  case: string;
  twin: Twin;
  /** `planted` is the label: whether the finding identifies the planted fault. A faulty twin's findings all need one. */
  blocks: (Omit<Block, 'trigger'> & { planted?: boolean })[];
}

const Z_95 = 1.96;
const ROWS: Record<string, (by: string) => boolean> = {
  '(a) A plain prompt': (by) => by === 'plain',
  '(b) The `veriloop` skill': (by) => by === 'review',
  '(c) Review and gate': (by) => by !== 'plain',
};

export function scoreTable(results: Result[]): string {
  const faulty = results.filter(({ twin }) => twin === 'faulty');
  const correct = results.filter(({ twin }) => twin === 'correct');
  const unlabelled = faulty.find(({ blocks }) => blocks.some(({ planted }) => planted === undefined));
  if (unlabelled) throw new Error(`A finding on ${unlabelled.case} has no "planted" label.`);
  const rows = Object.entries(ROWS).map(([name, counts]) => {
    const caught = faulty.filter(({ blocks }) => blocks.some(({ by, planted }) => counts(by) && planted));
    const blocked = correct.filter(({ blocks }) => blocks.some(({ by }) => counts(by)));
    return `| ${name} | ${share(caught.length, faulty.length)} | ${share(blocked.length, correct.length)} |`;
  });
  return ['| | Faults caught | Correct changes blocked |', '|---|---|---|', ...rows].join('\n');
}

/** A count with its Wilson score interval. */
export function share(count: number, total: number): string {
  const centre = count + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((count * (total - count)) / total + Z_95 ** 2 / 4);
  const [low, high] = [centre - spread, centre + spread].map((end) => Math.round((100 * end) / (total + Z_95 ** 2)));
  return `${count} of ${total} (${low}–${high}%)`;
}
