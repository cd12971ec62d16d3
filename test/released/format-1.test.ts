import { expect, test } from 'vitest';
import { FORMAT_NAMES } from '../../scripts/report/formats.ts';
import { finding, finds, probe, SILENT, spec } from '../fixtures/loop.ts';
import { createReleasedRepository, RECORDS } from './repository.ts';

const LEDGER = '.agent-review/ledger.json';
const ATTEMPTS = '.agent-review/tasks/branch-topic/attempts';

const WARNING = 'No usage message';
const ODD = finding('An odd number loses its half', 'major', { file: 'half.sh' });
const ACCEPTED = finding('An empty name is greeted', 'major', { file: 'greet.sh', line: 19 });
const FAILED = finding('A star in the name lists files', 'major', { file: 'greet.sh', line: 20 });
const PRE_EXISTING = 'The log is never written';

const titled = (findings, title) => findings.find((entry) => entry.title === title);

/** The stored records that are gone or differ. The ledger is left out, since commands update it. */
const alteredRecords = (repo) =>
  Object.keys(RECORDS).filter(
    (path) => path !== LEDGER && !(repo.exists(path) && repo.read(path) === `${RECORDS[path]}`),
  );

test('the rebuilt repository has the commits and ignores the logs, as the original did', async () => {
  const repo = await createReleasedRepository();
  const { sha } = repo.json(`${ATTEMPTS}/2/verdicts/review.json`);
  expect(repo.git('rev-parse', 'halving~', 'main~', 'topic').split('\n')).toEqual([
    repo.record('004').base.commit,
    repo.record('003').base.commit,
    sha,
  ]);
  expect(repo.git('check-ignore', `${ATTEMPTS}/1/logs/review-1-1.jsonl`)).not.toBe('');
});

test('validate accepts the records, and still sees an artifact that was changed', async () => {
  const repo = await createReleasedRepository();
  expect(await repo.cli(['validate', '--json'])).toMatchObject({ exit: 0, json: { problems: [] } });

  repo.write({ '.agent-review/runs/001/artifacts/1-developer-1-sum.txt': '2 + 3 = 6\n' });
  expect((await repo.cli(['validate'])).exit).toBe(1);
});

test('status gives every run and the last verdict', async () => {
  const repo = await createReleasedRepository({ branch: 'topic' });
  const { exit, json } = await repo.cli(['status', '--json']);
  expect(exit).toBe(0);
  expect(json.history).toMatchObject([
    { run: '004', spec: 'halving/IA.md', exit_reason: 'no_progress' },
    { run: '003', spec: 'shop/IA.md', exit_reason: 'goal_met' },
    { run: '002', spec: 'shop/IA.md', exit_reason: 'goal_met' },
    { run: '001', spec: 'IA.md', exit_reason: 'goal_met' },
  ]);
  expect(json).toMatchObject({ task: 'branch-topic', attempt: 2, passed: false, reason: 'review_findings' });
  expect(json.findings).toMatchObject([
    { title: FAILED.summary, failed: true },
    { title: ACCEPTED.summary, failed: false, accepted: true },
    { title: PRE_EXISTING, failed: false, pre_existing: true },
  ]);
  expect(await repo.cli(['status'])).toMatchObject({ exit: 0, stdout: expect.stringContaining(FAILED.summary) });
});

test('the program is still complete, and running it again calls no agent', async () => {
  const repo = await createReleasedRepository();
  const pieces = ['cart', 'till', 'shop-followups'].map((piece) => ({ piece, state: 'finished' }));
  expect(await repo.cli(['status', 'shop', '--json'])).toMatchObject({
    exit: 0,
    json: { complete: true, pieces, ready: [] },
  });
  expect(await repo.cli(['run', 'shop', '--json'])).toMatchObject({
    exit: 0,
    json: { complete: true, proposed: null },
  });
  expect(repo.calls()).toEqual([]);
  expect(alteredRecords(repo)).toEqual([]);
});

// Every format shows the `open` findings. Only the two documents must show those that are `settled`.
test.each([
  {
    name: '1',
    outcome: 'passed',
    open: [WARNING],
    settled: ['The second number is ignored', 'A negative number loses its sign'],
  },
  { name: '2', outcome: 'passed' },
  { name: '3', outcome: 'passed' },
  { name: '4', outcome: 'failed', open: [ODD.summary] },
  { name: 'shop/cart', outcome: 'passed', open: ['The cart has no shebang'] },
  { name: 'shop/till', outcome: 'passed' },
  { name: 'shop/shop-followups', outcome: 'passed' },
  { name: `${ATTEMPTS}/1`, outcome: 'failed', open: ['The greeting is misspelt', ACCEPTED.summary] },
  { name: 'branch-topic', outcome: 'failed', open: [FAILED.summary, PRE_EXISTING], settled: [ACCEPTED.summary] },
])(
  'report $name gives its outcome and findings in every format',
  async ({ name, outcome, open = [], settled = [] }) => {
    const repo = await createReleasedRepository();
    const env = { GITHUB_STEP_SUMMARY: '' };
    for (const format of FORMAT_NAMES) {
      const { exit, json } = await repo.cli(['report', name, '--format', format, '--json'], { env });
      expect({ exit, ...json }).toMatchObject({ exit: 0, format, outcome, report: expect.stringMatching(/\S/) });
      const titles = ['md', 'html'].includes(format) ? [...open, ...settled] : open;
      for (const title of titles) expect(json.report, format).toContain(title);
      if (format === 'sarif') expect(JSON.parse(json.report).version).toBe('2.1.0');
    }
  },
);

test('every specification is still confirmed, so confirming it again changes nothing', async () => {
  const repo = await createReleasedRepository();
  for (const path of ['IA.md', 'halving/IA.md', 'shop']) expect((await repo.cli(['confirm', path])).exit, path).toBe(0);
  expect(repo.git('diff', '--name-only')).toBe('');
});

test('the acceptance holds in a new review, which is the next attempt', async () => {
  const repo = await createReleasedRepository({ branch: 'topic', reviewer: finds(ACCEPTED, FAILED) });
  const { exit, json } = await repo.cli(['review', '--json']);
  expect([exit, json.attempt]).toEqual([1, 3]);
  expect(titled(json.findings, ACCEPTED.summary)).toMatchObject({ failed: false, accepted: true });
  expect(titled(json.findings, FAILED.summary)).toMatchObject({ failed: true });
  expect(titled(repo.ledger(), ACCEPTED.summary).reason).toBe('Callers always give a name');
  expect(alteredRecords(repo)).toEqual([]);
  expect((await repo.cli(['validate'])).exit).toBe(0);
});

test('once the old Failed finding is accepted a review passes, since the pre-existing one never failed', async () => {
  const repo = await createReleasedRepository({ branch: 'topic', reviewer: finds(ACCEPTED, FAILED) });
  expect((await repo.cli(['accept', FAILED.summary, '--reason', 'Names are letters'])).exit).toBe(0);
  const { exit, json } = await repo.cli(['review', '--json']);
  expect([exit, json.passed]).toEqual([0, true]);
  expect(titled(json.findings, FAILED.summary)).toMatchObject({ failed: false, accepted: true });
  expect((await repo.cli(['validate'])).exit).toBe(0);
});

test('run --continue hands the open finding of the unsuccessful run to a fixer', async () => {
  const fixer = { write: { 'half.sh': 'expr $1 / 2\n' } };
  const repo = await createReleasedRepository({ branch: 'halving', fixer, reviewer: finds(ODD) });
  expect((await repo.cli(['run', 'halving/IA.md', '--continue', '--hint', 'Print 2.5'])).exit).toBe(1);
  expect(repo.calls()[0]).toMatchObject({ role: 'fixer', brief: expect.stringContaining(ODD.summary) });
  expect(repo.record('005').base.commit).toBe(repo.record('004').base.commit);
  expect(alteredRecords(repo)).toEqual([]);
});

test('beside committed records a new run takes the next number, replaces the documents and loses nothing', async () => {
  const repo = await createReleasedRepository({
    developer: { write: { 'double.sh': 'echo $(($1 * 2))\n' } },
    probes: [probe('boundary', 'test "$(sh double.sh 0)" = 0'), probe('property', 'test "$(sh double.sh -1)" = -2')],
  });
  const entries = repo.ledger();
  repo.write({ 'IA.md': spec('- AC-1: A number is doubled.\n  Check: `test "$(sh double.sh 2)" = 4`') });
  await repo.cli(['confirm']);
  repo.commit();

  expect(await repo.run()).toMatchObject({ exit: 0, json: { exit_reason: 'goal_met' } });
  expect(repo.record('005')).toMatchObject({ spec: 'IA.md', changed_files: ['double.sh'] });
  expect(repo.exists('.agent-review/.gitignore')).toBe(false);
  expect(repo.git('diff', '--name-only', '--', '*.md').split('\n')).toEqual(['PRD.md', 'REVIEW.md']);
  expect(alteredRecords(repo)).toEqual([]);
  const others = (ledger) => ledger.filter((entry) => entry.spec !== 'IA.md');
  expect(others(repo.ledger())).toMatchObject(others(entries));
  expect(repo.ledger().map(({ slug }) => slug)).toEqual(entries.map(({ slug }) => slug));
  expect((await repo.cli(['validate'])).exit).toBe(0);
});

test('a Failed finding that the released version left open is not closed by a silent reviewer', async () => {
  const repository = await createReleasedRepository({ branch: 'topic', reviewer: SILENT, recheck: SILENT });
  const { exit, json } = await repository.cli(['review', '--json']);
  expect([exit, json.findings.filter(({ failed }) => failed).length]).toEqual([1, 1]);
});

test.each([
  ['its records', '.'],
  ['only its REVIEW.md', 'notes.txt'],
])('a task that was merged with %s is finished, until its text changes', async (_, committed) => {
  const repo = await createReleasedRepository();
  const pick = async () => (await repo.cli(['check', '--json'])).json.spec;
  if (committed === '.') repo.remove('REVIEW.md');
  repo.write({ 'notes.txt': 'teh\n' });
  repo.git('add', committed);
  repo.git('commit', '-qm', 'Merge');
  repo.write({ 'notes.txt': 'the\n' });
  expect(await pick()).toBeNull();

  repo.write({ 'IA.md': repo.read('IA.md').replace('Negative', 'Large') });
  await repo.cli(['confirm']);
  repo.git('commit', '-qm', 'Ask for more', 'IA.md');
  expect(await pick()).toBe('IA.md');
});
