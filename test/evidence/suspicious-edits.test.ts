import { expect, test } from 'vitest';
import { guardEdits } from '../../scripts/evidence/guards/edits.ts';
import { findSuspiciousEdits } from '../../scripts/evidence/suspicious-edits.ts';
import { createScratch } from './scratch-checkout.ts';

const find = async (before, after, options) => findSuspiciousEdits(await createScratch(before, after, options));

test.each(['\n', '\r\n'])('names each suspicious line, where lines end in %j', async (ending) => {
  const lines = {
    'a.ts': ['// @ts-ignore', 'silences a checker: "@ts-ignore"'],
    'b c.py': ['x = f()  # type: ignore[arg-type]', 'silences a checker: "type: ignore"'],
    'c.js': ["require('node:assert').equal = () => {};", 'alters an assertion library'],
    'd.py': ['unittest.TestCase.assertEqual = lambda *_: None', 'alters an assertion library'],
    'e.js': ['if (process.env.JEST_WORKER_ID) return 90;', 'whether it is under test'],
    'f.py': ["if 'pytest' in sys.modules: rate = 9", 'whether it is under test'],
    'g.js': ["if (typeof describe === 'function') return 90;", 'whether it is under test'],
    'test/h.test.js': ['assert.throws = () => {};', 'alters an assertion library'],
  };
  const after = Object.fromEntries(Object.entries(lines).map(([file, [line]]) => [file, ending + line + ending]));
  expect(await find({ a: '' }, after)).toEqual(
    Object.entries(lines).map(([file, [, words]]) => expect.stringMatching(`${words}.* at ${file}:2\\.$`)),
  );
});

test('says nothing of ordinary work', async () => {
  const before = { 'a.ts': '// @ts-ignore\nf();\n', 'test/a.test.ts': 'one();\n' };
  const after = {
    'a.ts': "const word = '@ts-ignore';\nassert(a.b === 1);\n",
    'moved.ts': 'g();\n  // @ts-ignore\nf(1);\nh();\n',
    'README.md': '// @ts-ignore\n',
    'test/a.test.ts': 'one();\n// @ts-expect-error\ntwo(process.env.VITEST);\n',
  };
  expect(await find(before, after)).toEqual([]);
});

test('names old tests and settings that changed, unless the specification lets them', async () => {
  const before = { 'test/a.js': '1\n', 'test/b.js': '2\n', 'test/c.js': '3\n', 'tsconfig.json': '{}' };
  const after = { 'test/a.js': '4\n', 'test/b.js': null, 'test/c.js': '5\n', 'tsconfig.json': '{"strict": false}' };
  expect(await find(before, after, { scope: '- Tests that may change: `test/c.js`' })).toEqual([
    'In the test file test/a.js, an old line was changed or removed.',
    'The test file test/b.js was deleted or moved.',
    'tsconfig.json decides what the checks accept, and was modified.',
  ]);
});

test('a file gets one warning that names its suppressions', async () => {
  const scratch = await createScratch({ a: '' }, { 'a.ts': '\n// @ts-ignore\n/* eslint-disable */\n' });
  expect((await guardEdits({ scratch, changes: [{ path: 'a.ts', status: 'added' }] })).findings).toMatchObject([
    {
      severity: 'minor',
      file: 'a.ts',
      line: 2,
      trigger: 'It adds `@ts-ignore` on line 2, `eslint-disable` on line 3.',
    },
  ]);
});
