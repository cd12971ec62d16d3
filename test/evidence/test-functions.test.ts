import { expect, test } from 'vitest';
import { findGainedTests, testMuter } from '../../scripts/evidence/test-functions.ts';
import { createScratch } from './scratch-checkout.ts';

const go = (name, body = 'check(t)') => `func ${name}(t *testing.T) {\n\t${body}\n}\n\n`;
const py = (name, body = 'check()') => `    def ${name}(self):\n        ${body}\n\n`;
const GO = `package p\n\n${go('TestA')}${go('TestB')}`;
const PY = `class T(TestCase):\n${py('test_a')}    @slow\n${py('test_b')}`;
const ahead = (text, line, inserted) => text.replace(line, `${inserted}${line}`);

const CHANGES = {
  'appended_test.go': [GO + go('TestC') + go('TestD'), ['TestC', 'TestD']],
  'commented_test.go': [ahead(GO, 'func TestB', `// TestC is new.\n${go('TestC')}`), ['TestC']],
  'test_inserted.py': [ahead(PY, '    @slow', py('test_c')), ['test_c']],
  'test_decorated.py': [`${PY}    @cases(\n        1,\n    )\n${py('test_c')}`, ['test_c']],
  'test_windows.py': [(PY + py('test_c')).replaceAll('\n', '\r\n'), ['test_c']],
  'test_unended.py': [(PY + py('test_c')).trimEnd(), ['test_c']],
  'main_test.go': [GO + go('TestMain')],
  'helper_test.go': [`${GO}${go('TestC')}func init() {\n\tpatch()\n}\n`],
  'early_test.go': [ahead(GO, '\tcheck', '\treturn\n') + go('TestC')],
  'wrapped_test.go': [ahead(GO, 'func TestB', go('TestC', '/*')) + go('TestD', '*/')],
  'test_shadowed.py': [PY + py('test_a', 'pass')],
  'test_split.py': [ahead(PY, '        check()', '        pass\n    def test_c(self):\n')],
  'test_undecorated.py': [ahead(PY, '    def test_b', py('test_c'))],
  'test_set_up.py': [PY + py('setUp') + py('test_c')],
  'test_fixture.py': [`${PY}    @fixture(autouse=True)\n${py('test_c')}`],
};

test('a file only gains tests where whole tests with new names are inserted in one place', async () => {
  const cases = Object.entries(CHANGES);
  const scratch = await createScratch(
    Object.fromEntries(cases.map(([path]) => [path, path.endsWith('.go') ? GO : PY])),
    Object.fromEntries(cases.map(([path, [text]]) => [path, text])),
  );
  const changes = cases.map(([path]) => ({ path, status: 'modified' }));
  expect([...(await findGainedTests(scratch, changes))]).toEqual(
    cases.flatMap(([path, [, names]]) => (names ? [[path, names]] : [])),
  );
});

test('a test that is called or named anywhere keeps its name', () => {
  const text = `${PY}${py('test_c', 'self.test_a()')}`;
  expect(testMuter(`pytest t.py::T::test_c\n${text}`)(text)).toBe(text.replace('test_b', '_test_b'));
});
