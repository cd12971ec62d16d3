import { expect, test } from 'vitest';
import { FUEL, parse, withCriteria } from './samples.ts';

const withCriteriaAs = (text) => FUEL.replace(/- AC-1[\s\S]*litres\.\n/, () => `${text}\n`);

function meaningOf(source) {
  const { text, criteria, scope, ...rest } = parse(source);
  return { ...rest, criteria: criteria.map(({ line, ...criterion }) => criterion), scope: { ...scope, text: '' } };
}

test.each(
  Object.entries({
    'CRLF and a BOM': `\uFEFF${FUEL.replaceAll('\n', '\r\n')}`,
    'bare CR': FUEL.replaceAll('\n', '\r'),
    'trailing spaces': FUEL.replaceAll('\n', '  \n'),
    'blank lines everywhere': FUEL.replaceAll('\n', '\n\n'),
    'no blank lines': FUEL.replaceAll('\n\n', '\n'),
    'no-break spaces': FUEL.replace(/`.*?`| /g, (match) => (match === ' ' ? '\u00a0' : match)),
    tabs: FUEL.replaceAll('\n  ', '\n\t'),
    'unindented labels': FUEL.replaceAll('\n  ', '\n'),
    'level 1 headings': FUEL.replaceAll('## ', '# '),
    'level 4 headings': FUEL.replaceAll('## ', '#### '),
    'falling heading levels': FUEL.replace('## Acc', '### Acc').replace('## Scope', '#### Scope'),
    'underlined headings': FUEL.replace(/^## (.*)/gm, '$1\n---'),
    'upper-case headings': FUEL.replace(/^## .*/gm, (heading) => heading.toUpperCase()),
    'numbered headings': FUEL.replaceAll('## ', '## 2.1. '),
    'decorated headings': FUEL.replace(/^## (.*)/gm, '## ✅ **$1** (required):'),
    'bold lines as headings': FUEL.replace(/^## (.*)/gm, '**$1**'),
    'run-in headings': FUEL.replace(/^## (Goal|Risk focus)\n/gm, '**$1:** '),
    'bold labels': FUEL.replace(/(Check|Expect|Assert|Protected|AC-\d):/g, '**$1:**'),
    'bold labels before the colon': FUEL.replace(/(Check|Expect|Assert|Protected|AC-\d):/g, '__$1__:'),
    'lower-case labels': FUEL.replace(/Check|Expect|Assert|Protected/g, (label) => label.toLowerCase()),
    'star items': FUEL.replace(/^- /gm, '* '),
    'numbered items': FUEL.replace(/^- /gm, '1. '),
    'checkbox items': FUEL.replace(/^- /gm, '- [ ] ').replace('[ ]', '[x]'),
    'typed bullets': FUEL.replace(/^- /gm, '• '),
    'labels as nested items': FUEL.replaceAll('\n  ', '\n  - '),
    'labels as sibling items': FUEL.replaceAll('\n  ', '\n- '),
    'labels on the same line': FUEL.replaceAll('\n  ', ' '),
    'wrapped lines': FUEL.replace(/ (per|says|-- fuel|output)/g, '\n  $1'),
    'no ids': FUEL.replace(/AC-\d: /g, ''),
    'bracketed ids': FUEL.replace(/(AC-\d):/g, '[$1]'),
    'ids before a dash': FUEL.replace(/(AC-\d):/g, '$1 —'),
    'criteria as headings': FUEL.replaceAll('- AC', '### AC'),
    'criteria as headings without ids': FUEL.replace(/- AC-\d:/g, '###'),
    'criteria as paragraphs': FUEL.replaceAll('- AC', 'AC'),
    'an introduction and groups': FUEL.replace('- AC-1', 'All run at the root.\n### API\n- AC-1').replace(
      '- AC-3',
      '\nFor the docs:\n- AC-3',
    ),
    'a list of groups': FUEL.replace(/^(- AC| {2}\w)/gm, '  $1').replace('  - AC-1', '- **API**\n  - AC-1'),
    'a shell fence': FUEL.replace('Check: `npm test -- fuel`', '```bash\n  npm test -- fuel\n  ```'),
    'a fence after the label': FUEL.replace('`npm test -- fuel`', '\n  ```\n  $ npm test -- fuel\n  ```'),
    'a list after the label': FUEL.replace('`npm test -- fuel`', '\n  - `npm test -- fuel`'),
    comments: FUEL.replace('- AC-2', '<!--\n## Goal\n- AC-9: No.\n  Check: `no`\n-->\n- AC-2').replace(
      'refused.',
      'refused. <!-- Check: `no` -->',
    ),
    'a fenced example': `${FUEL}\n## Notes\n~~~md\n## Acceptance criteria\n- AC-9: No.\n  Check: \`no\`\n~~~\n`,
    'a table': withCriteriaAs(`| ID | Outcome | Command | Expect | Assert |
|---|---|---|---|---|
| AC-1 | Totals are per vehicle. | \`npm test -- fuel\` | | |
| **AC-2** | An unknown flag is refused. | \`node cli.js --nope\` | exit 2, output contains \`unknown flag\` | - |
| AC-3 | The README explains the unit. | — | | the usage section says that totals are in litres. |`),
    'a table with labels in its cells': withCriteriaAs(`| # | Criterion | Verification | Exit code |
|---|---|---|---|
| 1 | Totals are per vehicle. | \`npm test -- fuel\` | 0 |
| 2 | An unknown flag is refused. | \`node cli.js --nope\`<br>Expect: output contains \`unknown flag\` | 2 |
| 3 | The README explains the unit. | Assert: the usage section says that totals are in litres. | |`),
  }),
)('reads the same with %s', (_, source) => expect(meaningOf(source)).toEqual(meaningOf(FUEL)));

test.each(['AC1', 'SC-001', 'FR-2.1', 'R7', 'ТР-1'])('keeps the id %s', (id) => {
  expect(parse(withCriteria(`- **${id}**: Adds. Check: \`true\``)).criteria[0]).toMatchObject({ id, text: 'Adds.' });
});

test('keeps non-Latin text', () => {
  const [criterion] = parse(withCriteria('- 合計は車両ごと。\n  Check： `grep -q 合計 out`')).criteria;
  expect(criterion).toMatchObject({ text: '合計は車両ごと。', command: 'grep -q 合計 out' });
});

test('keeps the details under a criterion in its text', () => {
  const [criterion] = parse(withCriteria('- Adds:\n  - integers\n  - floats\n\n  Check: `true`')).criteria;
  expect(criterion.text).toBe('Adds:\n- integers\n- floats');
});

test('reads an escaped pipe, and a command that rows repeat', () => {
  const { criteria } = parse(withCriteria('| Outcome | Validator |\n|-|-|\n| A | `a \\| b` |\n| B | `a \\| b` |'));
  expect(criteria.map(({ id, command }) => [id, command])).toEqual([
    ['AC-1', 'a | b'],
    ['AC-2', 'a | b'],
  ]);
});

test('an expectation under an unknown column name is still enforced', () => {
  const table = '| Outcome | Check | Result code |\n|-|-|-|\n| A | `a` | exit 2 |';
  expect(parse(withCriteria(table)).criteria[0].expect.exit).toBe(2);
});
