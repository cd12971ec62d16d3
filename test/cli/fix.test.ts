import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packPath } from '../../scripts/pack.ts';
import { finding, finds, RIGHT, right, STUB, spec } from '../fixtures/loop.ts';
import { createStage, lines } from '../fixtures/stage.ts';

const OLD = finding('An old fault', 'major', { file: 'old.txt', line: 20 });

test('an old fault first seen in a rework round is recorded, and not sent back', async () => {
  const stage = await createStage({
    files: { ...STUB, 'old.txt': lines(30) },
    change: { ...RIGHT, 'other.txt': 'UNTOUCHED-BY-THE-REWORK\n' },
    reviewer: [finds(finding('Overflow'), finding('Vague', 'minor')), finds(OLD)],
    fixer: { ...right('v2'), shell: 'cp "$VERILOOP_STAGING/review.json" "$OUT/copy"' },
  });
  expect(await stage.review('--fix')).toMatchObject({
    exit: 0,
    json: {
      attempt: 2,
      auto_rework: 1,
      review_pre_existing: 1,
      review: { findings: [{ severity: 'major', pre_existing: true, failed: false }] },
    },
  });
  const [, fixer, second, ...more] = stage.calls();
  expect(more).toEqual([]);
  expect(fixer.brief).toMatch(
    /## Rework 1 \(review\)[\s\S]*nothing else[\s\S]*not rebase[\s\S]*\[major\] add.sh:1 Overflow — add 1 1/,
  );
  expect(fixer.brief).toContain(join(fixer.staging, 'review.json'));
  expect(JSON.parse(stage.noted('copy'))).toEqual(stage.verdict(1));
  expect(second.brief).toMatch(/\+# v2[\s\S]*each is fixed[\s\S]*\[major\] add.sh:1 Overflow[\s\S]*every problem/);
  expect(fixer.brief + second.brief).not.toMatch(/Vague|UNTOUCHED|strict-blind/);
  expect(Object.fromEntries(stage.ledger().map(({ title, status }) => [title, status]))).toEqual({
    Overflow: 'pass',
    Vague: 'open',
    'An old fault': 'open',
  });
});

test('the loop marks an old fault from its second review too', async () => {
  const stage = await createStage({
    ia: spec(),
    files: { ...STUB, 'old.txt': lines(30) },
    reviewer: [finds(finding('Overflow')), finds(OLD)],
    fixer: right('v2'),
  });
  expect((await stage.run('--no-develop', '--no-prd')).json.exit_reason).toBe('goal_met');
  expect(stage.record().iterations[1].findings).toContainEqual(expect.objectContaining({ pre_existing: true }));
});

test('reworks pause at max_auto_rework, and a fixer that changes nothing earns no second opinion', async () => {
  const stage = await createStage({
    config: { max_auto_rework: 1 },
    reviewer: [finds(finding('Overflow')), {}],
    fixer: [{}, right('v2')],
  });
  expect(await stage.review('--fix')).toMatchObject({ exit: 3, json: { paused: 'rework_limit', passed: false } });
  expect(await stage.status()).toMatchObject({ state: 'paused', auto_rework: 1, reason: 'review_findings' });
  expect(stage.roles()).toEqual(['reviewer', 'fixer']);
  expect(await stage.review('--fix')).toMatchObject({ exit: 0, json: { attempt: 3, auto_rework: 2 } });
});

test('a verdict that cannot be copied is noted, and the rework goes on', async () => {
  const stage = await createStage({ reviewer: [finds(finding('Overflow')), {}], fixer: right('v2') });
  await stage.review();
  const path = `${stage.attempts}/1/verdicts/review.json`;
  rmSync(stage.path(path));
  expect((await stage.fix()).exit).toBe(0);
  expect(stage.calls('fixer')[0].brief).toContain(stage.path(path));
  const note = `verdict copy skipped: ${path}: it is missing`;
  expect((await stage.status()).attempt_note).toBe(note);
  expect((await stage.review()).json).toMatchObject({ passed: true, attempt_note: note });
  expect(await stage.fix()).toMatchObject({ exit: 2, stderr: expect.stringContaining('no failing finding') });
});

test("fix takes a report's blocking items at any level, and puts back a ledger that its fixer edited", async () => {
  const stage = await createStage({ fixer: [right('v2'), { write: { '.agent-review/ledger.json': 'edited' } }] });
  const report = join(stage.out, 'report.json');
  expect(await stage.fix()).toMatchObject({ exit: 2, stderr: expect.stringContaining('no verdict') });
  writeFileSync(report, JSON.stringify({ blocking: [{ level: 'minor', text: 'Terse' }], suggestions: ['Rename'] }));
  expect((await stage.cli(['validate', report])).exit).toBe(0);
  expect((await stage.fix(report)).exit).toBe(0);
  expect(stage.calls('fixer')[0].task.findings).toMatchObject([{ title: 'Terse', severity: 'minor' }]);

  expect(await stage.fix(report)).toMatchObject({ exit: 1, json: { summary: expect.stringContaining('ledger.json') } });
  expect(stage.ledger()).toEqual([]);

  writeFileSync(report, JSON.stringify({ review: { blocking: [7] } }));
  expect(await stage.cli(['validate', report])).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('$.review.blocking[0]'),
  });
  expect(await stage.fix(report)).toMatchObject({ exit: 2, stderr: expect.stringContaining('is not a report') });
});

test('review --fix that is killed after every journal event ends as the undisturbed one does', {
  timeout: 900_000,
}, async () => {
  const plan = {
    ia: spec(),
    change: right('v1').write,
    reviewer: [{ when: 'v1', ...finds(finding('Overflow')) }, { when: '#' }],
    fixer: right('v2'),
  };
  const lasting = (stage, { passed, attempt, auto_rework }) => ({
    outcome: [passed, attempt, auto_rework],
    files: readdirSync(stage.path('.agent-review'), { recursive: true })
      .filter((path) => !path.includes('/logs'))
      .map((path) => path.replace(/reworks\/[^/]+/, 'reworks/time'))
      .sort(),
    ledger: stage.ledger().map(({ slug, status }) => [slug, status]),
    code: readFileSync(stage.path('add.sh'), 'utf8'),
    fixers: stage.calls('fixer').length,
  });
  const undisturbed = await createStage(plan);
  const expected = lasting(undisturbed, (await undisturbed.review('--fix')).json);
  expect(expected.outcome).toEqual([true, 2, 1]);

  const stage = await createStage(plan);
  const env = { NODE_OPTIONS: `--import=${packPath('test/fixtures/die-after.mjs')}` };
  const ends = [];
  do ends.push(await stage.spawn(['review', '--fix', '--json'], { env }));
  while (ends.at(-1).signal === 'SIGKILL');
  expect(ends.length).toBeGreaterThan(50);
  expect(lasting(stage, JSON.parse(ends.at(-1).stdout))).toEqual(expected);
  expect((await stage.cli(['validate'])).exit).toBe(0);
});
