import { expect, test } from 'vitest';
import { readProgram } from '../../scripts/engine/program/read.ts';
import { findAcceptable } from '../../scripts/findings/acceptances.ts';
import { packPath } from '../../scripts/pack.ts';
import { confirmSpec } from '../../scripts/spec/confirm.ts';
import { finding, finds, spec } from '../fixtures/loop.ts';
import { createStage } from '../fixtures/stage.ts';

const entry = (slug, title, source = 'review') => ({ slug, title, source, severity: 'major', status: 'open' });
const ENTRIES = [
  entry('a-slow', 'Slow'),
  entry('b-slow', 'Slow'),
  entry('ac-1', 'AC-1', 'check'),
  entry('c', 'Out of scope', 'guard'),
];

test.each([
  ['slow', /Several findings[\s\S]*a-slow[\s\S]*b-slow/],
  ['fast', /No finding[\s\S]*b-slow {2}Slow$/],
  ['AC-1', /a red check/],
  ['c', /a guard established/],
])('"%s" cannot be accepted', (name, message) => {
  expect(() => findAcceptable(ENTRIES, name)).toThrow(message);
});

test("a piece's finding is accepted in the piece's ledger, and blocks again at a higher severity", async () => {
  const stage = await createStage({ reviewer: [finds(finding('Overflow')), finds(finding('Overflow', 'critical'))] });
  stage.write({ 'shop/IA.md': spec(), 'shop/cart/IA.md': spec() });
  await confirmSpec(stage.root, 'shop/cart/IA.md');
  expect((await stage.review('shop/cart/IA.md')).exit).toBe(1);
  expect((await stage.cli(['accept', 'add-sh-overflow', '--json'])).json.ledgers).toEqual([
    '.agent-review/programs/shop/cart/ledger.json',
  ]);
  expect((await stage.review('shop/cart/IA.md')).json).toMatchObject({ passed: true, task: 'shop--cart' });
  expect(readProgram(stage.root, 'shop').pieces).toMatchObject([{ last: { passed: true } }]);
  expect((await stage.review('shop/cart/IA.md', '--again')).exit).toBe(1);
});

const OVERFLOW = { reviewer: finds(finding('Overflow')) };
const REFUSED = { exit: 2, stderr: expect.stringContaining('A worker has not finished') };

test('nothing is accepted while an interrupted worker is unfinished', async () => {
  const stage = await createStage({ ...OVERFLOW, fixer: { shell: 'echo here > "$OUT/fixer"; sleep 300' } });
  const reviewing = stage.spawn(['review', '--fix']);
  await expect.poll(() => stage.noted('fixer'), { timeout: 60_000 }).toBe('here\n');
  reviewing.kill('SIGINT');
  expect((await reviewing).exitCode).toBe(3);

  expect(await stage.cli(['accept', 'Overflow'])).toMatchObject(REFUSED);
  expect(stage.ledger()).toMatchObject([{ status: 'open' }]);
  await stage.cli(['abort']);
  expect((await stage.cli(['accept', 'Overflow'])).exit).toBe(0);
});

test("nothing is accepted between a worker's end and the look at what it edited", async () => {
  const stage = await createStage(OVERFLOW);
  await stage.review();
  const env = { NODE_OPTIONS: `--import=${packPath('test/fixtures/die-after.mjs')}` };
  while (stage.calls('fixer').length === 0) expect((await stage.spawn(['fix'], { env })).signal).toBe('SIGKILL');

  expect(await stage.cli(['accept', 'Overflow'])).toMatchObject(REFUSED);
  expect((await stage.fix()).json.fixed).toBe(true);
});
