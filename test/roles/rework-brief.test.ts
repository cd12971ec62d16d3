import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reworkSection } from '../../scripts/roles/rework-brief.ts';
import { temporaryFolder } from '../workspace/project.ts';

const MIB = 1024 * 1024;

async function brief(make, staging = temporaryFolder()) {
  const cwd = temporaryFolder();
  const original = join(cwd, 'review.json');
  make(original);
  const written = await reworkSection({ number: 2, stage: 'review', verdict: 'review.json' }, [], {
    cwd,
    files: { staging },
  });
  return { ...written, original, copy: join(staging, 'review.json') };
}

test('a verdict of exactly 1 MiB is copied', async () => {
  const { section, note, copy } = await brief((path) => writeFileSync(path, 'x'.repeat(MIB)));
  expect([section.startsWith('## Rework 2 (review)\n'), section.endsWith(copy), existsSync(copy), note]).toEqual([
    true,
    true,
    true,
    undefined,
  ]);
});

test.each([
  ['it is missing', () => {}],
  ['it is not a regular file', (path) => mkdirSync(path)],
  ['it is not a regular file', (path) => symlinkSync(import.meta.filename, path)],
  ['it is larger than 1 MiB', (path) => writeFileSync(path, 'x'.repeat(MIB + 1))],
])('a verdict keeps its own path where %s', async (why, make) => {
  const { section, note, original, copy } = await brief(make);
  expect([section.endsWith(original), existsSync(copy), note]).toEqual([
    true,
    false,
    `verdict copy skipped: review.json: ${why}`,
  ]);
});

test('a copy that cannot be written is noted too', async () => {
  const { note } = await brief((path) => writeFileSync(path, '{}'), import.meta.filename);
  expect(note).toMatch(/^verdict copy skipped: review\.json: ENOTDIR/);
});
