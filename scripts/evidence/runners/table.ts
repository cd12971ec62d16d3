import type { Counts, TestStatus } from './tally.ts';

/** All that is particular to a test runner. The pattern of a line must match from the line's start. */
export interface Runner {
  name: string;
  /** The program that starts it. Once it is started, an output with no summary means an early exit. */
  program?: RegExp;
  /** A line that shows the same. */
  banner?: RegExp;
  /** Whether its other lines are so plain that they count only in an output with its banner. */
  needsBanner?: boolean;
  /** Whether a summary counts the lines of single tests, though other runners print the same lines. */
  countsSharedLines?: boolean;
  /** The line of one test, with its name as the first group. */
  tests: Partial<Record<TestStatus, RegExp>>;
  /** Whether a group of tests gets such a line too, after its indented members. */
  closesGroups?: boolean;
  /** Whether it counts something larger than tests unless its banner shows. */
  isRoughWithoutBanner?: boolean;
  /** A name under which it reports a whole file as if that were a test. */
  wholeFile?: RegExp;
  /** Lines that add to the counts. `seen` is what the lines of single tests said since the last of these. */
  summaries: [RegExp, (text: string, seen: Seen) => Partial<Counts>][];
}

export interface Seen extends Counts {
  /** Files that passed with no test in them. */
  hollow: number;
  hasBanner: boolean;
}

export const NODE_WHOLE_FILE = /^(?=\/|(?:\S*[/._-])?(?:test|spec)s?[/._-]\S*$).*\.[cm]?[jt]sx?$/;

const nothing = (): Partial<Counts> => ({});

export const RUNNERS: Runner[] = [
  {
    name: 'node:test',
    program: /node (?:\S+ )*--test/,
    tests: {
      skipped: /^\s*[﹣✔✖⚠] (.+) \([\d.]+ms\) # /,
      passed: /^\s*✔ (.+) \([\d.]+ms\)$/,
      failed: /^\s*✖ (.+) \([\d.]+ms\)$/,
    },
    closesGroups: true,
    wholeFile: NODE_WHOLE_FILE,
    summaries: [
      [/^ℹ tests \d+$/, (_, { hollow, broken }) => ({ passed: -hollow, failed: -broken, broken })],
      [/^ℹ pass (\d+)$/, (text) => ({ passed: Number(text) })],
      [/^ℹ (?:fail|cancelled) (\d+)$/, (text) => ({ failed: Number(text) })],
      [/^ℹ (?:skipped|todo) (\d+)$/, (text) => ({ skipped: Number(text) })],
      [/^Could not find '.+'$/, nothing],
    ],
  },
  {
    name: 'vitest',
    program: /vitest/,
    banner: /^ RUN {2}v\d/,
    tests: {
      passed: /^ +✓ (?:.* > )?(?!.*\(\d+ tests?\b)(.+?)(?: \d+ms)?$/,
      failed: /^ +× (?:.* > )?(.+?)(?: \d+ms)?$/,
      skipped: /^ +↓ (?:.* > )?(?!.*\(\d+ tests?\b)(.+)$/,
    },
    summaries: [
      [/^ +Tests {2}(\d+ .+ \(\d+\)|no tests)$/, readCounts],
      [/^⎯+ Failed Suites (\d+) ⎯+$/, (text) => ({ broken: Number(text) })],
      [/^No test files found, exiting/, nothing],
    ],
  },
  {
    name: 'jest',
    program: /jest/,
    tests: {
      passed: /^ +✓ (.+?)(?: \([\d.]+ m?s\))?$/,
      failed: /^ +✕ (.+?)(?: \([\d.]+ m?s\))?$/,
      skipped: /^ +(?:○ skipped|✎ todo) (.+)$/,
    },
    summaries: [
      [/^Tests: +((?:\d+ \w+, )*\d+ total)$/, readCounts],
      [/^ {2}● Test suite failed to run$/, () => ({ broken: 1 })],
      [/^No tests found, exiting/, nothing],
    ],
  },
  {
    name: 'mocha',
    program: /mocha/,
    tests: { passed: /^ +[✔✓] (.+?)(?: \(\d+ms\))?$/, failed: /^ +\d+\) (.+)$/, skipped: /^ +- (.+)$/ },
    summaries: [
      [/^ {2}(\d+ passing) \(\d+\w+\)$/, readCounts],
      [/^ {2}(\d+ (?:failing|pending))$/, readCounts],
      [/^Error: No test files found/, nothing],
    ],
  },
  {
    name: 'pytest',
    program: /pytest/,
    banner: /^=+ test session starts =+$/,
    tests: {
      passed: /^\S+\.py::(?:\w+::)*(.+?) (?:PASSED|XPASS)\b/,
      failed: /^\S+\.py::(?:\w+::)*(.+?) (?:FAILED|ERROR)\b/,
      skipped: /^\S+\.py::(?:\w+::)*(.+?) (?:SKIPPED|XFAIL)\b/,
    },
    summaries: [
      [
        /^(?:=+ )?((?:\d+ (?:passed|failed|skipped|deselected|x\w+ed|errors?|warnings?|tests? collected)|no tests (?:ran|collected))\b.*) in [\d.]+s\b/,
        readCounts,
      ],
    ],
  },
  {
    name: 'unittest',
    program: /unittest/,
    tests: {
      passed: /^(\w+) \([\w.]+\) \.\.\. ok$/,
      failed: /^(\w+) \((?!unittest\.loader)[\w.]+\) \.\.\. (?:FAIL|ERROR)$/,
      skipped: /^(\w+) \([\w.]+\) \.\.\. (?:skipped|expected failure)/,
    },
    summaries: [
      [/^Ran (\d+) tests? in [\d.]+s$/, (text) => ({ passed: Number(text) })],
      [/^(?:OK|FAILED|NO TESTS RAN) \(([a-z ]+=\d+.*)\)$/, readUnittestVerdict],
      // It reports what it could not load, and a name that it could not find, as a test that failed.
      [/^ERROR: \S+ \(unittest\.loader\._FailedTest/, () => ({ failed: -1, broken: 1 })],
      [
        /^(?:AttributeError: (?:type object|module) '\S+' has no attribute|ModuleNotFoundError: No module named) '(?:\w+\.)*(?:test_|Test)\w+'$/,
        () => ({ broken: -1 }),
      ],
    ],
  },
  {
    name: 'go test',
    banner: /^=== RUN /,
    tests: { passed: /^\s*--- PASS: (\S+)/, failed: /^\s*--- FAIL: (\S+)/, skipped: /^\s*--- SKIP: (\S+)/ },
    // Without -v it does not list what passed, so a package counts as one test.
    isRoughWithoutBanner: true,
    summaries: [
      [/^(?:ok|\?) +\t\S+\t.*\[no test(?:s to run| files)\]$/, nothing],
      [/^FAIL\t\S+ \[\w+ failed\]$/, () => ({ broken: 1 })],
      [/^ok +\t\S+\t/, (_, seen) => (seen.hasBanner ? seen : { passed: 1 })],
      [/^FAIL\t\S+\t/, (_, seen) => (seen.hasBanner && seen.failed > 0 ? seen : { failed: 1 })],
    ],
  },
  {
    name: 'cargo test',
    program: /cargo test/,
    tests: {
      passed: /^test (?:\w+::)*(.+?)(?: \(line \d+\))? \.\.\. ok$/,
      failed: /^test (?:\w+::)*(.+?)(?: \(line \d+\))? \.\.\. FAILED$/,
      skipped: /^test (?:\w+::)*(.+?)(?: \(line \d+\))? \.\.\. ignored/,
    },
    summaries: [[/^test result: \w+\. (\d+ passed; .+)$/, readCounts]],
  },
  {
    name: 'ava',
    program: /ava/,
    countsSharedLines: true,
    tests: {
      passed: /^ {2}✔ (?:.* › )?(.+?)(?: \([\d.]+m?s\))?$/,
      skipped: /^ {2}- \[(?:skip|todo)\] (?:.* › )?(.+)$/,
    },
    summaries: [
      [/^ {2}(\d+) tests? passed$/, (text) => ({ passed: Number(text) })],
      // Once a test has failed, it no longer says how many passed.
      [/^ {2}(\d+) tests? failed$/, (text, { passed }) => ({ passed, failed: Number(text) })],
      [/^ {2}(\d+) tests? (?:skipped|todo)$/, (text) => ({ skipped: Number(text) })],
      [/^ {2}(\d+) uncaught exceptions?$/, (text) => ({ broken: Number(text) })],
    ],
  },
  {
    name: 'bun test',
    program: /bun test/,
    banner: /^bun test v\d/,
    needsBanner: true,
    tests: {
      passed: /^\(pass\) (?:.* > )?(.+?)(?: \[[\d.]+m?s\])?$/,
      failed: /^\(fail\) (?:.* > )?(.+?)(?: \[[\d.]+m?s\])?$/,
      skipped: /^\((?:skip|todo)\) (?:.* > )?(.+)$/,
    },
    summaries: [
      [/^ +(\d+) pass$/, (text) => ({ passed: Number(text) })],
      [/^ +(\d+) fail$/, (text) => ({ failed: Number(text) })],
      [/^ +(\d+) (?:skip|todo)$/, (text) => ({ skipped: Number(text) })],
      [/^ (\d+) errors?$/, (text) => ({ failed: -Number(text), broken: Number(text) })],
    ],
  },
  {
    name: 'deno test',
    program: /deno test/,
    tests: {
      passed: /^(?:\S+ => )?(\S.*) \.\.\. ok \(\d\S*s\)$/,
      failed: /^(?:\S+ => )?(\S.*) \.\.\. FAILED (?:\(due to .*\) )?\(\d\S*s\)$/,
      skipped: /^(?:\S+ => )?(\S.*) \.\.\. ignored \(\d\S*s\)$/,
    },
    summaries: [
      [/^(?:ok|FAILED) \| (\d+ passed .+)$/, readCounts],
      [/^Uncaught error from \S+ FAILED$/, () => ({ failed: -1, broken: 1 })],
    ],
  },
  {
    name: 'playwright',
    program: /playwright test/,
    banner: /^Running \d+ tests? using \d+ workers?/,
    needsBanner: true,
    tests: {
      passed: /^ +✓ +\d+ .* › (.+?) \([\d.]+m?s?\)$/,
      failed: /^ +✘ +\d+ .* › (.+?) \([\d.]+m?s?\)$/,
      skipped: /^ +- +\d+ .* › (.+)$/,
    },
    summaries: [
      [/^ {2}(\d+ (?:passed|failed|skipped))(?: \([\d.]+\w+\))?$/, readCounts],
      [/^ {2}(\d+) flaky$/, (text) => ({ passed: Number(text) })],
    ],
  },
  {
    name: 'ctest',
    program: /ctest/,
    tests: {
      passed: /^ *\d+\/\d+ Test +#\d+: (.+?) \.* +Passed /,
      skipped: /^ *\d+\/\d+ Test +#\d+: (.+?) \.*\*{3}(?:Skipped|Not Run \(Disabled\))/,
      failed: /^ *\d+\/\d+ Test +#\d+: (.+?) \.*(?:\*{3}|Subprocess)/,
    },
    summaries: [
      [/^\d+% tests passed\b.* out of \d+$/, (_, seen) => seen],
      [/^No tests were found!!!$/, nothing],
    ],
  },
];

function readCounts(text: string): Counts {
  return {
    passed: sum(text, /(\d+) (?:x?passed|passing)/g),
    failed: sum(text, /(\d+) (?:failed|failing)/g),
    skipped: sum(text, /(\d+) (?:skipped|pending|todo|ignored|xfailed|expected fail)/g),
    broken: sum(text, /(\d+) error/g),
  };
}

function readUnittestVerdict(text: string): Partial<Counts> {
  const failed = sum(text, /(?<!expected )(?:failures|errors|successes)=(\d+)/g);
  const skipped = sum(text, /(?:skipped|expected failures)=(\d+)/g);
  return { passed: -failed - skipped, failed, skipped };
}

function sum(text: string, pattern: RegExp): number {
  return [...text.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);
}
