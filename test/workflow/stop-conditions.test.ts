import { expect, test } from 'vitest';
import {
  adds,
  createLoop,
  finding,
  finds,
  HARD_CODED,
  PROBES,
  probe,
  RIGHT,
  right,
  spec,
  WRONG,
} from '../fixtures/loop.ts';

const gateFinding = (title) => ({ severity: 'failed', title, file: 'add.sh', line: 0, evidence: 'Seen.' });
const gateFails = (...titles) => ({ reply: { gate: 'fail', findings: titles.map(gateFinding) } });
const verdicts = (loop) => loop.record().iterations.map(({ verdict, failed, warnings }) => [verdict, failed, warnings]);

test('a false claim becomes one Failed finding, titled by its criterion, and no gate runs on it', async () => {
  const loop = await createLoop({ developer: { write: WRONG }, fixer: { write: RIGHT } });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'fixer', 'reviewer', 'gate']);
  expect(loop.calls('fixer')[0].task.checks).toEqual([{ criterion: 'AC-1', check: adds(2, 3) }]);
  expect(loop.record().iterations[0].checks).toMatchObject([{ criterion: 'AC-1', result: 'fail', exit_code: 1 }]);
  expect(loop.ledger()).toMatchObject([{ slug: 'ac-1', status: 'pass' }]);
});

test('warnings start no other iteration and reach no fixer', async () => {
  const loop = await createLoop({ reviewer: finds(finding('A name is vague', 'minor')) });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(verdicts(loop)).toEqual([['pass_with_warnings', 0, 1]]);
  expect(loop.calls('fixer')).toEqual([]);
  expect(loop.read('REVIEW.md')).toContain('veriloop accept add-sh-a-name-is-vague');
  expect(loop.read('PRD.md')).toMatch(/What remains[\s\S]*A name is vague/);
});

test("a reviewer's own verdict and pre_existing count for nothing", async () => {
  const reply = { verdict: 'pass', findings: [finding('Overflow', 'major', { pre_existing: true })] };
  const loop = await createLoop({ reviewer: { reply } });
  const { json } = await loop.run();
  expect(json).toMatchObject({ exit_reason: 'no_progress', summary: expect.stringContaining('Overflow') });
  expect(loop.read('REVIEW.md').indexOf(json.decision.slice(0, 20))).toBeLessThan(500);
});

test('a stop for no progress says so when the fix traded one finding for another', async () => {
  const loop = await createLoop({
    reviewer: [finds(finding('Overflow')), finds(finding('Underflow'))],
    fixer: right(1),
  });
  expect((await loop.run()).json).toMatchObject({
    summary: expect.stringContaining('closed 1 Failed finding and caused 1: Underflow'),
    next: 'veriloop run IA.md --continue',
  });
});

test('success in the third iteration beats the cap, and a fix that closes more than it causes goes on', async () => {
  const gates = [gateFails('First'), gateFails('Second', 'Third')];
  const met = await createLoop({ gate: [...gates, {}], fixer: [right(1), right(2)] });
  expect((await met.run()).json.exit_reason).toBe('goal_met');
  expect(met.roles().join(' ')).toBe('developer reviewer gate fixer reviewer gate fixer reviewer gate writer');

  const capped = await createLoop({ gate: [...gates, gateFails('First')], fixer: [right(1), right(2)] });
  expect((await capped.run()).json.exit_reason).toBe('iteration_cap');
  expect(capped.ledger().map(({ title, status }) => `${title} ${status}`)).toEqual([
    'First recurred',
    'Second pass',
    'Third pass',
  ]);
});

test('a finding that comes back after it was closed ends the run, at the cap if that comes first', async () => {
  const loop = await createLoop({
    reviewer: [
      finds(finding('Overflow')),
      finds(finding('Other', 'major', { line: null })),
      finds(finding('Overflow')),
    ],
    fixer: [right(1), right(2)],
  });
  expect((await loop.run()).json.exit_reason).toBe('iteration_cap');
  expect(loop.read('REVIEW.md')).toContain('It came back after it had been closed');
  expect(loop.ledger()).toMatchObject([{ slug: 'add-sh-overflow', status: 'recurred' }, { status: 'pass' }]);
});

test("a finding that passed in an earlier run gets its fix, and another specification's findings stay open", async () => {
  const entry = (title, status, ia) => ({
    slug: `add-sh-${title}`,
    severity: 'major',
    title,
    file: 'add.sh',
    first_seen: '2020-01-01T00:00:00Z',
    last_seen: '2020-01-01T00:00:00Z',
    status,
    spec: ia,
  });
  const loop = await createLoop({ reviewer: [finds(finding('back')), {}], fixer: right(1) });
  const findings = [entry('back', 'pass', 'IA.md'), entry('own', 'open', 'IA.md'), entry('other', 'open', 'b/IA.md')];
  loop.write({ '.agent-review/ledger.json': JSON.stringify({ findings }) });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.ledger().map(({ status }) => status)).toEqual(['pass', 'pass', 'open']);
  expect(loop.ledger()[0]).toMatchObject({ first_seen: '2020-01-01T00:00:00Z', last_seen: loop.record().started_at });
});

test.each(['reviewer', 'gate'])(
  'an edit to the worktree under the %s voids the round, which uses no iteration',
  async (role) => {
    const loop = await createLoop();
    const { json: step } = await loop.follow(loop.start('--fresh-agents', '--no-prd'), (each) => each.role === role);
    await expect
      .poll(async () => (await loop.cli(['status', '--json'])).json.running, { timeout: 60_000 })
      .toEqual([role]);
    loop.write(right('edited meanwhile').write);
    const { json } = await loop.follow(loop.submit(step, await loop.play(step)));

    expect(json.exit_reason).toBe('goal_met');
    expect(verdicts(loop).map(([verdict]) => verdict)).toEqual(['pass']);
    expect(loop.calls(role).map(({ brief }) => brief.includes('edited meanwhile'))).toEqual([false, true]);
    expect(loop.calls('fixer')).toEqual([]);
  },
);

test('an empty change is never a pass, unless the specification allows it', async () => {
  const refused = await createLoop({ files: RIGHT, developer: {} });
  expect((await refused.run()).json).toMatchObject({
    exit_reason: 'no_progress',
    summary: expect.stringContaining('The change is empty'),
  });

  const allowed = await createLoop({ files: RIGHT, developer: {}, ia: `---\nallow_noop: true\n---\n${spec()}` });
  expect((await allowed.run('--no-prd')).json).toMatchObject({ exit_reason: 'goal_met', archival_failures: [] });
  expect(allowed.read('REVIEW.md')).toContain('nothing was reviewed');
});

test('a fixer gets the failed probe alone, and a new gate follows the next review', async () => {
  const probes = [probe('boundary', 'sh .probes/1/passing.sh'), probe('property', 'sh .probes/2/failing.sh', 'fail')];
  const loop = await createLoop({
    developer: { write: HARD_CODED },
    gate: [
      {
        write: { '.probes/1/passing.sh': `${adds(1, 4)} # PASSED-PROBE`, '.probes/2/failing.sh': adds(1, 1) },
        text: 'GATE-REASONING\n```json\n<reply>\n```',
        reply: { gate: 'fail', probes, findings: [{ ...gateFinding('The sum is always 5'), probe: 2 }] },
      },
      { shell: 'test ! -e .probes', reply: { probes: PROBES } },
    ],
    fixer: { write: RIGHT, shell: 'cp -r "$VERILOOP_STAGING/.probes" .; find .probes -type f > "$OUT/lent"' },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  const [fixer] = loop.calls('fixer');
  expect(loop.noted('lent')).toBe('.probes/2/failing.sh\n');
  expect(fixer.task.checks).toEqual([{ criterion: 'The sum is always 5', check: 'sh .probes/2/failing.sh' }]);
  expect(JSON.stringify(fixer)).not.toMatch(/PASSED-PROBE|passing\.sh|GATE-REASONING/);
  expect(loop.record().changed_files).toEqual(['add.sh']);
  expect(loop.ledger()).toMatchObject([{ title: 'The sum is always 5', source: 'gate', status: 'pass' }]);
});

test('a fix that leaves red a command which was green on the base ends the run before another review', async () => {
  const broken = finding('The notes are gone', 'major', { repro: 'test -f notes.txt' });
  const loop = await createLoop({
    files: { 'add.sh': '', 'notes.txt': 'x' },
    developer: { write: RIGHT, shell: 'rm notes.txt' },
    reviewer: finds(broken),
    fixer: right(1),
  });
  expect((await loop.run()).json.exit_reason).toBe('worker_failed');
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'fixer']);
  expect(loop.record().workers[1].failing_check).toBe('The notes are gone');
});

test('a command that was never green, and stays red, is left to a person', async () => {
  const loop = await createLoop({
    reviewer: [finds(finding('Doubtful', 'major', { repro: 'false' })), {}],
    fixer: right(1),
  });
  expect(await loop.run('--no-prd')).toMatchObject({ exit: 3, json: { paused: 'human' } });
  expect((await loop.run('--no-prd')).json.paused).toBe('human');
  expect((await loop.cli(['approve', '--json'])).json.exit_reason).toBe('goal_met');
  expect(loop.record().matters).toMatchObject([{ decision: 'approved' }]);
});

test('findings reach fixers 32 at a time, with unique titles, and warnings never do', async () => {
  const many = Array.from({ length: 33 }, (_, index) => finding('Same title', 'major', { file: `${index}.sh` }));
  const loop = await createLoop({
    reviewer: [finds(...many, finding('ONLY-A-WARNING', 'minor')), {}],
    fixer: right(1),
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  const fixers = loop.calls('fixer');
  expect(fixers.map(({ task }) => new Set(task.checks.map(({ criterion }) => criterion)).size)).toEqual([32, 1]);
  expect(fixers[0].brief).toContain('Negative numbers.');
  expect(JSON.stringify(fixers)).not.toContain('ONLY-A-WARNING');
});

test('a second rejection by a person is no recurrence', async () => {
  const loop = await createLoop({
    config: { profiles: { default: { stages: ['commands', 'review', 'human'] } } },
    fixer: [right(1), right(2)],
  });
  await loop.run('--no-prd');
  for (const reason of ['Too slow', 'Too vague'])
    expect((await loop.cli(['approve', '--reject', reason, '--json'])).json.paused).toBe('human');
  expect((await loop.cli(['approve', '--json'])).json.exit_reason).toBe('goal_met');
});

test('a huge title reaches the fixer as detail, and a warning that nobody fixed is not called resolved', async () => {
  const loop = await createLoop({
    reviewer: [finds(finding(`${'Long '.repeat(4000)}END`), finding('Vague', 'minor')), {}],
    fixer: right(1),
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.calls('fixer')[0].brief).toContain('END');
  expect(loop.read('REVIEW.md')).toMatch(/\*\*Unchecked\*\* · Vague.*may still hold/);
});
