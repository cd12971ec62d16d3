import type { Runner, Seen } from './table.ts';
import { addTo, countTest, emptyTally, type Reader, STATUSES, type Tally } from './tally.ts';

/** Reads one runner's output. Only a summary makes tests count, so a run that was cut short passed none. */
export function tableReader(runner: Runner): Reader {
  const total = emptyTally(runner.name);
  const startRun = (): Tally & Seen => ({ ...emptyTally(runner.name), hollow: 0, hasBanner: false });
  let seen = startRun();
  let isRecognised = false;
  let lastIndent = 0;

  const readTest = (line: string): void => {
    const status = STATUSES.find((each) => runner.tests[each]?.test(line));
    if (!status) return;
    const name = runner.tests[status]?.exec(line)?.[1] ?? '';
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
      if (!summary) return readTest(line);
      const [pattern, count] = summary;
      if (runner.isRoughWithoutBanner && !seen.hasBanner) total.isRough = true;
      addTo(total, count(pattern.exec(line)?.[1] ?? '', seen), seen.names);
      [isRecognised, seen, lastIndent] = [true, startRun(), 0];
    },
    end() {
      if (!isRecognised) return null;
      // One test can fail many times over, in its subtests, and each failure was taken off those that passed.
      const failed = Math.max(0, total.failed + Math.min(0, total.passed));
      return { ...total, passed: Math.max(0, total.passed), failed, broken: Math.max(0, total.broken) };
    },
  };
}
