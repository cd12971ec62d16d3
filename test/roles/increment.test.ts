import { expect, test } from 'vitest';
import { incrementText } from '../../scripts/roles/increment.ts';
import { finding, finds } from '../fixtures/loop.ts';
import { createStage, lines } from '../fixtures/stage.ts';
import { createProject } from '../workspace/project.ts';

const changedLines = (diff) => diff.match(/^[+-](?![+-]{2} ).*/gm) ?? [];

async function incrementOf(project, previous) {
  const target = { base: project.git('merge-base', 'main', 'HEAD'), candidate: project.git('rev-parse', 'HEAD') };
  return incrementText(await project.open(), target, {
    base: project.git('merge-base', 'main', previous),
    tree: previous,
  });
}

function branchOf(files) {
  const project = createProject(files);
  project.git('checkout', '-q', '-b', 'topic');
  return project;
}

test.each([
  ['merge', '--no-edit'],
  ['rebase', '--no-autosquash'],
])('lines that came with a %s of main drop out', async (...update) => {
  const project = branchOf({ a: lines(90), c: lines(90) });
  const previous = project.commit({ a: lines(90, { 10: 'shared' }), c: lines(90, { 10: 'reviewed' }) });
  project.git('checkout', '-q', 'main');
  project.commit({ a: lines(90, { 12: 'from main', 40: 'from main too' }), b: 'from main\n' });
  project.git('checkout', '-q', 'topic');
  project.git(...update, 'main');
  project.commit({ c: project.read('c').replace('line 80', 'reworked') });
  expect(changedLines(await incrementOf(project, previous))).toEqual(['-line 80', '+reworked', '-line 10', '+shared']);
});

test('what a rework deleted is in the increment: a line of the base, a line of its own, a file', async () => {
  const project = branchOf({ a: lines(60), gone: 'whole file\n' });
  const previous = project.commit({ a: lines(60, { 5: 'line 5\ncheck', 50: 'one\ntwo\nthree' }) });
  project.remove('gone');
  project.commit({ a: project.read('a').replace('line 30\n', '').replace('two\n', '').replace('check\n', '') });
  expect(changedLines(await incrementOf(project, previous))).toEqual(['-check', '-line 30', '-two', '-whole file']);
});

test('a renamed file shows only its reworked hunks, and a binary one is named', async () => {
  const project = branchOf({ 'old name': lines(60) });
  const previous = project.commit({ 'old name': lines(60, { 5: 'reviewed' }), 'same.bin': '\0a' });
  project.remove('old name');
  project.commit({ 'né "new"*': lines(60, { 5: 'reviewed', 50: 'reworked' }), 'new.bin': '\0b' });
  const increment = await incrementOf(project, previous);
  expect(changedLines(increment)).toEqual(['-line 50', '+reworked']);
  expect(increment).toMatch(/new\.bin differ[\s\S]*rename from old name/);
  expect(increment).not.toContain('same.bin');
});

test('after a 10-line rework of 60 hunks, the second review gets under a tenth of the diff', async () => {
  const edits = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [index * 20 + 10, `changed ${index}`]));
  const stage = await createStage({
    files: { a: lines(1200) },
    change: { a: lines(1200, edits) },
    reviewer: [finds(finding('Wrong', 'major', { file: 'a', line: 10 })), {}].map((turn, round) => ({
      ...turn,
      shell: `cp "$VERILOOP_STAGING/change.diff" "$OUT/diff-${round}"`,
    })),
    fixer: {
      write: {
        a: lines(1200, { ...edits, 10: lines(5).toUpperCase().trim(), 610: lines(5).replaceAll('line', 'fix').trim() }),
      },
    },
  });
  expect((await stage.review('--fix')).exit).toBe(0);
  const [first, second] = [stage.noted('diff-0'), stage.noted('diff-1')];
  expect([first, second].map((diff) => diff.match(/^@@/gm).length)).toEqual([60, 2]);
  expect(second.length).toBeLessThan(first.length / 10);
  expect(changedLines(stage.calls('reviewer')[1].brief.split('```diff')[1].split('```')[0])).toEqual(
    changedLines(second),
  );
});
