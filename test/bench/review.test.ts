import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ARMS } from '../../bench/review/arms.ts';
import { mine } from '../../bench/review/mine.ts';
import { finish, take, wallSeconds } from '../../bench/review/queue.ts';
import { scoreTable, share } from '../../bench/review/score.ts';
import { addTrial, listTrials } from '../../bench/review/trial.ts';
import { packPath } from '../../scripts/pack.ts';
import { createProject, folderAt, temporaryFolder } from '../workspace/project.ts';

function createHistory() {
  const project = createProject();
  project.commit({ 'README.md': 'Sums.' });
  const adding = (sum) => `${'// A line.\n'.repeat(20)}export const add = (a, b) => ${sum};\n`;
  const commit = project.commit({ 'add.mjs': adding('a * b') }, 'Add add');
  const repair = project.commit({ 'add.mjs': adding('a + b'), 'test/add.test.mjs': '// A test.\n' }, 'Fix add');
  return { project, commit, repair };
}

test.each([
  [0, 20, '0 of 20 (0–16%)'],
  [15, 30, '15 of 30 (33–67%)'],
  [30, 30, '30 of 30 (89–100%)'],
])('%i of %i has its Wilson interval', (count, total, text) => {
  expect(share(count, total)).toBe(text);
});

test('a known fault is missed unless a blocking finding identifies it', () => {
  const block = (known) => ({ title: 'It throws', known, behaviour: true, upheld: true });
  const outcome = (...blocks) => ({ seconds: 1, blocks });
  const arms = { plain: outcome(), review: outcome(block(false)), deep: outcome(block(false), block(true)) };
  const [, , missed, passed] = scoreTable([{ repair: 'b', arms }]).split('\n');
  expect(missed.match(/\d of \d/g)).toEqual(['1 of 1', '1 of 1', '0 of 1']);
  expect(passed.match(/\d of \d/g)).toEqual(['1 of 1', '0 of 1', '0 of 1']);
  expect(() => scoreTable([{ arms: { plain: outcome({ title: 'It throws' }) } }])).toThrow('needs the labels');
});

test('mining pairs a repair with the commit that wrote the lines it rewrites', async () => {
  const { project, commit, repair } = createHistory();
  expect(await mine(project.root)).toEqual({ repaired: [{ commit, lines: 21, repair }], unrepaired: [] });
});

test('a trial holds no later history, and ends with what the controller established', async () => {
  const [{ project, commit, repair }, study] = [createHistory(), temporaryFolder()];
  await addTrial(study, project.root, commit, 'review');
  const trials = listTrials(study);
  expect(() => folderAt(trials[0].root).git('cat-file', '-e', repair)).toThrow();

  const { id, task } = await take(trials);
  expect(await take(trials)).toBeNull();
  expect(() => wallSeconds(trials[0])).toThrow('has not ended');
  const repro = `node -e 'import("./add.mjs").then(({ add }) => process.exit(add(1, 2) === 3 ? 0 : 1))'`;
  const findings = [{ severity: 'major', summary: 'It multiplies', file: 'add.mjs', trigger: 'add(1, 2)', repro }];
  writeFileSync(task.result, JSON.stringify({ summary: 'Adds add.', findings }));
  await finish(trials, id);
  expect(ARMS.review.blocks(trials[0])).toEqual([
    { by: 'review', title: 'It multiplies', trigger: 'add(1, 2)', rests_on: 'reproduced' },
  ]);
});

test('the published figures are those of the stored results', () => {
  const read = (path) => readFileSync(packPath(path), 'utf8');
  expect(read('docs/review-quality.md')).toContain(scoreTable(parse(read('bench/review/results.yaml'))));
});
