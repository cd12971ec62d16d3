import { lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { confirmSpec } from '../../scripts/spec/confirm.ts';
import { confirmedContract, readContract } from '../../scripts/spec/read.ts';
import { FUEL, folderWith } from './samples.ts';

async function confirmed(source) {
  const root = folderWith({ 'IA.md': source });
  await confirmSpec(root, 'IA.md');
  return readFileSync(join(root, 'IA.md'), 'utf8');
}

test('a specification is usable only once it is confirmed', async () => {
  const root = folderWith({ 'my specs/IA.md': FUEL });
  expect(() => readContract(root, 'my specs/IA.md')).toThrow(
    "is not confirmed. Read it, then run `veriloop confirm 'my specs/IA.md'`",
  );
  expect(await confirmSpec(root, 'my specs/IA.md')).toEqual(readContract(root, 'my specs/IA.md'));
});

test('a missing file points to drafting', () => {
  expect(() => readContract(folderWith({}), 'IA.md')).toThrow(/veriloop draft.*draft-spec/);
});

test('a folder or a file in another encoding is named as the cause', () => {
  const root = folderWith({ 'specs/IA.md': Buffer.from(`\uFEFF${FUEL}`, 'utf16le') });
  expect(() => readContract(root, 'specs')).toThrow('specs is not a file');
  expect(() => readContract(root, 'specs/IA.md')).toThrow('Save it as UTF-8');
});

test('only the confirmed line is written', async () => {
  const source = `\uFEFF---\n# why\nkind:   refactor # as agreed\n---\n${FUEL}`.replaceAll('\n', '\r\n');
  expect((await confirmed(source)).replace(/confirmed: sha256:\w+\r\n/, '')).toBe(source);
});

test.each(['confirmed: true', 'confirmed:', 'confirmed:\n  - by me', '  confirmed: no\n  kind: docs'])(
  'a hand-written %j confirms nothing, and is replaced',
  async (entry) => {
    const source = `---\n${entry}\n---\n${FUEL}`;
    expect(() => confirmedContract(source, 'IA.md')).toThrow('is not confirmed');
    const once = await confirmed(source);
    expect(once.match(/confirmed:/g)).toHaveLength(1);
    expect(await confirmed(once)).toBe(once);
  },
);

test('confirmation survives CRLF and a BOM, but no edit to the body or the settings', async () => {
  const source = await confirmed(`---\nfix_level: minor\n---\n${FUEL}`);
  expect(confirmedContract(`\uFEFF${source.replaceAll('\n', '\r\n')}`, 'IA.md')).toEqual(
    confirmedContract(source, 'IA.md'),
  );
  for (const edited of [
    source.replace('exit 2', 'exit 0'),
    source.replace('minor', 'major'),
    source.replace('fix_level: minor\n', ''),
  ]) {
    expect(() => confirmedContract(edited, 'IA.md')).toThrow(/edited after it was confirmed.*veriloop confirm IA.md/);
  }
});

test('a specification with a gap is refused and left as it was', async () => {
  const source = FUEL.replace('Rounding.', '[NEEDS CLARIFICATION: Round up or down?]');
  const root = folderWith({ 'IA.md': source });
  await expect(confirmSpec(root, 'IA.md')).rejects.toThrow('IA.md:21: a gap is still open. Round up or down?');
  expect(readFileSync(join(root, 'IA.md'), 'utf8')).toBe(source);
});

test('a linked specification stays a link', async () => {
  const root = folderWith({ 'real.md': FUEL });
  symlinkSync('real.md', join(root, 'IA.md'));
  await confirmSpec(root, 'IA.md');
  expect(lstatSync(join(root, 'IA.md')).isSymbolicLink()).toBe(true);
  expect(readContract(root, 'real.md').title).toBe('Fuel totals');
});
