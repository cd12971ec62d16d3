import { expect, test } from 'vitest';
import { createLoop, PROBES, probe } from '../fixtures/loop.ts';

test('validate names the file, the JSON path and what was expected, for shape and for meaning', async () => {
  const loop = await createLoop({ ia: null });
  const gate = { gate: 'hold', snapshot: 's', independence: 'strict', probes: PROBES, findings: [] };
  loop.write({
    'good.json': JSON.stringify(gate),
    'shape.json': JSON.stringify({ ...gate, probes: [probe('vibes', 'x')] }),
    'meaning.json': JSON.stringify({ ...gate, probes: [probe('state', 'x', 'fail')] }),
    'torn.json': '{\n"gate" 1',
    'unknown.json': '{}',
  });
  const { exit, stdout } = await loop.cli(['validate', 'good.json', 'shape.json', 'meaning.json', 'torn.json']);
  expect(exit).toBe(1);
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^shape\.json: \$\.probes\[0\]\.category must be one of "assertion", .*, got "vibes"$/),
    'meaning.json: $.probes[0].result must be "pass" when the gate holds, got "fail"',
    expect.stringMatching(/^torn\.json: \$ .*line 2/),
    '4 files checked, 3 problems.',
  ]);
  expect(await loop.cli(['validate', 'unknown.json'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('--as'),
  });
  expect((await loop.cli(['validate', 'unknown.json', '--as', 'config'])).exit).toBe(0);
  expect((await loop.cli(['validate', 'unknown.json', '--as', 'ledger'])).exit).toBe(1);
  expect((await loop.cli(['validate', 'absent.json'])).exit).toBe(2);
});

test('an archive that was edited into a success, or lost a file, is invalid', async () => {
  const loop = await createLoop({ developer: { write: { 'add.sh': 'echo 0' } } });
  await loop.run();
  const record = loop.record();
  loop.remove('.agent-review/runs/001/workers/2-fixer.json');
  expect((await loop.cli(['validate'])).stdout).toContain('$.workers[1].path must name a file of the run');
  loop.write({ '.agent-review/runs/001/run.json': JSON.stringify({ ...record, exit_reason: 'goal_met' }) });
  expect((await loop.cli(['validate'])).stdout).toContain('"goal_met" needs a review and a gate that held');
});
