import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { packPath } from '../scripts/pack.ts';

/** A folder may import from the layers below its own. Files directly in scripts/ are the lowest. */
const LAYERS = [
  ['cli'],
  ['doctor', 'demo', 'delivery'],
  ['install', 'engine'],
  ['bundle'],
  ['roles', 'agents', 'report'],
  ['evidence'],
  ['spec', 'store'],
  ['workspace'],
  ['workflow'],
  ['findings'],
  ['schema'],
];
const PURE = ['workflow', 'findings'];
const PURE_IMPORTS = ['node:path', 'digest.ts', 'wording.ts', 'usage-error.ts', 'record-paths.ts', 'schema/types.ts'];

const folderOf = (path) => path.split('/')[0];
const layerOf = (path) =>
  path.includes('/') ? LAYERS.findIndex((layer) => layer.includes(folderOf(path))) : LAYERS.length;

const files = glob.sync('**/*.ts', { cwd: packPath('scripts') }).map((file) => {
  const text = readFileSync(packPath(`scripts/${file}`), 'utf8');
  const named = [...text.matchAll(/^import [^;]*? from '(.+)';|\bimport\('(.+?)'\)/gm)].map(
    (match) => match[1] ?? match[2],
  );
  const own = named.filter((name) => name.startsWith('.')).map((name) => join(dirname(file), name));
  return { file, text, own, outside: named.filter((name) => !name.startsWith('.')) };
});

test('every folder has a layer, and imports between folders run only downwards', () => {
  expect(files.filter(({ file }) => layerOf(file) === -1)).toEqual([]);
  const upwards = files.flatMap(({ file, own }) =>
    own
      .filter((path) => path.includes('/') && folderOf(path) !== folderOf(file) && layerOf(path) <= layerOf(file))
      .map((path) => `${file} -> ${path}`),
  );
  expect(upwards).toEqual([]);
});

test('the deciders and the findings do no I/O, and read no clock', () => {
  const isPure = (path) => PURE.includes(folderOf(path));
  const pure = files.filter(({ file }) => isPure(file));
  expect(pure.length).toBeGreaterThan(20);
  const impure = pure.flatMap(({ file, own, outside }) =>
    [...own, ...outside]
      .filter((path) => !isPure(path) && !PURE_IMPORTS.includes(path))
      .map((path) => `${file} -> ${path}`),
  );
  expect(impure).toEqual([]);
  const ambient = /\b(process\.|console\.|Date\.now|new Date\(\)|Math\.random|setTimeout|await )/;
  expect(pure.filter(({ text }) => ambient.test(text)).map(({ file }) => file)).toEqual([]);
});

test('the deciders and the findings have no import cycle, even of types', () => {
  const imports = new Map(files.map(({ file, own }) => [file, own]));
  const cleared = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) throw new Error([...trail.slice(trail.indexOf(file)), file].join(' -> '));
    if (cleared.has(file)) return;
    for (const path of imports.get(file) ?? []) visit(path, [...trail, file]);
    cleared.add(file);
  };
  for (const { file } of files.filter(({ file }) => PURE.includes(folderOf(file)))) visit(file, []);
  expect(cleared).toContain('workflow/round.ts');
});

test('only the command that was typed names a preset; everything else reads the plan', () => {
  const naming = files.filter(({ text }) => /\bPRESETS\./.test(text)).map(({ file }) => file);
  expect(naming.filter((file) => !file.startsWith('cli/'))).toEqual([]);
  expect(files.filter(({ text }) => /[=!]== PRESETS/.test(text))).toEqual([]);
});
