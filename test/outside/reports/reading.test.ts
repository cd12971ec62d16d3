// What a reader does with the report of one real run, whose agent is scripted.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adds, createLoop, finding, probe, spec } from '../../fixtures/loop.ts';
import { axeViolations, DESK, newPage, sidewaysScroll, unfold } from './browser.ts';

const PHONE = { width: 390, height: 844 };
const filler = (count) => Array.from({ length: count }, (_, index) => `# Note ${index + 1}.\n`).join('');
const adding = (sum) => `${filler(60)}a=$1\nb=$2\necho $((${sum}))\n`;
const UNSIGNED = 'a + (b < 0 ? -b : b)';
const ZERO = `# Zero and zero.\n${adds(0, 0)}\n`;
const FINDINGS = {
  fixed: finding('Loses the sign', 'major', { line: 63, repro: adds(7, -2), trigger: '`add.sh 7 -2` prints 9.' }),
  inDiff: finding('Vague name', 'minor', { line: 61 }),
  beforeDiff: finding('Stale note', 'minor', { line: 4 }),
  otherFile: finding('Passes one number', 'minor', { file: 'use.sh', line: 2 }),
};
const CODE = { fixed: `echo $((${UNSIGNED}))`, inDiff: 'a=$1', beforeDiff: '# Note 4.', otherFile: 'sh add.sh 1' };

async function record() {
  const { fixed, ...warnings } = FINDINGS;
  const check = `seq -f "a long line of output, number %g" 400; ${adds(2, 3)}`;
  const loop = await createLoop({
    files: { 'add.sh': `${filler(60)}echo todo\n`, 'use.sh': '# A caller.\nsh add.sh 1\n' },
    ia: spec(`- AC-1: Two numbers are added.\n  Check: \`${check}\`\n- AC-2: It reads well.\n  Assert: It is short.`),
    developer: { write: { 'add.sh': adding(UNSIGNED) } },
    reviewer: [[fixed, ...Object.values(warnings)], Object.values(warnings)].map((findings) => ({
      reply: { findings, assertions: [{ criterion: 'AC-2', result: 'pass', evidence: 'Three lines.' }] },
    })),
    fixer: { write: { 'add.sh': adding('a + b') } },
    gate: { write: { '.probes/1/p.sh': ZERO, '.probes/2/p.sh': `${adds(-1, -2)}\n` } },
    probes: [
      { ...probe('boundary', 'sh .probes/1/p.sh'), purpose: 'Zeros add up to zero' },
      { ...probe('property', 'sh .probes/2/p.sh'), purpose: 'Two negative numbers' },
      { ...probe('property', 'test -s add.sh'), purpose: 'The script is there' },
    ],
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect((await loop.cli(['validate'])).exit).toBe(0);
  await loop.cli(['report', '--out', join(loop.out, 'run.html')]);
  return { html: loop.noted('run.html'), markdown: loop.read('REVIEW.md') };
}

let recorded: ReturnType<typeof record>;
async function open(options = {}) {
  recorded ??= record();
  const page = await newPage(options);
  await page.setContent((await recorded).html);
  return page;
}

const rowOf = (page, text) => page.locator('.row', { has: page.locator('summary', { hasText: text }) });
const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
async function isOnScreen(locator) {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= locator.page().viewportSize().height;
}

test("a click on any finding's place shows its line, in the diff or not, and never folds the finding", async () => {
  const page = await open();
  for (const [name, { summary, file, line }] of Object.entries(FINDINGS)) {
    const row = rowOf(page, summary);
    const place = row.getByText(`${file}:${line}`).filter({ visible: true });
    await place.click();
    expect(await row.locator('.at').innerText()).toBe(`${line}\n›\n${CODE[name]}`);
    await place.click();
    expect(await row.locator('.at').isVisible()).toBe(true);
  }
});

test.each([DESK, PHONE])('links lead to the diff and back, and the keyboard follows (%j)', async (viewport) => {
  const page = await open({ viewport });
  const [row, marker] = [rowOf(page, 'Vague name'), page.locator('#change a', { hasText: 'Vague name' })];
  expect(await row.locator('.at').isVisible()).toBe(false);
  await marker.click();
  expect([await isOnScreen(row.locator('summary')), await isOnScreen(row.locator('.at'))]).toEqual([true, true]);
  await page.keyboard.press('Tab');
  expect(await focused(page)).toContain('add.sh:61');
  await page.keyboard.press('Enter');
  expect([await focused(page), await isOnScreen(marker)]).toEqual([await marker.getAttribute('id'), true]);
});

test("after the browser's Back, focus is still on the finding, whose first link returns to the marker", async () => {
  const page = await open();
  await page.locator('#diff-add-sh-vague-name').press('Enter');
  await page.goBack();
  expect(await focused(page)).toBe('finding-add-sh-vague-name');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await focused(page)).toBe('diff-add-sh-vague-name');
});

test('each probe says what it tested, and shows its own source', async () => {
  const page = await open();
  await unfold(page);
  expect(await page.locator('#probes summary b').allInnerTexts()).toEqual([
    'Probe 1, boundary: Zeros add up to zero',
    'Probe 2, property: Two negative numbers',
    'Probe 3, property: The script is there',
  ]);
  expect(await rowOf(page, 'Zeros').locator('figure').allInnerTexts()).toEqual([`.probes/1/p.sh\n${ZERO.trim()}`]);
});

test('a resolved finding shows the fix that closed it, and the evidence', async () => {
  const row = rowOf(await open(), 'Loses the sign');
  await row.locator('summary').click();
  expect(await row.locator('.removed span, .added span').allInnerTexts()).toEqual([CODE.fixed, 'echo $((a + b))']);
  expect(await row.innerText()).toMatch(/ran again and saw green[\s\S]*sh add\.sh 7 -2[\s\S]*1: Failed\s+2: closed/);
});

test('weak evidence gets no tick, and is neither in the totals nor called established', async () => {
  const page = await open();
  const ticks = (text) => rowOf(page, text).locator('.good').count();
  expect(await Promise.all(['AC-1', 'Zeros', 'AC-2', 'The script is there'].map(ticks))).toEqual([2, 2, 0, 0]);
  expect(await page.locator('.figures').innerText()).toMatch(
    /1 of 2\s+1 passed in a model's judgement[\s\S]*2 probes run by the controller, 1 probe not counted/,
  );
  const [established, judged] = await page.locator('#record dd').allInnerTexts();
  expect(established).toMatch(
    /^Acceptance checks: 1 passed in the controller's own run\.\s+Of the gate: 2 probes [a-z ]+\.$/,
  );
  expect(judged).toContain('AC-2');
});

test("a check's evidence begins with the result, and its long output is folded and starts with a whole line", async () => {
  const row = rowOf(await open(), 'AC-1');
  await row.locator('summary').first().click();
  expect(await row.locator('.body').innerText()).toMatch(/^Result\s+Exit 0\.[\s\S]*number 400/);
  expect((await row.boundingBox()).height).toBeLessThan(500);
  expect(await row.locator('.more pre').textContent()).toMatch(/^a long line/);
});

test('print shows all the evidence that the screen folds away', async () => {
  const page = await open();
  const hidden = () => page.$$eval('pre, .line', (all) => all.filter((each) => !each.checkVisibility()).length);
  expect(await hidden()).toBeGreaterThan(0);
  await page.emulateMedia({ media: 'print' });
  expect(await hidden()).toBe(0);
  expect(await page.$$eval('pre', (all) => all.filter((each) => each.scrollHeight > each.clientHeight))).toEqual([]);
});

test('a 390 px screen has the whole navigation and the legend', async () => {
  const page = await open({ viewport: PHONE });
  await unfold(page);
  for (const part of await page.locator('nav a, .legend, .legend i').all()) {
    const { x, width } = await part.boundingBox();
    expect(width > 0 && x + width <= PHONE.width).toBe(true);
  }
  expect(await page.locator('.legend').innerText()).toMatch(/Agent\s*Controller/);
  expect(await sidewaysScroll(page)).toBe(0);
});

test.each(['light', 'dark'])('in %s colours it breaks no rule of axe-core', async (colorScheme) => {
  const page = await open({ colorScheme });
  await unfold(page);
  expect(await axeViolations(page)).toEqual([]);
});

test('REVIEW.md has the same code, fix, sources and weak evidence', async () => {
  recorded ??= record();
  const { markdown } = await recorded;
  const parts = ['> 2 | sh add.sh 1', '+echo $((a + b))', '# Zero and zero.', '**Does not count** · Probe 3'];
  for (const part of [...parts, "**Pass, in a model's judgement** · AC-2"]) expect(markdown).toContain(part);
});
