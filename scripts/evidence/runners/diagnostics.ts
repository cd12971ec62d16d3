import { type FailureFormat, type FailureList, hasOption, name, nameInContext, setContext } from './failure-format.ts';

export const DIAGNOSTIC_FORMATS: FailureFormat[] = [
  {
    program: /(?:vue-)?tsc|tsgo/,
    stopsEarly: hasOption(/ (?:-b|--build)\b/),
    // After an error of syntax or of its settings, it checks no types.
    incomplete: /^error TS|^\S+\.json[(:].* error TS|^\S.* error TS(?:1[01]\d\d|138[12]|143[4-9]|1700[28]):/,
    lines: [[/^(\S.*?)(?:\(\d+,\d+\):|:\d+:\d+ -) error (TS\d+: .*)$/, name]],
  },
  {
    program: /eslint/,
    failsOnWarnings: / --max-warnings/,
    incomplete: /^ +\d+:\d+ +error +Parsing error|^Oops! Something went wrong/,
    count: /^✖ \d+ problems? \((\d+) errors?, (\d+) warnings?\)/,
    lines: [
      [/^(\/.+)$/, setContext],
      [
        /^ +\d+:\d+ +(error|warning) +(\S.*?) {2,}(\S+)$/,
        (list, level, message, rule) =>
          (level === 'error' || list.includesWarnings) && nameInContext(list, `${rule}: ${message}`),
      ],
    ],
  },
  {
    program: /biome/,
    failsOnWarnings: / --error-on-warnings/,
    incomplete: /^(?:\S+ )?(?:parse|internalError\S*|configuration|deserialize) .*━$/,
    count: /^Found (?:(\d+) errors?|(\d+) warnings?)\.$/,
    lines: [
      [/^(\S+?)(?::\d+:\d+)? ([a-z][\w/]*) +(?:FIXABLE +)?━+$/, setContext],
      [/^ {2}([×✖!⚠iℹ]) (.+)$/, readBiomeMessage],
    ],
  },
  {
    program: /ruff(?: check)?(?! format)/,
    incomplete: /^(?:\S+ )?(?:invalid-syntax|SyntaxError|E902|E999)\b/,
    count: /^Found (\d+) errors?\.$/,
    lines: [
      [/^(\S.*?):\d+:\d+: ([A-Z]+\d+ .+)$/, (list, file, message) => name(list, file, message.replace(' [*]', ''))],
      [
        /^ *--> (.+):\d+:\d+$/,
        (list, file) => /^[A-Z]+\d+ /.test(list.previous) && name(list, file, list.previous.replace(' [*]', '')),
      ],
    ],
  },
  {
    program: /mypy/,
    incomplete: /^Found .*errors prevented further checking/,
    count: /^Found (\d+) errors? in \d+ files? \(checked/,
    lines: [[/^(\S.*?)(?::\d+)*: error: (.+)$/, name]],
  },
  {
    program: /go vet/,
    incomplete:
      /^(?:vet|go): (?!downloading)|^\S+\.go:\d+:\d+: (?:undefined|syntax error|cannot |no required module|package \S+ is not|.* not used$)/,
    lines: [[/^(?:\.\/)?(\S+\.go):\d+:\d+: (.+)$/, name]],
  },
  {
    program: /cargo clippy/,
    // What depends on a crate with errors is never linted.
    stopsEarly: ({ text, read }) =>
      /^\[workspace|^\[\[bin/m.test(read('Cargo.toml')) ||
      (read('src/lib.rs') !== '' &&
        (read('src/main.rs') !== '' || / --(?:all-targets|tests|examples|bins)\b/.test(text))),
    incomplete: /^error(?:\[E|: (?:expected|unexpected|mismatched|cannot find|this file contains|failed to))/,
    count: /^error: could not compile .* due to (\d+) previous error/,
    lines: [
      [
        /^ *--> (.+):\d+:\d+$/,
        (list, file) => list.previous.startsWith('error: ') && name(list, file, list.previous.slice(7)),
      ],
    ],
  },
];

function readBiomeMessage(list: FailureList, mark: string, message: string): void {
  const [file, rule] = list.context;
  const fails = '×✖'.includes(mark) || (list.includesWarnings && '!⚠'.includes(mark));
  if (file && fails) name(list, file, `${rule}: ${message}`);
  list.context = [];
}
