import {
  enter,
  type FailureFormat,
  type FailureList,
  hasOption,
  name,
  nameInContext,
  setContext,
} from './failure-format.ts';
import type { Step } from './steps.ts';

export const TEST_FORMATS: FailureFormat[] = [
  {
    program: /node|tsx|tape?|bats|(?:ba)?sh|mocha|ava|\S+\.(?:sh|t)/,
    stopsEarly: hasOption(/ (?:-b|--bail|--fail-fast)\b/),
    incomplete:
      /^\s*Bail out!|^# cancelled [1-9]|^ +failureType: '(?:hookFailed|cancelledByParent|uncaughtException|unhandledRejection)'|^not ok \d+ (?:test exited without ending|.*"(?:before|after) \w+" hook)/,
    lines: [
      [/^( *)# Subtest: (.*)$/, (list, indent, title) => openGroup(enter('subtests')(list), indent.length / 4, title)],
      [/^( *)(not |)ok \d+(?: -)?(?: (.*))?$/, readTapPoint],
      [/^ +location: '(.+):\d+:\d+'$/, (list, file) => list.section === 'located' && list.names.at(-1)?.unshift(file)],
      // Only tape, which this line shows, gives a test's title in a comment. Other comments are free text.
      [
        /^ {4}operator: /,
        (list) => list.section === '' && list.previous === '  ---' && list.names.at(-1)?.splice(0, 1, ...list.context),
      ],
      [/^# (.+)$/, (list, title) => list.section === '' && setContext(list, title)],
    ],
  },
  {
    program: /node|tsx/,
    incomplete: /^ℹ cancelled [1-9]/,
    count: /^ℹ fail (\d+)$/,
    lines: [
      [/^✖ failing tests:$/, enter('details')],
      [/^( *)([﹣✔✖⚠]) (.+) \([\d.]+ms\)( # .*)?$/, readNodeTest],
      [/^( *)▶ (.+)$/, (list, indent, title) => openGroup(list, indent.length / 2, title)],
    ],
  },
  {
    program: /vitest/,
    stopsEarly: (step) =>
      /\bbail\b/.test(step.text + readAll(step, ['vite.config', 'vitest.config'], ['.ts', '.mts', '.js', '.mjs'])),
    incomplete: /^⎯+ (?:Unhandled|Startup) Error/,
    count: /^ +Tests {2}(\d+) failed/,
    lines: [[/^ FAIL {2}(.+ > .+)$/, name]],
  },
  {
    program: /jest|react-scripts test/,
    incomplete: /^Test Suites: .* of \d+ total|^Jest: |^ +› \d+ snapshots? (?:file )?obsolete/,
    count: /^Tests: +(\d+) failed/,
    lines: [
      [/^Summary of all failing tests$/, enter('repeats')],
      [/^ ?(?:FAIL|PASS) +(.+?)(?: \([\d.]+ m?s.*\))?$/, setContext],
      [/^ {2}● (?!Console$)(.+)$/, (list, title) => list.section === '' && nameInContext(list, title)],
    ],
  },
  {
    program: /_?mocha/,
    stopsEarly: (step) =>
      / -b\b|\bbail\b/.test(
        step.text +
          readAll(step, ['.mocharc'], ['.js', '.cjs', '.yml', '.yaml', '.json', '.jsonc']) +
          step.read('test/mocha.opts'),
      ) || /"bail": *true/.test(step.read('package.json')),
    incomplete: /^ +(?:\d+\) )?(?:"(?:before|after) (?:all|each)" hook|Uncaught error outside test suite)/,
    count: /^ {2}(\d+) failing$/,
    lines: [
      [/^ {2}\d+ failing$/, enter('details')],
      [
        /^ {2}(\d+)\) (.+)$/,
        (list, number, title) =>
          list.section !== '' &&
          Number(number) === list.names.length + 1 &&
          readMochaTitle(setContext(enter('title')(list)), title),
      ],
      [/^ {5}\S/, (list) => list.section === 'title' && enter('details')(list)],
      [/^ {7,}(\S.*)$/, (list, title) => list.section === 'title' && readMochaTitle(list, title)],
    ],
  },
  {
    program: /ava/,
    incomplete: /^ {2}(?:\d+ (?:uncaught|unhandled|hooks? failed|tests? remained)|`--fail-fast` is on|✘ (?!\[fail\]))/,
    count: /^ {2}(\d+) tests? failed$/,
    lines: [
      [/^ {2}✘ \[fail\]: (.+)$/, (list, text) => list.context.push(`${text} `)],
      [/^ {2}─$/, enter('details')],
      [/^ {2}(\S.*)$/, readAvaTitle],
    ],
  },
  {
    program: /bun test/,
    incomplete: /^Bailed out|^# Unhandled error|^\(fail\) (?:.* > )?\(unnamed\)/,
    count: /^ +(\d+) fail$/,
    lines: [
      [/^\d+ tests? failed:$/, enter('repeats')],
      [/^(?:::group::)?(\S+\.[cm]?[jt]sx?):$/, setContext],
      [/^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/, (list, title) => list.section === '' && nameInContext(list, title)],
    ],
  },
  {
    program: /deno test/,
    incomplete: /^\S+ \(uncaught error\)$|^.* \.\.\. cancelled/,
    count: /^FAILED \| .* \| (\d+) failed(?: \((\d+) steps?\))?/,
    lines: [
      [/^ FAILURES$/, enter('list')],
      [/^FAILED \| .* failed \((\d+) steps?\)/, (list, steps) => (list.groups += Number(steps))],
      [
        /^(.+) => (?:\.\/)?(\S+):\d+:\d+$/,
        (list, title, file) => list.section === 'list' && name(list, file, ...title.split(' ... ')),
      ],
    ],
  },
  {
    program: /playwright test/,
    incomplete:
      /^ {2}\d+ (?:did not run|interrupted|errors? w\w+ not a part)|^Testing stopped early|^Timed out waiting/,
    count: /^ {2}(\d+) failed$/,
    lines: [
      [/^ {2}\d+ (failed|flaky|skipped|passed)\b/, (list, word) => enter(word)(list)],
      [
        /^ {4}(\S.*?):\d+:\d+( › .+?)(?: ─+)?$/,
        (list, file, title) => list.section === 'failed' && nameInContext(list, file + title),
      ],
    ],
  },
  {
    program: /py\.?test/,
    namesErrors: true,
    incomplete: /^!{3,} |^INTERNALERROR>|^(?:FAIL Required test coverage|ERROR: Coverage failure)/,
    count: /^(?:=+ )?(?=\d+ \w+.* in [\d.]+s\b)(?:(\d+) failed)?(?:.*?(\d+) errors?\b)?/,
    lines: [
      [/^=+ short test summary info =+$/, enter('list')],
      [
        /^(?:FAILED|ERROR) (\S+?::[^\s[]+(?:\[.*?\])?)(?: - |$)/,
        (list, id) => list.section === 'list' && name(list, id),
      ],
    ],
  },
  {
    program: /unittest|manage\.py test|\S*test\w*\.py/,
    stopsEarly: hasOption(/ (?:-[a-z]*f[a-z]*|--failfast)\b/),
    incomplete: /^ERROR: (?:setUp|tearDown)(?:Class|Module) |^FAILED \(.*unexpected successes/,
    count: /^FAILED \((?:failures=(\d+))?(?:, )?(?:errors=(\d+))?/,
    lines: [
      [
        /^(?:FAIL|ERROR): (\w+) \(([\w.]+?)(?:\.\1)?\)( .+)?$/,
        (list, title, suite, subtest) => /^={70}$/.test(list.previous) && name(list, suite, title + subtest),
      ],
    ],
  },
  {
    program: /go test/,
    stopsEarly: hasOption(/ --?failfast\b/),
    incomplete: /^panic: |^fatal error: /,
    lines: [
      [/^\s*--- FAIL: (\S+) \(/, (list, title) => list.context.push(title)],
      [/^FAIL$/, enter('finished')],
      [/^FAIL\t(\S+)/, closeGoPackage],
    ],
  },
  {
    program: /cargo test/,
    stopsEarly: ({ text }) => !text.includes(' --no-fail-fast'),
    incomplete: /^ +process didn't exit successfully|^error: could not compile/,
    count: /^test result: FAILED\. \d+ passed; (\d+) failed/,
    lines: [[/^test (.+?)(?: \(line \d+\))?(?: - should panic| - compile(?: fail)?)? \.\.\. FAILED$/, name]],
  },
  {
    program: /ctest/,
    stopsEarly: hasOption(/ --stop-on-failure/),
    incomplete: /^\s+\d+ - .+ \((?:Not Run|BAD_COMMAND)\)/,
    count: /^\d+% tests passed, (\d+) tests? failed/,
    lines: [
      [/^The following tests FAILED:$/, enter('list')],
      [/^\t *\d+ - (.+) \([\w ]+\)/, (list, title) => list.section === 'list' && name(list, title)],
    ],
  },
];

/** Maven and Gradle: the names come from their JUnit reports, and their output says whether those are all. */
export const REPORT_FORMATS: FailureFormat[] = [
  {
    program: /mvnw?/,
    // The phases after `test` do not run once a test has failed.
    stopsEarly: ({ text }) =>
      text.match(/ [a-z][\w:-]*(?= |$)/g)?.at(-1) !== ' test' || /skipAfterFailure| -q\b| --quiet/.test(text),
    incomplete:
      /^\[INFO\] .* SKIPPED$|^\[ERROR\] (?:Failed to execute goal (?!\S*surefire)|.*(?:forked VM terminated|error in the forked process))/,
    count: /^\[ERROR\] Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$/,
    lines: [],
  },
  {
    program: /gradlew?/,
    stopsEarly: ({ text, read }) =>
      text.includes(' --fail-fast') ||
      !(
        text.includes(' --continue') ||
        (/ test(?: -\S+)*$/.test(text) && !/include/.test(read('settings.gradle') + read('settings.gradle.kts')))
      ),
    incomplete: /^> Process '.*' finished with non-zero/,
    count: /^\d+ tests? completed, (\d+) failed/,
    lines: [
      [/^\* What went wrong:$/, (list) => list.depth++],
      [/^> There were failing tests/, (list) => list.depth--],
      [/^BUILD FAILED/, (list) => (list.isIncomplete ||= list.depth !== 0)],
    ],
  },
];

function readAll({ read }: Step, stems: string[], extensions: string[]): string {
  return stems.flatMap((stem) => extensions.map((extension) => read(stem + extension))).join('\n');
}

function openGroup(list: FailureList, depth: number, title: string): void {
  list.context = [...list.context.slice(0, depth), title];
}

/** A group's result follows those of its members. Gives whether a failed test was named. */
function readNested(list: FailureList, depth: number, title: string, hasFailed: boolean): boolean {
  const isGroup = depth < list.depth;
  const hasFailedMember = list.failedDepth > depth;
  list.depth = depth;
  if (!hasFailed) return false;
  list.failedDepth = depth;
  if (isGroup) {
    list.groups++;
    list.isIncomplete ||= !hasFailedMember;
  } else name(list, ...list.context.slice(0, depth), title);
  return !isGroup;
}

function readTapPoint(list: FailureList, indent: string, not: string, text: string): void {
  const hasFailed = not !== '' && !/(?:^|\s)# *(?:skip|todo)\b/i.test(text);
  const title = hasFailed ? (text.split(/(?:^|\s)# /)[0] ?? '').replace(/\\([#\\])/g, '$1') : '';
  const isNamed = readNested(list, indent.length / 4, title, hasFailed);
  if (list.section !== '') list.section = isNamed ? 'located' : 'subtests';
}

function readNodeTest(list: FailureList, indent: string, mark: string, title: string, directive: string): void {
  if (list.section === '') {
    readNested(list, indent.length / 2, title, mark === '✖' && directive === '');
    return;
  }
  const file = /^test at (.+):\d+:\d+$/.exec(list.previous)?.[1];
  const parts = list.names.find((each) => each.at(-1) === title && !/\.[cm]?[jt]sx?$/.test(each[0] ?? ''));
  if (file) parts?.unshift(file);
}

/** Mocha gives each suite a line, and adds a colon to the last. A suite's own title may end in one too. */
function readMochaTitle(list: FailureList, text: string): void {
  if (list.context.length > 0) list.names.pop();
  nameInContext(list, text.replace(/:$/, ''));
  list.context.push(text);
}

/** ava lists a failure as its title and message with nothing between, and gives the title alone further down. */
function readAvaTitle(list: FailureList, title: string): void {
  const index = list.section === 'details' ? list.context.findIndex((text) => text.startsWith(`${title} `)) : -1;
  if (index < 0) return;
  list.context.splice(index, 1);
  name(list, ...title.split(' › '));
}

/** A package whose tests ran to the end says `FAIL` on a line of its own first. */
function closeGoPackage(list: FailureList, path: string): void {
  const titles = list.context;
  const parents = new Set(titles.map((title) => title.slice(0, Math.max(0, title.lastIndexOf('/')))));
  list.isIncomplete ||= list.section !== 'finished' || titles.length === 0;
  for (const title of titles) if (!parents.has(title)) name(list, path, title);
  Object.assign(list, { context: [], section: '' });
}
