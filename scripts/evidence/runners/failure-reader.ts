import { DIAGNOSTIC_FORMATS } from './diagnostics.ts';
import { REPORT_FORMATS, TEST_FORMATS } from './failed-tests.ts';
import type { FailureFormat, FailureList } from './failure-format.ts';
import type { Step } from './steps.ts';
import { MAX_NAMES, type Tally } from './tally.ts';

const FORMATS = [...TEST_FORMATS, ...REPORT_FORMATS, ...DIAGNOSTIC_FORMATS];
/** These run programs that the command does not show. */
const RUNS_OTHERS =
  /(?:^|[\s/])(?:concurrently|run-[sp]|npm-run-all|xargs|tox|nox|make|nx|lerna|(?:p?npm|yarn|bun) run)(?: |$)|\.sh\b/;
const SOUNDS_LIKE_A_CHECK = /^(?!(?:rm|rimraf|mkdir|cp|echo|export) )(?:\S+ ){0,2}\S*(?:test|spec|check|lint)/;
/** A missed coverage threshold, or a crash of Node, which any runner's output may hold. */
const FAILS_WITHOUT_NAME =
  /^(?:ERROR: Coverage for |(?:ℹ|#) Error: .*(?:coverage|asynchronous activity)|Node\.js v\d|FATAL ERROR: )/;

export interface FailureReader {
  read(line: string, previous: string): void;
  /** Undefined unless the names explain the whole failure. `reported` are those of the JUnit reports. */
  end(tally: Tally | null, reported?: string[][]): string[] | undefined;
}

/**
 * Names the failures of the last step. A failure of any other step keeps the rest from running, so it gets no names,
 * and nor does the last step where an earlier one could have printed the same.
 */
export function failureReader(steps: Step[]): FailureReader {
  const lists = formatsOfLast(steps).map((format) => {
    const includesWarnings = format.failsOnWarnings?.test(steps.at(-1)?.text ?? '') ?? false;
    return { format, list: emptyList(includesWarnings) };
  });
  return {
    read(line, previous) {
      for (const { format, list } of lists) if (!list.isIncomplete) readLine(format, list, line, previous);
    },
    end(tally, reported = []) {
      for (const { format, list } of lists) if (REPORT_FORMATS.includes(format)) list.names = reported;
      const [failed, ...others] = lists.filter(({ list }) => list.names.length + list.counted > 0);
      if (!failed || others.length > 0 || !isWhole(failed.format, failed.list, tally)) return undefined;
      return failed.list.names.map((parts) => parts.join(' > '));
    },
  };
}

/** Whether a step before the last may have run checks that cannot be told from the last one's. */
export function hidesChecks({ text }: Step): boolean {
  const isKnown =
    DIAGNOSTIC_FORMATS.some((format) => runs(format, text)) || /^(?:prettier|black|jest|vitest) /.test(`${text} `);
  return RUNS_OTHERS.test(text) || (!isKnown && SOUNDS_LIKE_A_CHECK.test(text));
}

function formatsOfLast(steps: Step[]): FailureFormat[] {
  const [earlier, last] = [steps.slice(0, -1), steps.at(-1)];
  if (!last || RUNS_OTHERS.test(last.text.replaceAll('.sh', '')) || earlier.some(hidesChecks)) return [];
  const formats = FORMATS.filter((format) => runs(format, last.text));
  if (formats.some((format) => format.stopsEarly?.(last))) return [];
  return formats.filter((format) => !earlier.some(({ text }) => runs(format, text)));
}

function runs({ program }: FailureFormat, text: string): boolean {
  return new RegExp(`(?:^|[\\s/])(?:${program.source})(?:\\.[cm]?js)?(?: |$)`).test(text);
}

function emptyList(includesWarnings: boolean): FailureList {
  const position = { context: [], section: '', previous: '', depth: 0, failedDepth: 0 };
  return { names: [], counted: 0, groups: 0, isIncomplete: false, includesWarnings, ...position };
}

function readLine(format: FailureFormat, list: FailureList, line: string, previous: string): void {
  const isFull = list.names.length + list.context.length > MAX_NAMES;
  list.isIncomplete = isFull || format.incomplete.test(line) || FAILS_WITHOUT_NAME.test(line);
  const counts = format.count?.exec(line);
  if (counts) {
    const addsSecond = list.includesWarnings || !format.failsOnWarnings;
    list.counted += Number(counts[1] ?? 0) + (addsSecond ? Number(counts[2] ?? 0) : 0);
  }
  for (const entry of format.lines) {
    const match = entry[0].exec(line);
    if (!match) continue;
    list.previous = previous;
    const groups: string[] = [];
    for (let index = 1; index < match.length; index++) groups.push(match[index] ?? '');
    entry[1](list, ...groups);
    return;
  }
}

function isWhole(
  format: FailureFormat,
  { names, counted, groups, isIncomplete }: FailureList,
  tally: Tally | null,
): boolean {
  if (isIncomplete || names.length === 0 || (tally?.broken && !format.namesErrors)) return false;
  if (format.count) return names.length <= counted && counted <= names.length + groups;
  if (DIAGNOSTIC_FORMATS.includes(format) || tally?.runner.includes('go test')) return true;
  // TAP has a plan in place of a count, and the tally names no test of a stream that does not keep to it.
  return tally?.names.failed.length === names.length && tally.failed <= names.length + groups;
}
