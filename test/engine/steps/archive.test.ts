import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLoop, finding, finds, right, spec } from '../../fixtures/loop.ts';

const filesOf = (loop, folder) =>
  readdirSync(loop.path(folder), { recursive: true })
    .filter((name) => name.includes('.'))
    .sort();

test('the archive holds every result and no specification, and appears only at the exit', async () => {
  const loop = await createLoop({
    reviewer: [finds(finding('Overflow')), {}],
    fixer: { ...right(1), shell: 'test ! -e .agent-review/runs' },
  });
  expect((await loop.run()).json).toMatchObject({ exit_reason: 'goal_met', archive: '.agent-review/runs/001' });
  expect(filesOf(loop, '.agent-review/runs/001')).toEqual(
    expect.arrayContaining([
      'gates/1-iteration-2.json',
      'reviews/iteration-1.json',
      'reviews/iteration-2.md',
      'run.json',
      'workers/1-developer.json',
      'workers/2-fixer.json',
    ]),
  );
  for (const file of filesOf(loop, '.agent-review/runs/001'))
    expect(loop.read(`.agent-review/runs/001/${file}`)).not.toContain('## Scope bounds');
  expect(loop.ledger()).toEqual([
    {
      slug: 'add-sh-overflow',
      severity: 'major',
      title: 'Overflow',
      file: 'add.sh',
      status: 'pass',
      spec: 'IA.md',
      source: 'review',
      first_seen: expect.any(String),
      last_seen: expect.any(String),
      task: { branch: 'main', title: 'Adding' },
      finding: expect.objectContaining({ line: 1, closed_by: { by: 'recheck', evidence: 'It is gone.' } }),
    },
  ]);
  expect(loop.read('REVIEW.md')).toMatch(/\*\*Pass, in a model's judgement\*\*.*Overflow/);
  expect(loop.read('PRD.md').match(/^## /gm)).toHaveLength(10);
  expect(loop.read('PRD.md')).not.toContain('Overflow');
});

test("documents go beside their specification, replace Veriloop's own and never a person's", async () => {
  const loop = await createLoop({ ia: null });
  loop.commit({
    'docs/IA.md': spec(),
    'docs/PRD.md': 'Mine.\n',
    '.agent-review/runs/009/notes.txt': '',
    '.agent-review/runs/010/notes.txt': '',
  });
  const cwd = loop.path('docs');
  await loop.cli(['confirm'], { cwd });
  expect((await loop.cli(['run', '--json'], { cwd })).json).toMatchObject({
    review: 'docs/REVIEW.md',
    prd: 'docs/PRD.veriloop.md',
    archive: '.agent-review/runs/011',
  });

  loop.setPlan({ writer: { chapter: 'Second edition.' } });
  expect((await loop.cli(['run', 'docs/IA.md', '--no-develop', '--json'], { cwd })).json.archive).toBe(
    '.agent-review/runs/012',
  );
  expect(loop.record('012').changed_files).toEqual(['add.sh']);
  expect([loop.read('docs/PRD.md'), loop.read('docs/PRD.veriloop.md').includes('Second edition.')]).toEqual([
    'Mine.\n',
    true,
  ]);
});

test('a writer is told of a wrong citation, and gets one more try', async () => {
  const loop = await createLoop({
    writer: [{ chapter: 'See `add.sh:40` and gone.js:1.' }, { chapter: 'See `add.sh:1`, at 10:30 on localhost:80.' }],
  });
  expect((await loop.run()).json.prd).toBe('PRD.md');
  expect(loop.calls('writer')[1].brief).toMatch(
    /add\.sh:40, but that file has 1 lines.*gone\.js:1, but the snapshot has no such file/,
  );
  expect(loop.read('PRD.md')).toContain('`add.sh:1`');
});

test.each([
  ['keeps citing what is not there', { chapter: 'See `add.sh:40`.' }],
  ['leaves a chapter empty', { chapter: ' ' }],
  ['crashes', { exit: 1 }],
])('a writer that %s is an archival failure, and the goal is still met', async (_, writer) => {
  const loop = await createLoop({ writer });
  expect(await loop.run()).toMatchObject({
    exit: 0,
    json: { exit_reason: 'goal_met', prd: null, archival_failures: [expect.stringContaining('PRD.md')] },
  });
  expect(loop.exists('PRD.md')).toBe(false);
});

test('an archive that cannot be written is reported, and leaves the verdict alone', async () => {
  const loop = await createLoop();
  loop.write({ '.agent-review/runs': 'a file in the way' });
  expect(await loop.run('--no-prd')).toMatchObject({ exit: 0, json: { exit_reason: 'goal_met', archive: null } });
  expect(loop.read('REVIEW.md')).toContain('The archive was not written');
});
