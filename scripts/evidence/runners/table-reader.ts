import { RUNNERS, type Runner, type Seen } from './table.ts';
import { addTo, countTest, emptyTally, STATUSES, type Tally, type TestStatus } from './tally.ts';

interface RunnerReader {
  /** Gives whether the line was a summary. */
  read(line: string): boolean;
  /** Tells it that the lines so far were another runner's. */
  disown(): void;
  end(): Tally | null;
}

const patternsOf = ({ banner, tests, summaries }: Runner): RegExp[] => [
  ...(banner ? [banner] : []),
  ...Object.values(tests),
  ...summaries.map(([pattern]) => pattern),
];
/** Without the outer anchor, each pattern would be tried at every position of the line. */
const anyOf = (patterns: RegExp[]): RegExp => new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`);
/** Between a test's name and its result. A search finds it several times sooner than the patterns that need it fail. */
const DOTS = ' ... ';
const needsDots = ({ source }: RegExp): boolean => source.includes(DOTS.replaceAll('.', '\\.'));
/** Most lines are no runner's, and one match says so. */
const ANY_WITHOUT_DOTS = anyOf(RUNNERS.flatMap(patternsOf).filter((pattern) => !needsDots(pattern)));
const LINES = new Map(RUNNERS.map((runner) => [runner, anyOf(patternsOf(runner))]));

/** Reads the output of every runner in the table. Only a summary makes tests count, so a run that was cut short passed none. */
export function tableReader(): { read(line: string): void; end(): Tally[] } {
  const readers = [...LINES].map(([runner, lines]) => ({ lines, ...runnerReader(runner) }));
  return {
    read(line) {
      if (!line.includes(DOTS) && !ANY_WITHOUT_DOTS.test(line)) return;
      let isSummary = false;
      for (const { lines, read } of readers) if (lines.test(line) && read(line)) isSummary = true;
      if (isSummary) for (const { disown } of readers) disown();
    },
    end: () => readers.flatMap(({ end }) => end() ?? []),
  };
}

function runnerReader(runner: Runner): RunnerReader {
  const total = emptyTally(runner.name);
  const startRun = (): Tally & Seen => ({ ...emptyTally(runner.name), hollow: 0, hasBanner: false });
  let seen = startRun();
  let isRecognised = false;
  let lastIndent = 0;

  const readTest = (line: string): void => {
    for (const status of STATUSES) {
      const match = runner.tests[status]?.exec(line);
      if (!match) continue;
      countLine(line, status, match[1] ?? '');
      return;
    }
  };
  const countLine = (line: string, status: TestStatus, name: string): void => {
    const indent = line.search(/\S/);
    const isGroup = runner.closesGroups && indent < lastIndent;
    lastIndent = indent;
    if (isGroup) return;
    if (indent > 0 || !runner.wholeFile?.test(name)) countTest(seen, status, name);
    else if (status !== 'skipped') seen[status === 'passed' ? 'hollow' : 'broken']++;
  };

  return {
    read(line) {
      if (runner.banner?.test(line)) isRecognised = seen.hasBanner = true;
      const summary = runner.summaries.find(([pattern]) => pattern.test(line));
      if (!summary) {
        readTest(line);
        return false;
      }
      const [pattern, count] = summary;
      if (runner.isRoughWithoutBanner && !seen.hasBanner) total.isRough = true;
      addTo(total, count(pattern.exec(line)?.[1] ?? '', seen), seen.names);
      isRecognised ||= !runner.needsBanner;
      [seen, lastIndent] = [startRun(), 0];
      return true;
    },
    disown() {
      if (runner.countsSharedLines) seen = startRun();
    },
    end() {
      if (!isRecognised) return null;
      // One test can fail many times over, in its subtests, and each failure was taken off those that passed.
      const failed = Math.max(0, total.failed + Math.min(0, total.passed));
      return { ...total, passed: Math.max(0, total.passed), failed, broken: Math.max(0, total.broken) };
    },
  };
}
