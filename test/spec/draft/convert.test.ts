import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convertDocument } from '../../../scripts/spec/draft/convert.ts';
import { Fault } from '../../../scripts/spec/fault.ts';
import { documents, FUZZ } from '../generated-documents.ts';
import { FUEL, parse } from '../samples.ts';

const draftOf = (name) =>
  convertDocument(readFileSync(new URL(`documents/${name}.md`, import.meta.url), 'utf8'), ['npm test']);
const filled = (draft) => parse(draft.replace(/\[NEEDS CLARIFICATION[^\]]*\]/g, '`answer`'));

test.each([
  ['spec-kit', 'Show how many litres each vehicle used', ['US1.1', 'US1.2', 'US2.1', 'FR-001', 'FR-002', 'SC-001']],
  ['kiro', 'Fleet managers need litres per vehicle.', ['R1.1', 'R1.2', 'R2.1']],
  ['openspec', 'Report litres per vehicle.', ['AC-1', 'AC-2', 'AC-3']],
  ['plan', 'Report litres per vehicle.', ['AC-1', 'AC-2', 'AC-3', 'T1.1', 'T1.2', 'T2.1']],
  ['table', 'Report litres per vehicle.', ['VAL-1', 'VAL-2', 'VAL-3']],
  ['ticket', 'Totals mix vehicles up.', ['AC-1', 'AC-2']],
])('a %s document keeps its goal and criteria, and is usable once its gaps are filled', (name, goal, ids) => {
  const draft = draftOf(name);
  expect(() => parse(draft)).toThrow('a gap is still open');
  expect(filled(draft).goal).toBe(goal);
  expect(filled(draft).criteria.map(({ id }) => id)).toEqual(ids);
});

test('a proposed command stays inside the gap', () => {
  expect(draftOf('kiro')).toMatch(/Check: \[NEEDS CLARIFICATION: [^\]]*Proposed: `npm test`[^\]]*\]/);
});

test('scope, edge cases, open questions and background are carried over', () => {
  const draft = draftOf('spec-kit');
  expect(draft).toContain('## Open questions\n\n- [NEEDS CLARIFICATION: is a driver recorded?]');
  expect(filled(draft)).toMatchObject({
    title: 'Fuel totals',
    scope: { text: '### Out of Scope\n\n- Fuel prices' },
    riskFocus: expect.stringContaining('a fill is negative'),
    text: expect.stringContaining('A fleet manager compares vehicles.'),
  });
});

test('a scenario is named by its requirement, and a removal says so', () => {
  const [first, , last] = filled(draftOf('openspec')).criteria;
  expect(first.text).toMatch(/^Totals, Two fills: .*two fills.*litres are added$/);
  expect(last.text).toMatch(/^Removed: Gallons/);
});

test("a plan's tasks become batches and its validation final checks, but its steps never run", () => {
  const { batches, criteria } = filled(draftOf('plan'));
  expect(batches).toEqual(['Task 1: Query', 'Task 2: Route']);
  expect(criteria.filter(({ command }) => command !== 'answer').map(({ batch, command }) => [batch, command])).toEqual([
    [null, 'npm test'],
    [null, 'npm run lint'],
    [null, 'for unit in litres; do\n  grep -q "$unit" README.md\ndone'],
  ]);
});

test('a table keeps its commands and exit codes', () => {
  expect(filled(draftOf('table')).criteria).toMatchObject([
    { command: 'node cli.js | grep litres', expect: { exit: 0 } },
    { command: 'node cli.js --nope', expect: { exit: 2 } },
    { command: 'answer' },
  ]);
});

test('a backtick inside a code span survives', () => {
  const draft = convertDocument('Quote.\n- Escapes `` ` ``. Check: ``echo `date` x`` Expect: prints `` ` ``', []);
  expect(filled(draft).criteria).toMatchObject([{ command: 'echo `date` x', expect: { contains: ['`'] } }]);
});

test('a complete specification keeps its meaning', () => {
  const meaningOf = ({ text, criteria, ...rest }) => ({ ...rest, criteria: criteria.map(({ line, ...each }) => each) });
  expect(meaningOf(parse(convertDocument(FUEL, [])))).toEqual(meaningOf(parse(FUEL)));
});

test('a sentence becomes the goal, and a list after it the criteria', () => {
  expect(filled(convertDocument('Add a --json flag.', []))).toMatchObject({
    title: 'Add a --json flag',
    goal: 'Add a --json flag.',
  });
  const { criteria } = filled(convertDocument('Add flags:\n- --json\n- --csv', []));
  expect(criteria.map(({ text }) => text)).toEqual(['--json', '--csv']);
});

test('many criteria are divided into batches, and repeated ids are told apart', () => {
  const { batches, criteria } = filled(convertDocument(`Add.\n## Requirements\n${'- FR-1: Adds.\n'.repeat(40)}`, []));
  expect(batches).toEqual(['part 1', 'part 2']);
  expect(criteria).toHaveLength(40);
});

test('any input is converted, or refused by its line', { timeout: 0 }, () => {
  fc.assert(
    fc.property(documents, (source) => {
      try {
        return convertDocument(source, []).includes('\n## Acceptance criteria\n');
      } catch (error) {
        return error instanceof Fault;
      }
    }),
    FUZZ,
  );
});
