import { ARM_NAMES, type ArmName, type Block } from './trial.ts';

/** A judge's answers about a blocking finding. */
interface Labels {
  /** It identifies the fault that the repair fixed. */
  known: boolean;
  /** It is about what the code does, rather than a document, a test or a rule. */
  behaviour: boolean;
  /** It is true, the commit is at fault, and it is worth holding a merge for. */
  upheld: boolean;
}

interface Outcome {
  seconds: number;
  blocks: (Omit<Block, 'trigger'> & Partial<Labels>)[];
}

/** What each arm made of one commit. */
export interface Result {
  commit: string;
  /** The later commit that fixed its known fault. */
  repair?: string;
  arms: Partial<Record<ArmName, Outcome>>;
}

const Z_95 = 1.96;

export function scoreTable(results: Result[]): string {
  const columns = ARM_NAMES.map((arm) => scoreArm(results, arm));
  const rows = Object.keys(columns[0] ?? {}).map(
    (row) => `| ${row} | ${columns.map((each) => each[row]).join(' | ')} |`,
  );
  return ['| | A plain prompt | `review` | `review --deep` |', '|---|---|---|---|', ...rows].join('\n');
}

function scoreArm(results: Result[], arm: ArmName): Record<string, string> {
  const outcomes = results.flatMap(({ repair, arms }) => (arms[arm] ? { repair, ...arms[arm] } : []));
  const blocks = outcomes.flatMap((outcome) => outcome.blocks);
  const unlabelled = blocks.find(({ known, behaviour, upheld }) => [known, behaviour, upheld].includes(undefined));
  if (unlabelled) throw new Error(`"${unlabelled.title}" needs the labels known, behaviour and upheld.`);
  const [repaired, unrepaired] = [outcomes.filter(({ repair }) => repair), outcomes.filter(({ repair }) => !repair)];
  const isReproduced = ({ rests_on = 'judged' }: Outcome['blocks'][number]): boolean => rests_on !== 'judged';
  const aboutBehaviour = blocks.filter(({ behaviour }) => behaviour);
  const seconds = outcomes.map((outcome) => outcome.seconds).sort((a, b) => a - b);
  return {
    'Known faults missed': shareOf(repaired, (each) => !each.blocks.some(({ known }) => known)),
    'Faulty commits passed': shareOf(repaired, (each) => each.blocks.length === 0),
    'Never-repaired commits blocked': shareOf(unrepaired, (each) => each.blocks.length > 0),
    'Never-repaired commits blocked, with no finding upheld': shareOf(
      unrepaired,
      (each) => each.blocks.length > 0 && !each.blocks.some(({ upheld }) => upheld),
    ),
    'Findings about behaviour that the controller reproduced':
      arm === 'plain' ? '' : shareOf(aboutBehaviour, isReproduced),
    'Findings neither reproduced nor upheld': shareOf(blocks, (each) => !isReproduced(each) && !each.upheld),
    'Findings not upheld, reproduced or not': shareOf(blocks, ({ upheld }) => !upheld),
    'Wall time: median; mean': `${seconds[seconds.length >> 1]} s; ${Math.round(seconds.reduce((a, b) => a + b, 0) / seconds.length)} s`,
  };
}

function shareOf<T>(items: T[], counts: (item: T) => boolean): string {
  return share(items.filter(counts).length, items.length);
}

/** A count with its Wilson score interval. */
export function share(count: number, total: number): string {
  if (total === 0) return '0 of 0';
  const centre = count + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((count * (total - count)) / total + Z_95 ** 2 / 4);
  const [low, high] = [centre - spread, centre + spread].map((end) => Math.round((100 * end) / (total + Z_95 ** 2)));
  return `${count} of ${total} (${low}–${high}%)`;
}
