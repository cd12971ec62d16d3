import { expect, test } from 'vitest';
import { findingBlocks } from '../../scripts/cli/findings-text.ts';
import { createLoop, finding, finds, RIGHT, STUB } from '../fixtures/loop.ts';
import * as made from '../report/runs.ts';

const redCheck = (trigger) =>
  findingBlocks([
    made.finding({ source: 'check', title: 'AC-1', file: null, line: null, repro: 'pytest', trigger }),
  ]).join('\n');

test('a failed review prints a finding once, with its code, its basis and its command, in 80 columns', async () => {
  const trigger = 'Any caller that passes a negative number gets a wrong sum. '.repeat(4);
  const loop = await createLoop({
    files: { ...STUB, 'use.sh': '\uFEFF# Uses it.\r\nsh add.sh 1 -1\r\n' },
    reviewer: finds(
      finding('Loses the sign', 'major', { file: 'use.sh', line: 2, trigger, repro: 'grep -q todo add.sh' }),
    ),
  });
  loop.write(RIGHT);
  const { stdout, stderr } = await loop.cli(['review']);
  expect(`${stderr}${stdout}`.match(/Loses the sign/g)).toHaveLength(1);
  expect(stdout).toContain(
    'Failed [major] use.sh:2 Loses the sign\n    1 | # Uses it.\n  > 2 | sh add.sh 1 -1\n  Trigger:',
  );
  expect(stdout).toMatch(/Basis \(regression\)[\s\S]*\n {2}Reproduce: grep -q todo add\.sh\n/);
  expect(
    stdout
      .split('\n\n')[1]
      .split('\n')
      .filter((line) => line.length > 80),
  ).toEqual([]);

  loop.write({ 'use.sh': 'edited since\n' });
  expect((await loop.cli(['status'])).stdout).toContain('> 2 | sh add.sh 1 -1');
  expect((await loop.cli(['validate'])).exit).toBe(0);
});

test('a red check shows its failing tests and their complaints, and no rows of dots', () => {
  const output = `tests/test_a.py ....F... [ 50%]\n${'.'.repeat(70)} [100%]\n    def test_sum():\nE   assert 1 == 5\n1 failed`;
  expect(
    redCheck(`Exit 1, expected 0. Failed: "test_a.py::test_sum", "says \\"hi\\"", and 3 more. See "Known".\n${output}`),
  ).toContain(
    '  Result: Exit 1, expected 0.\n    ✗ test_a.py::test_sum\n    ✗ says "hi"\n    ✗ and 3 more\n    | E   assert 1 == 5\n    | 1 failed\n  Note: See "Known".\n  Basis',
  );
  const tap = 'not ok 1 - sum\n  error: |-\n    + van: 25\n    - van: 55\n  expected:';
  expect(redCheck(`Exit 1, expected 0. Failed: "sum".\n${tap}`)).toMatch(/\+ van: 25\n.*- van: 55/);
  expect(redCheck(`Exit 1, expected 0.\n${output}`)).toMatch(/expected 0\.\n {4}\| +def test_sum[^%]*\| 1 failed\n/);
});

test("the user's own abort is not called a blocked worker, except in --json", async () => {
  const loop = await createLoop({ developer: { exit: 75 } });
  await loop.run();
  const texts = [await loop.cli(['abort']), await loop.cli(['status'])].map(({ stdout }) => stdout);
  for (const text of [...texts, loop.read('REVIEW.md')]) {
    expect(text).toContain('aborted');
    expect(text).not.toContain('blocked');
  }
  expect(loop.record().exit_reason).toBe('worker_blocked');
  const refused = await loop.cli(['report', '--out', 'add.sh/in/report.md']);
  expect(refused.stderr).toMatch(/^veriloop: Cannot use add\.sh\/in: not a directory\./);
});

test('a command of several lines is printed as it can be pasted', async () => {
  const repro = "sh <<'EOF'\ngrep -q todo add.sh\nEOF";
  const loop = await createLoop({ reviewer: finds(finding('Loses the note', 'major', { repro })) });
  loop.write(RIGHT);
  expect((await loop.cli(['review'])).stdout).toContain(`  Reproduce:\n${repro}\n`);
});
