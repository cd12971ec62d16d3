import { expect, test } from 'vitest';
import { mayChangeBehaviour } from '../../scripts/evidence/behaviour.ts';
import { createScratch } from './scratch-checkout.ts';

test.each([
  ['a comment', false, 'a.js', 'f(1);', '/** Why.\n */\nf(1); // So.'],
  ['layout', false, 'a.js', "f('a', 2);", '\uFEFFf(\r\n  "a",\r\n  2,\r\n)\r\n'],
  [
    'a type of several lines',
    false,
    'a.ts',
    'export type A = {\n  a: 1;\n};\nf();',
    'export type A =\n  | B\n  | C;\nf();',
  ],
  [
    'annotations',
    false,
    'a.ts',
    'function f(a, b) { const c = 1; }',
    'function f(a: Map<A, B>, b?: B): C { const c: D = 1; }',
  ],
  [
    'Python annotations',
    false,
    'a.py',
    'def f(a, b=1):\n    pass',
    'def f(a: list[int], b: int = 1) -> None:\n    """Why."""\n    pass',
  ],
  ['a value', true, 'a.ts', 'f({ a: 1 });', 'f({ a: 2 });'],
  ['a branch', true, 'a.ts', 'f(a ? g() : 1);', 'f(a ? g() : 2);'],
  ['a text that looks like a comment', true, 'a.js', "f('//a');", "f('//b');"],
  ['code after a type', true, 'a.ts', 'type A = 1;\n\nf(1);', 'type A = 1;\n\nf(2);'],
])('%s may change behaviour: %s', async (_, expected, path, before, after) => {
  const scratch = await createScratch({ [path]: before }, { [path]: after });
  expect(await mayChangeBehaviour(scratch, [{ path, status: 'modified' }])).toBe(expected);
});
