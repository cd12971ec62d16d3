export type TestStatus = 'passed' | 'failed' | 'skipped';

export interface Counts extends Record<TestStatus, number> {
  /** Files that failed as a whole, which says nothing of how many tests they hold. */
  broken: number;
}

/** What a command's output says of its tests. */
export interface Tally extends Counts {
  runner: string;
  /** The runner was started, and printed nothing that could be read. */
  isCutShort?: boolean;
  /** The counts are of packages, and are not shown as those of tests. */
  isRough?: boolean;
  /** As many as were printed and fit in memory. */
  names: Record<TestStatus, string[]>;
}

/** Follows one format through an output. It gives null if it never saw that format. */
export interface Reader {
  read(line: string): void;
  end(): Tally | null;
}

export const STATUSES: TestStatus[] = ['skipped', 'passed', 'failed'];

export const MAX_NAMES = 20_000;

export function emptyTally(runner: string): Tally {
  return { runner, passed: 0, failed: 0, skipped: 0, broken: 0, names: { passed: [], failed: [], skipped: [] } };
}

export function countTest(tally: Tally, status: TestStatus, name: string): void {
  tally[status]++;
  // A slice would keep alive the whole chunk that it was cut from.
  if (tally.names[status].length < MAX_NAMES) tally.names[status].push(Buffer.from(name).toString());
}

export function addTo(total: Tally, counts: Partial<Counts>, names?: Tally['names']): void {
  for (const key of [...STATUSES, 'broken'] as const) total[key] += counts[key] ?? 0;
  for (const status of STATUSES) {
    const room = MAX_NAMES - total.names[status].length;
    total.names[status].push(...(names?.[status].slice(0, room) ?? []));
  }
}
