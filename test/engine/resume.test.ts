import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packPath } from '../../scripts/pack.ts';
import { readProcess } from '../../scripts/workspace/process-table.ts';
import { createLoop, finding, finds, RIGHT, right } from '../fixtures/loop.ts';

const gateFails = {
  reply: {
    gate: 'fail',
    findings: [{ severity: 'failed', title: 'Slow', file: 'add.sh', line: 0, evidence: 'Seen.' }],
  },
};
const THREE_ITERATIONS = {
  developer: right('v1'),
  reviewer: [{ when: 'v1', ...finds(finding('Overflow'), finding('Vague', 'minor')) }, { when: '#' }],
  gate: [{ when: 'v2', ...gateFails }, { when: '#' }],
  fixer: [
    { when: 'v1', ...right('v2') },
    { when: '#', ...right('v3') },
  ],
};

const liveFolder = (loop) => join(loop.state, readdirSync(loop.state)[0], 'run');
const journalOf = (loop) => join(liveFolder(loop), 'journal.jsonl');
const eventsOf = (loop) => readFileSync(journalOf(loop), 'utf8').split('\n').filter(Boolean).map(JSON.parse);
const finishedCalls = (loop) =>
  eventsOf(loop).filter(({ kind, outcome }) => kind === 'launch' && outcome?.status === 'completed').length;
const lasting = (loop) => ({
  files: readdirSync(loop.path('.agent-review'), { recursive: true }).sort(),
  ledger: loop.ledger().map(({ slug, status }) => [slug, status]),
  code: loop.read('add.sh'),
  live: readdirSync(liveFolder(loop)),
  calls: finishedCalls(loop),
});

async function killAfterEveryEvent(loop, args) {
  for (let kills = 0; ; kills++) {
    const ended = await loop.spawn([...args, '--json'], {
      env: { NODE_OPTIONS: `--import=${packPath('test/fixtures/die-after.mjs')}` },
    });
    if (ended.signal !== 'SIGKILL') return { kills, exit: ended.exitCode, json: JSON.parse(ended.stdout) };
  }
}

test('a three-iteration run that is killed after every journal event ends as the undisturbed one does', {
  timeout: 900_000,
}, async () => {
  const undisturbed = await createLoop(THREE_ITERATIONS);
  const { exit, json } = await undisturbed.run();
  expect([json.exit_reason, undisturbed.record().iterations.length]).toEqual(['goal_met', 3]);

  const loop = await createLoop(THREE_ITERATIONS);
  const { kills, ...ended } = await killAfterEveryEvent(loop, ['run']);
  expect(ended).toEqual({ exit, json });
  expect(kills).toBeGreaterThanOrEqual(eventsOf(undisturbed).length);
  expect(lasting(loop)).toEqual(lasting(undisturbed));
  expect(loop.calls('fixer')).toHaveLength(2);
  expect((await loop.cli(['validate'])).exit).toBe(0);
});

test('a torn last line is survived, and an archive step that is done again writes one archive and one ledger', async () => {
  const loop = await createLoop({ reviewer: finds(finding('Vague', 'minor')) });
  const first = await loop.run();
  const before = [lasting(loop), loop.ledger(), loop.read('REVIEW.md')];
  writeFileSync(journalOf(loop), readFileSync(journalOf(loop), 'utf8').slice(0, -40));

  expect((await loop.run()).json).toEqual(first.json);
  appendFileSync(journalOf(loop), '{"at":"20');
  expect((await loop.cli(['status', '--json'])).json.exit_reason).toBe('goal_met');
  expect([readdirSync(loop.path('.agent-review/runs')), loop.ledger(), loop.read('REVIEW.md')]).toEqual([
    ['001'],
    before[1],
    before[2],
  ]);
  expect(loop.calls()).toHaveLength(4);
});

test("a dead run's agent, even one that left its session, is ended before its replacement starts", async () => {
  const daemon = `setsid sh -c 'echo $$ > "$OUT/pid"; exec sleep 300' & sleep 300`;
  const loop = await createLoop({
    developer: [
      { shell: daemon },
      { write: RIGHT, shell: 'cat /proc/$(cat "$OUT/pid")/environ > "$OUT/survivor" || true' },
    ],
  });
  const first = loop.spawn(['run', '--no-prd']);
  await expect.poll(() => loop.noted('pid'), { timeout: 60_000 }).toMatch(/\d\n/);
  first.kill('SIGKILL');
  await first;
  expect(readProcess(Number(loop.noted('pid')))).toBeTruthy();

  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.noted('survivor')).toBe('');
});

test('a run does not resume on a specification that has since been changed, or with a new hint', async () => {
  const loop = await createLoop({ developer: { exit: 75 } });
  await loop.run();
  expect(await loop.run('--continue', '--hint', 'New')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('no new hint'),
  });
  loop.write({ 'IA.md': loop.read('IA.md').replace('a sum', 'a product') });
  expect(await loop.run()).toMatchObject({ exit: 2, stderr: expect.stringContaining('veriloop abort') });
  await loop.cli(['confirm']);
  expect(await loop.run()).toMatchObject({ exit: 2, stderr: expect.stringContaining('veriloop abort') });
});

test('a review neither resumes on an outdated specification nor passes over an edited one', async () => {
  const loop = await createLoop({ files: { 'add.sh': '', '.gitignore': 'IA.md\n' }, reviewer: [{ exit: 75 }, {}] });
  loop.write(RIGHT);
  expect((await loop.cli(['review'])).exit).toBe(3);
  loop.write({ 'IA.md': loop.read('IA.md').replace('= 5', '= 6') });
  expect(await loop.cli(['review'])).toMatchObject({ exit: 2, stderr: expect.stringContaining('veriloop confirm') });
  await loop.cli(['confirm']);
  expect((await loop.cli(['review', '--json'])).json.reason).toBe('commands_failed');
});

test('run sleeps through an unavailable model, and goes on by itself', async () => {
  const loop = await createLoop({ developer: [{ exit: 75 }, { write: RIGHT }], reviewer: [{ exit: 75 }, {}] });
  // The controller's clock is a day ahead of the times that it records, so every wait is already over.
  const env = { CI: '', NODE_OPTIONS: '--import=data:text/javascript,Date.now=()=>+new(Date)+864e5' };
  expect((await loop.cli(['run', '--no-prd'], { env })).exit).toBe(0);
  expect(loop.roles()).toEqual(['developer', 'developer', 'reviewer', 'reviewer', 'gate']);
});

test('a disk that fills up in the middle of an event stops the run with its cause, and a resume finishes it', async () => {
  const loop = await createLoop();
  const env = { NODE_OPTIONS: `--import=${packPath('test/fixtures/full-disk.mjs')}` };
  expect(await loop.cli(['run', '--no-prd'], { env })).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/no space left on device[\s\S]*same command/),
  });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'gate']);
});
