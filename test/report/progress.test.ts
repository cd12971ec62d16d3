import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { followProgress } from '../../scripts/report/progress.ts';
import { openJournal } from '../../scripts/store/journal.ts';
import { decide } from '../../scripts/workflow/decide.ts';
import { createLoop, finding, finds, RIGHT, WRONG } from '../fixtures/loop.ts';
import { HOSTILE } from './sample-runs.ts';

vi.mock('../../scripts/workflow/decide.ts', { spy: true });
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function record(plan) {
  const loop = await createLoop(plan);
  const { stderr } = await loop.run('--no-prd');
  const file = readdirSync(loop.state, { recursive: true }).find((path) => path.endsWith('run/journal.jsonl'));
  return { stderr, events: openJournal(dirname(dirname(join(loop.state, file)))).read() };
}

let recorded: ReturnType<typeof record>;
/** One real run, whose developer lies, serves most tests. */
function falseClaim() {
  recorded ??= record({
    config: { roles: { developer: 'big-model' } },
    developer: { write: WRONG },
    reviewer: [finds(finding(HOSTILE.replaceAll('\0', '').slice(100, 260))), {}],
    fixer: { write: RIGHT },
  });
  return recorded;
}

/** Follows `events` on a clock that stands at the last of them. */
function watch(events, { terminal = false, fromStart = true } = {}) {
  vi.useFakeTimers({ now: Date.parse(events.at(-1)?.at ?? '2030-01-01') });
  vi.stubEnv('TERM', 'xterm');
  const journal = { events };
  let written = '';
  const stream = { isTTY: terminal, columns: 80, rows: 24, write: (text) => (written += text) };
  const progress = followProgress(() => journal.events, stream, { fromStart });
  const after = (milliseconds) => {
    vi.advanceTimersByTime(milliseconds);
    return written;
  };
  return { ...progress, journal, after };
}

const upTo = (events, label) => events.slice(0, events.findIndex((event) => event.label === label) + 1);
const story = (text) => text.split('\n').filter((line) => !line.startsWith('  …'));

test('the transcript gives the base, then sets each claim against what the controller found', async () => {
  const { stderr } = await falseClaim();
  const expected = [
    /^Base: \w+ at \w{7}\. Change: all edits since \(none yet\)\.$/,
    /AC-1: red at the start/,
    /developer claims: completed, 1 of 1 check passing {2}\(big-model/,
    /^Iteration 1 {2}\(changed: add\.sh\)$/,
    /✗ controller ran AC-1: red\. Exit 1, expected 0\./,
    /✗ controller ran AC-1 again: red\. The claim was false\./,
    /✗ verdict: fail/,
    /Failed \(check\) AC-1: Two numbers are added\./,
    /fixer claims/,
    /^Iteration 2/,
    /✓ controller ran AC-1: green/,
    /✓ gate: hold, after the controller replayed 2 probes/,
    /Cost: unknown/,
  ];
  expect(stderr).toMatch(new RegExp(expected.map(({ source }) => source).join('[^]*'), 'm'));
});

test("a model's words stay on one line, and start no command in a terminal or a CI log", async () => {
  const { stderr } = await falseClaim();
  expect(stderr).toMatch(/Failed \(review\).*owned/);
  expect(stderr).not.toMatch(/[^\P{Cc}\n]|^\s*::|##\[/mu);
});

test('a second terminal that replays from the start tells the same story', async () => {
  const { stderr, events } = await falseClaim();
  const watcher = watch(events);
  watcher.stop();
  expect(story(watcher.after(0).trimEnd())).toEqual(story(stderr));
});

test('a watcher may start before any run, and goes on to the next one', async () => {
  const { events } = await falseClaim();
  const watcher = watch([]);
  expect(watcher.after(100)).toBe('');
  watcher.journal.events = events;
  watcher.after(100);
  watcher.journal.events = [{ ...events[0], at: '2031-01-01T00:00:00.000Z' }];
  expect(watcher.after(100).match(/^Base:/gm)).toHaveLength(2);
});

test('a resumed run is not told again', async () => {
  const { events } = await falseClaim();
  const watcher = watch(upTo(events, 'fixer'), { fromStart: false });
  watcher.journal.events = events;
  expect(watcher.after(100)).toMatch(/Resuming iteration 1\n.*fixer claims/);
  expect(watcher.after(0)).not.toContain('developer');
});

test('more checks cost no more replays', async () => {
  const { events } = await falseClaim();
  const countReplays = (journal) => {
    vi.mocked(decide).mockClear();
    watch(journal).stop();
    return vi.mocked(decide).mock.calls.length;
  };
  const few = countReplays(events);
  expect(few).toBeGreaterThan(0);
  expect(countReplays(events.flatMap((event) => Array(event.kind === 'check' ? 50 : 1).fill(event)))).toBe(few);
});

test('a terminal shows the running role with its model, time and activity, within its width', async () => {
  const events = upTo((await falseClaim()).events, 'developer');
  const watcher = watch(events, { terminal: true });
  watcher.onActivity(events.at(-1).key, `edit\x1b]0;owned\x07\n${'x'.repeat(200)}`);
  const written = watcher.after(65_000);
  const frames = stripVTControlCharacters(written).split('\n');
  expect(frames.findLast((line) => line.includes('developer'))).toMatch(/developer {2}big-model · 1m 05s · edit x+…$/);
  expect(frames.filter((line) => line.length > 80)).toEqual([]);
  expect(written).toContain('cost unknown');
  expect(written).not.toContain('owned');
});

test.each([
  ['', true],
  ['1', false],
])('with NO_COLOR=%j, colour is %j', async (value, hasColour) => {
  const { events } = await falseClaim();
  vi.stubEnv('NO_COLOR', value);
  expect(/\[\d+m/.test(watch(events, { terminal: true }).after(100))).toBe(hasColour);
});

test('a log names a role that takes long, now and then', async () => {
  const watcher = watch(upTo((await falseClaim()).events, 'developer'));
  expect(watcher.after(5000)).not.toContain('developer');
  expect(watcher.after(400_000).match(/… developer.*/g)).toEqual([
    '… developer  big-model · 10s',
    '… developer  big-model · 5m 10s',
  ]);
});

test('cost adds up while every call reports it', async () => {
  const { events } = await falseClaim();
  const price = (event) =>
    event.outcome && event.kind === 'launch' ? { ...event, outcome: { ...event.outcome, costMicros: 250_000 } } : event;
  expect(watch(upTo(events.map(price), 'fixer'), { terminal: true }).after(100)).toMatch(
    /iteration 1 · .* · cost US\$0\.50/,
  );
});

test('a wait for the model counts down', async () => {
  const { events } = await record({ developer: { exit: 75 } });
  const [{ key, input }] = decide(events).steps;
  const at = new Date(Date.parse(input.retryAt) - 300_000).toISOString();
  const watcher = watch([...events, { type: 'began', key, kind: 'pause', label: 'pause', at }], { terminal: true });
  expect(watcher.after(2000)).toMatch(/next try in 4m 59s[\s\S]*next try in 4m 58s/);
});

test('the stage is told in attempts', async () => {
  const loop = await createLoop();
  loop.write(WRONG);
  expect((await loop.cli(['review'])).stderr).toMatch(
    /committed or not\.\n\nAttempt 1 .*[\s\S]*✗ controller ran AC-1: red/,
  );
});
