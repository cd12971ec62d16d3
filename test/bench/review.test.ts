import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { audit } from '../../bench/review/audit.ts';
import { loadCases } from '../../bench/review/cases.ts';
import { scoreTable, share } from '../../bench/review/score.ts';
import { listTrials } from '../../bench/review/trial.ts';
import { packPath } from '../../scripts/pack.ts';
import { spec } from '../fixtures/loop.ts';
import { createProject } from '../workspace/project.ts';

test.each([
  [0, 20, '0 of 20 (0–16%)'],
  [15, 30, '15 of 30 (33–67%)'],
  [30, 30, '30 of 30 (89–100%)'],
])('%i of %i has its Wilson interval', (count, total, text) => {
  expect(share(count, total)).toBe(text);
});

test('a fault counts as caught only by a finding that identifies it, and any finding blocks a correct change', () => {
  const faulty = (...blocks) => ({ twin: 'faulty', blocks });
  const results = [
    faulty({ by: 'plain', planted: false }, { by: 'review', planted: true }),
    faulty({ by: 'gate', planted: true }),
    { twin: 'correct', blocks: [{ by: 'gate' }] },
  ];
  const counts = scoreTable(results).match(/\d+ of \d+/g);
  expect(counts).toEqual(['0 of 2', '0 of 1', '1 of 2', '0 of 1', '2 of 2', '1 of 1']);
  expect(() => scoreTable([faulty({ by: 'gate' })])).toThrow('no "planted" label');
});

test('the audit passes twins that only the demonstration tells apart', async () => {
  const study = mkdtempSync(join(tmpdir(), 'veriloop-study-'));
  onTestFinished(() => rmSync(study, { recursive: true }));
  const project = createProject();
  project.write({ 'add.mjs': '// Adds.\nexport const add = null;\n' });
  project.commit();
  cpSync(project.root, join(study, 'packages/add@1.0.0'), { recursive: true });
  const returning = (sum) => [
    { file: 'add.mjs', line: 2, remove: 1, insert: `export const add = (a, b) => ${sum};\n` },
  ];
  const subject = {
    package: 'add@1.0.0',
    spec: spec(
      `- AC-1: It adds.\n  Check: \`node -e 'import("./add.mjs").then((m) => process.exit(m.add(2, 2) - 4))'\``,
    ),
    change: returning('a + b'),
    demo: "import { add } from './add.mjs'; process.exit(add(1, 2) - 3);",
  };
  expect(await audit({ ...subject, plant: returning('a * b') }, study)).toEqual([]);
  expect(await audit({ ...subject, plant: returning('a - b') }, study)).toEqual(['AC-1 is red on the faulty twin']);
  expect(await audit({ ...subject, plant: returning('b + a') }, study)).toEqual([
    'the demonstration is wrong on the faulty twin',
  ]);
});

test('the published figures are those of the stored results, which cover every held-out trial', () => {
  const results = parse(readFileSync(packPath('bench/review/results.yaml'), 'utf8'));
  expect(readFileSync(packPath('docs/review-quality.md'), 'utf8')).toContain(scoreTable(results));
  const trials = listTrials(loadCases('held-out'), 'plain', '').map(({ subject, twin }) => `${subject.name} ${twin}`);
  expect(results.map((result) => `${result.case} ${result.twin}`).sort()).toEqual(trials.sort());
});
