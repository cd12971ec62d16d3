import { readFileSync } from 'node:fs';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { confirmSpec } from '../../scripts/spec/confirm.ts';
import { createLoop, finding, finds, right, spec, WRONG } from '../fixtures/loop.ts';
import { createStage } from '../fixtures/stage.ts';

const LEDGER = '.agent-review/ledger.json';
const CART_LEDGER = '.agent-review/programs/shop/cart/ledger.json';
const [OLD, NEW] = ['add-sh-sum-overflows', 'add-sh-large-sum-wraps'];
const LINK = `veriloop accept ${NEW} --same-as ${OLD}`;
const WHY = 'Inputs are small';
const AT = '2025-01-01T00:00:00.000Z';

const entry = (title, more = {}) => ({
  slug: `${more.file ?? 'add.sh'} ${title}`.toLowerCase().replace(/\W+/g, '-'),
  severity: 'major',
  title,
  file: 'add.sh',
  first_seen: AT,
  last_seen: AT,
  status: 'accepted',
  spec: 'earlier/IA.md',
  source: 'review',
  ...more,
});
const ledgerOf = (...findings) => JSON.stringify({ findings });
const linksIn = ({ stdout }) => stdout.match(/veriloop accept \S+ --same-as \S+/g) ?? [];
const link = (loop, ...flags) => loop.cli(['accept', NEW, '--same-as', OLD, ...flags]);

/** A fresh review, as the terminal shows it, by a reviewer that reports these findings. */
function reviewFinding(stage, findings, ...args) {
  stage.setPlan({ reviewer: finds(...findings) });
  return stage.cli(['review', '--again', ...args]);
}

/** A branch on which the user has accepted "Sum overflows", and which "Large sum wraps" now blocks. */
async function createReworded(...flags) {
  const stage = await createStage();
  await reviewFinding(stage, [finding('Sum overflows')]);
  expect((await stage.cli(['accept', OLD, ...flags])).exit).toBe(0);
  expect((await reviewFinding(stage, [finding('Large sum wraps')])).exit).toBe(1);
  return stage;
}

test('a review chooses the hint by file, severity and title', async () => {
  const stage = await createStage();
  const wraps = [finding('Large sum wraps')];
  const unfit = [
    entry('Large sum wraps', { file: 'other.sh' }),
    entry('Large sum wraps round', { severity: 'minor' }),
    entry('Large sum wraps over', { status: 'open' }),
  ];
  stage.write({ [LEDGER]: ledgerOf(...unfit) });
  const none = await reviewFinding(stage, wraps);
  expect([none.exit, linksIn(none)]).toEqual([1, []]);

  for (const severity of ['major', 'critical']) {
    const fit = [
      entry('A name is vague', { reason: 'Style' }),
      entry('Sum overflows', { severity, spec: 'later/IA.md' }),
      entry('Sum overflows', { severity, reason: WHY }),
      entry('No usage text', { reason: 'Internal' }),
    ];
    stage.write({ [LEDGER]: ledgerOf(...unfit, ...fit) });
    const hinted = await reviewFinding(stage, [...wraps, finding('A nit', 'minor')]);
    expect([hinted.exit, linksIn(hinted)]).toEqual([1, [LINK]]);
    expect(hinted.stdout).toContain(`may be a rewording of the accepted "Sum overflows" (reason: ${WHY})`);
    expect(hinted.stdout).not.toMatch(/Style|Internal/);
  }
  expect(linksIn(await stage.cli(['review']))).toEqual([LINK]);
  expect(linksIn(await stage.cli(['status']))).toEqual([LINK]);
  for (const args of [['review', '--json'], ['status', '--json'], ['report']])
    expect((await stage.cli(args)).stdout).not.toMatch(/same-as|rewording|Inputs are small/);

  const reopened = await reviewFinding(await createReworded(), [...wraps, finding('Sum overflows', 'critical')]);
  expect([reopened.exit, linksIn(reopened)]).toEqual([1, []]);

  const red = await createStage({ ia: spec(undefined, '- Protected: `add.sh`'), change: WRONG });
  const anywhere = [entry('Sum overflows'), entry('Unclear', { file: null })];
  red.write({ [LEDGER]: ledgerOf(...anywhere.map((each) => ({ ...each, severity: 'critical' }))) });
  const established = await reviewFinding(red, []);
  expect(red.ledger().filter(({ status }) => status === 'open')).toMatchObject([
    { source: 'check', file: null },
    { source: 'guard', file: 'add.sh' },
  ]);
  expect([established.exit, linksIn(established)]).toEqual([1, []]);
});

test('in the loop, only the user sees the hint, and the link lets the next run pass', async () => {
  const loop = await createLoop({ reviewer: finds(finding('Large sum wraps')), fixer: right('fixed') });
  loop.write({ [LEDGER]: ledgerOf(entry('Sum overflows', { reason: WHY })) });
  const blocked = await loop.cli(['run', 'IA.md']);
  expect([blocked.exit, linksIn(blocked)]).toEqual([1, [LINK]]);
  expect(blocked.stdout).toContain(`"Sum overflows" (reason: ${WHY})`);
  const stored = [loop.root, loop.state].flatMap((cwd) => glob.sync('**', { cwd, dot: true, absolute: true }));
  expect(stored.filter((file) => readFileSync(file, 'utf8').includes(LINK))).toEqual([]);

  expect((await link(loop)).exit).toBe(0);
  const fixers = loop.calls('fixer').length;
  const next = await loop.cli(['run', 'IA.md', '--continue']);
  expect([next.exit, linksIn(next)]).toEqual([0, []]);
  expect(loop.calls('fixer')).toHaveLength(fixers);
  expect(loop.roles()).toEqual(expect.arrayContaining(['developer', 'reviewer', 'fixer', 'gate']));
  expect(JSON.stringify(loop.calls())).not.toMatch(/--same-as|sum.overflows|Inputs are small/i);
});

test.each([
  ['linked', ['--same-as', OLD]],
  ['accepted', []],
])('a continued run gives no fixer a finding that was %s since', async (_, flags) => {
  const fixer = { reply: { status: 'blocked', blocker: { message: 'The finding is wrong.' } } };
  const loop = await createLoop({ reviewer: finds(finding('Large sum wraps'), finding('No usage text')), fixer });
  loop.write({ [LEDGER]: ledgerOf(entry('Sum overflows')) });
  expect((await loop.run()).json.exit_reason).toBe('worker_blocked');

  expect((await loop.cli(['accept', NEW, ...flags])).exit).toBe(0);
  expect((await loop.run('--continue')).json.exit_reason).toBe('worker_blocked');
  const order = JSON.stringify(loop.calls('fixer')[1]);
  expect(order).toContain('No usage text');
  expect(order).not.toContain('Large sum wraps');

  expect((await loop.cli(['accept', 'No usage text', ...flags])).exit).toBe(0);
  expect((await loop.run('--continue')).json.exit_reason).toBe('goal_met');
  expect(loop.calls('fixer')).toHaveLength(2);
});

test('whatever a link does not name still blocks', async () => {
  const stage = await createReworded();
  expect((await link(stage)).exit).toBe(0);
  expect((await stage.review()).exit).toBe(0);
  for (const other of [
    finding('Big totals wrap'),
    finding('Large sum hangs'),
    finding('Large sum wraps', 'critical'),
  ]) {
    const { exit, stdout } = await reviewFinding(stage, [other]);
    expect(exit).toBe(1);
    expect(stdout).toContain(`Failed [${other.severity}] add.sh:1 ${other.summary}`);
  }
});

test('the reason records the link', async () => {
  const stage = await createReworded('--reason', WHY);
  const [earlier, reworded] = stage.ledger();
  expect((await link(stage)).exit).toBe(0);
  expect(stage.ledger()).toEqual([
    earlier,
    { ...reworded, status: 'accepted', by_file: true, reason: `Same as ${OLD}: ${WHY}` },
  ]);
  expect((await stage.cli(['validate'])).exit).toBe(0);

  await stage.cli(['accept', 'Large sum wraps', '--same-as', 'Sum overflows', '--reason', 'As before']);
  expect((await reviewFinding(stage, [finding('Large sum wraps')])).exit).toBe(0);
  expect(stage.ledger()).toEqual([earlier, expect.objectContaining({ reason: `Same as ${OLD}: As before` })]);
  expect((await stage.cli(['validate'])).exit).toBe(0);

  const unexplained = await createReworded();
  await link(unexplained);
  expect(unexplained.ledger()[1].reason).toBe(`Same as ${OLD}`);
});

test('accept refuses a link that no acceptance covers', async () => {
  const stage = await createStage();
  const sources = ['check', 'guard', 'gate', 'person'];
  const ledgers = {
    [LEDGER]: ledgerOf(
      entry('Sum overflows'),
      entry('Large sum wraps', { status: 'open' }),
      entry('Open', { status: 'open' }),
      entry('Mild', { severity: 'minor' }),
      ...sources.map((source) => entry(source, { source, status: 'open' })),
    ),
    [CART_LEDGER]: ledgerOf(entry('Elsewhere'), entry('Open')),
  };
  stage.write(ledgers);
  for (const [name, earlier, message] of [
    [NEW, 'unknown', 'No finding'],
    [NEW, '', 'No finding'],
    [NEW, 'add-sh-elsewhere', 'No finding in the same ledger'],
    [NEW, 'add-sh-open', 'is not accepted'],
    [NEW, 'add-sh-mild', 'a lower severity'],
    [OLD, OLD, 'itself'],
    ['unknown', OLD, 'No finding'],
    ...sources.map((source) => [source, OLD, 'cannot be accepted']),
  ]) {
    const refused = await stage.cli(['accept', name, '--same-as', earlier]);
    expect(refused).toMatchObject({ exit: 2, stderr: expect.stringContaining(message) });
    for (const [path, text] of Object.entries(ledgers)) expect(stage.read(path)).toBe(text);
  }

  // Another task's older entry, which the acceptance does cover, cannot stand in for the one that blocks.
  const blocking = (more) =>
    entry('Large sum wraps', { status: 'open', spec: 'later/IA.md', last_seen: '2025-02-01T00:00:00.000Z', ...more });
  const critical = blocking({ severity: 'critical' });
  for (const [older, ofRoot, ofCart, message] of [
    [{ reason: 'My own words' }, [critical], [], 'a lower severity'],
    [{ status: 'open', severity: 'minor' }, [critical], [], 'a lower severity'],
    [{ status: 'pass' }, [{ ...critical, status: 'recurred' }], [], 'a lower severity'],
    [{ status: 'open' }, [], [entry('Sum overflows'), critical], 'a lower severity'],
    [{ status: 'open' }, [], [entry('Sum overflows', { status: 'open' }), blocking()], 'is not accepted'],
    [{ status: 'open' }, [], [blocking()], 'No finding in the same ledger'],
    [{ status: 'open' }, [blocking({ source: 'gate' })], [], 'cannot be accepted'],
  ]) {
    const shared = {
      [LEDGER]: ledgerOf(entry('Sum overflows'), entry('Large sum wraps', older), ...ofRoot),
      [CART_LEDGER]: ledgerOf(...ofCart),
    };
    stage.write(shared);
    expect(await link(stage)).toMatchObject({ exit: 2, stderr: expect.stringContaining(message) });
    for (const [path, text] of Object.entries(shared)) expect(stage.read(path)).toBe(text);
  }
});

test("a hinted link works although another task's older entry is more severe", async () => {
  const stage = await createStage();
  const stale = entry('Large sum wraps', { severity: 'critical', status: 'open' });
  stage.write({ [LEDGER]: ledgerOf(stale, entry('Sum overflows')) });
  expect(linksIn(await reviewFinding(stage, [finding('Large sum wraps')]))).toEqual([LINK]);
  expect((await link(stage)).exit).toBe(0);
  expect(stage.ledger()[0]).toEqual(stale);
  expect((await stage.review()).exit).toBe(0);
});

test("a piece's hint and link use the piece's ledger", async () => {
  const stage = await createStage();
  const review = () => reviewFinding(stage, [finding('Large sum wraps')], 'shop/cart/IA.md');
  const ofRoot = ledgerOf(
    entry('Sum overflows', { reason: 'Of the root' }),
    entry('Large sum wraps', { severity: 'critical', status: 'open' }),
  );
  stage.write({ 'shop/IA.md': spec(), 'shop/cart/IA.md': spec(), [LEDGER]: ofRoot });
  await confirmSpec(stage.root, 'shop/cart/IA.md');
  expect(linksIn(await review())).toEqual([]);

  stage.write({ [CART_LEDGER]: ledgerOf(entry('Sum overflows', { reason: WHY })) });
  expect((await review()).stdout).toContain(`(reason: ${WHY})`);
  expect((await link(stage, '--json')).json.ledgers).toEqual([CART_LEDGER]);
  expect(stage.json(CART_LEDGER).findings[1].reason).toBe(`Same as ${OLD}: ${WHY}`);
  expect(stage.read(LEDGER)).toBe(ofRoot);
  expect((await review()).exit).toBe(0);
});

test('acceptances that the branch commits give no hint and do not count, linked or not', async () => {
  const stage = await createReworded();
  await link(stage);
  stage.commit();
  const blocked = await reviewFinding(stage, [finding('Large sum wraps')]);
  expect([blocked.exit, linksIn(blocked)]).toEqual([1, []]);
});

test('a review that ends with a blocked fixer gives the hint too', async () => {
  const fixer = { reply: { status: 'blocked', blocker: { message: 'The finding is wrong.' } } };
  const stage = await createStage({ reviewer: finds(finding('Large sum wraps')), fixer });
  stage.write({ [LEDGER]: ledgerOf(entry('Sum overflows')) });
  const blocked = await stage.cli(['review', '--fix']);
  expect(blocked.stdout).toContain('The fixer was blocked');
  expect(linksIn(blocked)).toEqual([LINK]);
});
