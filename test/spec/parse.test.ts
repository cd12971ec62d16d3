import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { FUEL, parse, withCriteria, withScope } from './samples.ts';

const OK = '- Adds.\n  Check: `true`';
const criteriaOf = (text) => parse(withCriteria(text)).criteria;
const many = (count) => Array(count).fill(OK).join('\n');

test('reads every part of a specification', () => {
  const plain = { batch: null, command: null, expect: { exit: 0, contains: [] }, assertion: null, manual: null };
  expect(parse(FUEL)).toEqual({
    path: 'IA.md',
    text: FUEL,
    title: 'Fuel totals',
    goal: '`GET /fuel/total` returns litres per vehicle.',
    criteria: [
      { ...plain, id: 'AC-1', line: 7, text: 'Totals are per vehicle.', command: 'npm test -- fuel' },
      {
        ...plain,
        id: 'AC-2',
        line: 9,
        text: 'An unknown flag is refused.',
        command: 'node cli.js --nope',
        expect: { exit: 2, contains: ['unknown flag'] },
      },
      {
        ...plain,
        id: 'AC-3',
        line: 12,
        text: 'The README explains the unit.',
        assertion: 'the usage section says that totals are in litres.',
      },
    ],
    batches: [],
    scope: {
      text: 'Existing endpoints keep their behaviour.\n\n- Protected: `migrations/**`\n- Tests that may change: `test/fuel.test.js`',
      protected: ['migrations/**'],
      allowed: [],
      testsThatMayChange: ['test/fuel.test.js'],
    },
    riskFocus: 'Rounding.',
    kind: 'change',
    fixLevel: null,
    profile: null,
    after: [],
    allowNoop: false,
  });
});

describe('front matter', () => {
  test('sets the options, and counts towards line numbers', () => {
    const contract = parse(
      `---\nkind: refactor\nfix_level: minor\nprofile: strict\nafter: [a, b]\nallow_noop: true\n---\n${FUEL}`,
    );
    expect(contract).toMatchObject({
      kind: 'refactor',
      fixLevel: 'minor',
      profile: 'strict',
      after: ['a', 'b'],
      allowNoop: true,
      text: FUEL,
    });
    expect(contract.criteria[0].line).toBe(14);
  });

  test.each([
    ['kind: docs\nfixlevel: minor', /:3: unknown front matter key `fixlevel`/],
    ['kind: feature', /:2: `kind` must be one of change, refactor, docs/],
    ['\nallow_noop: yes', /:3: `allow_noop` must be one of true, false/],
    ['after: [01]', /:2: `after` takes a name/],
    ['kind: docs\nkind: docs', /:3: the front matter is not valid YAML/],
    ['just words', /:2: write the front matter as/],
    ['after: [*missing]', /:2: `after` takes a name/],
  ])('refuses %j', (matter, message) => expect(() => parse(`---\n${matter}\n---\n${FUEL}`)).toThrow(message));

  test('is refused below the first line, where it would have no effect', () => {
    expect(() => parse(`\n---\nfix_level: minor\n---\n${FUEL}`)).toThrow(/:2: front matter/);
  });
});

describe('commands', () => {
  test('a stray code span or an example fence never runs', () => {
    const [, second] = criteriaOf(
      `${OK}\n- The health check: \`rm -rf x\` is gone.\n  \`\`\`json\n  {}\n  \`\`\`\n  Manual: look.`,
    );
    expect(second).toMatchObject({ command: null, manual: 'look.', text: expect.stringContaining('{}') });
  });

  test('several checks share one shell', () => {
    expect(criteriaOf('- Adds.\n  Check: `cd src`\n  Check: `ls`')[0].command).toBe('cd src\nls');
  });

  test.each(['false && true', '! true', 'false'])('a failed `%s` is not hidden by the check after it', (first) => {
    const [{ command }] = criteriaOf(`- Adds.\n  Check: \`${first}\`\n  Check: \`true\``);
    expect(spawnSync('bash', ['-eo', 'pipefail', '-c', command]).status).toBe(1);
  });

  test.each([
    ['exit code 3', 3, []],
    ['exits with status `1`.', 1, []],
    ['output contains `a`, `b` and "c, d"', 0, ['a', 'b', 'c, d']],
    ['prints `exit 4`; exit 2', 2, ['exit 4']],
    ['\n  - exit 2\n  - output contains `a`', 2, ['a']],
    ['\n  ```\n  a\n  b\n  ```', 0, ['a\nb']],
  ])('reads Expect: %j', (written, exit, contains) => {
    expect(criteriaOf(`${OK}\n  Expect: ${written}`)[0].expect).toEqual({ exit, contains });
  });

  test('only documentation may go without a command', () => {
    const source = withCriteria('- Explains.\n  Assert: it does.');
    expect(() => parse(source)).toThrow(/:3: no criterion has a command/);
    expect(parse(`---\nkind: docs\n---\n${source}`).criteria).toHaveLength(1);
  });
});

describe('ids and batches', () => {
  test('prose about batches is not a batch', () => {
    expect(parse(FUEL.replace('Rounding.', 'Batch-size limits.\n\nBatch 2 may fail.')).batches).toEqual([]);
  });

  test('generated ids avoid the written ones', () => {
    const ids = criteriaOf(`${OK}\n- AC-1: B. Manual: b\n- UTF-8 is read. Manual: c`).map(({ id }) => id);
    expect(ids).toEqual(['AC-2', 'AC-1', 'AC-3']);
  });

  test.each(['###', '##'])('%s Batch headings group criteria in order, and the rest are final-only', (level) => {
    const { batches, criteria } = parse(
      withCriteria(`${OK}\n${level} Batch: store\n${OK}\n${level} Batch 2: api\n${OK}\n${level} Final\n${OK}`),
    );
    expect(batches).toEqual(['store', 'api']);
    expect(criteria.map(({ batch }) => batch)).toEqual([null, 'store', 'api', null]);
  });

  test('the limit of 32 holds for each batch', () => {
    expect(criteriaOf(`### Batch: a\n${many(32)}\n### Batch: b\n${many(32)}`)).toHaveLength(64);
    expect(() => criteriaOf(many(33))).toThrow(/:68: a batch holds 32/);
    expect(() => criteriaOf(`### Batch: a\n${many(33)}`)).toThrow(/:69: a batch holds 32/);
  });
});

describe('scope', () => {
  test.each([
    '- Protected: `a/**`, `__b__/**`',
    '- Protected: a/**, __b__/**',
    '- Protected: `a/`, `__b__/`',
    'Protected: `a/**`\n- `__b__/**`\n- No new dependencies.',
    '**Protected paths:** `./a/**` (generated) and `__b__/**`.',
    '- Protected:\n  - `a/**`\n  - `__b__/**` - vendored\n- No new dependencies.',
    '- Protected: `a/**`\n- protected: `__b__/**`',
    'Protected:\n```\na/**\n__b__/**\n```',
    '### Protected\n- `a/**`\n- `__b__/**`',
    'Only src.\n## Out of scope\nProtected: `a/**`,\n`__b__/**`\nThe rest is free.',
  ])('reads the globs of %j', (scope) => expect(parse(withScope(scope)).scope.protected).toEqual(['a/**', '__b__/**']));

  test.each([
    ['- Protected: the migrations folder', /:6: which paths are meant/],
    ['- Protected: `a/**` except `a/b`', /:6: which paths are meant/],
    ['- Protected: `a/**`, b/**', /:6: which paths are meant/],
    ['- Protected: `a/**` (and b/**)', /:6: which paths are meant/],
    ['- Protected:\n- Other.', /:6: which paths does/],
    ['- Protected `a/**`', /:6: is this a bound/],
    ['- Protected: `../a`', /:6: `..\/a` would not match/],
    ['- Protected: `a\\b`', /:6: .* would not match/],
    ['Only src.\n## Notes\n- Protected: `a/**`', /:8: this bound would not be enforced/],
    ['Only src.\n## Verification\n```sh\nnpm test\n```', /:8: this would never be checked/],
    ['Only src.\n- Check: `npm test`', /:7: this would never be checked/],
    ['Only src.\n## Edge cases\n- AC-2: Zero is refused.', /:8: this would never be checked/],
    ['', /:5: there are no scope bounds\. What must stay/],
    ['- Allowed: none', /:6: which paths may change/],
    ['TBD', /:6: this is a placeholder/],
  ])('refuses %j', (scope, message) => expect(() => parse(withScope(scope))).toThrow(message));
});

describe('what cannot be read is named by its line', () => {
  test.each([
    [`${OK}\n- Subtracts.`, /^IA.md:6: how is AC-2 verified\?/],
    [`${OK}\n\nIt also subtracts.`, /:7: how is AC-2 verified/],
    [`It subtracts.\n\nAC-1: Adds.\nCheck: \`true\`\n\nIt divides.`, /:9: how is AC-2 verified/],
    [`${OK}\n  Expect: a friendly error`, /:6: which exit code or output/],
    [`${OK}\n  Expect: output does not contain \`x\``, /:6: which exit code or output/],
    [`${OK}\n  Expect: output contains \`x\` or \`y\``, /:6: which exit code or output/],
    [`${OK}\n  Expect: exit 256`, /:6: an exit code is a number/],
    [`${OK}\n  Expect: exit 1\n  Expect: exit 2`, /:7: both exit 1 and exit 2/],
    [`${OK}\n  Expect: exit 1\n  Check: \`false\``, /:6: the checks of AC-1 run as one script/],
    [`${OK}\n\n  Expect exit 2`, /:7: is this what the check must give/],
    [`${OK}\n  - Check \`false\``, /:6: is this a command to run/],
    [`${OK}\n  - Verify: \`false\``, /:6: is this a command to run/],
    [`${OK}\n- B.\n  Assert: b\n  Expect: exit 1`, /:8: AC-2 has an "Expect:" but no "Check:"/],
    ['- Adds.\n  Check: the tests pass', /:5: which command runs here/],
    ['- Adds.\n  Check: `add 1 2` prints `3`', /:5: a check holds only commands/],
    ['- Adds.\n  Check:', /:5: nothing follows this label/],
    ['- Check: `true`', /:4: which criterion does this belong to/],
    [`${OK}\n  \`\`\`\n  ls\n  \`\`\``, /:6: is this block a command/],
    [`${OK}\n  \`\`\`console\n  $ ls\n  a.txt\n  \`\`\``, /:6: this block mixes commands/],
    [`${OK}\n\`\`\`sh\nls`, /:6: this fence is never closed/],
    [`${OK}\n\n<!-- later\n- B.`, /:7: this HTML comment is never closed/],
    [`${OK}\n\n<details>\n- B.\n</details>`, /:8: Markdown takes this line/],
    [`${OK}\n  Protected: \`a\``, /:6: paths are bounded/],
    ['- AC-1: A. Check: `a`\n- ac-1: B. Check: `b`', /:5: the id ac-1 is already used on line 4/],
    [`### Batch: a\n### Batch: b\n${OK}`, /:4: the batch "a" has no criteria/],
    [`### Batch: a\n${OK}\n### Batch: a\n${OK}`, /:7: there is already a batch/],
    ['| Outcome | Check |\n|-|-|\n| Adds | `a | b` |', /:6: this row has more cells/],
    ['- Adds.\n  Check: [NEEDS CLARIFICATION: Which test?]', /:5: a gap is still open\. Which test\?/],
    ['### Subtracts\n### Adds\nCheck: `true`', /:4: how is AC-1 verified/],
    ['| Outcome | Check |\n| Adds | `a` |', /:4: this row is in no table/],
    [`${OK}\n- [AC-2]: 合計`, /:6: how is AC-2 verified/],
    ['', /:3: there are no acceptance criteria/],
  ])('%j', (criteria, message) => expect(() => criteriaOf(criteria)).toThrow(message));

  test('an empty document is asked for its goal alone', () => {
    expect(() => parse('')).toThrow(/^IA.md:1: there is no goal\. [^?]+\?[^?]+$/);
  });
});

test.each([
  ['size', 'word '.repeat(60_000), /over 256 KB/],
  ['nested quotes', `${'> '.repeat(2000)}a`, /nests more than 32/],
  [
    'nested lists',
    Array.from({ length: 200 }, (_, depth) => `${'  '.repeat(depth)}- a`).join('\n'),
    /nests more than 32/,
  ],
  ['nested emphasis', `${'*a '.repeat(20_000)}${'b* '.repeat(20_000)}`, /too much markup/],
])('refuses a document past the limit on %s', (_, extra, message) => {
  expect(() => parse(`${FUEL}\n${extra}`)).toThrow(message);
});
