import { expect, test } from 'vitest';
import { render as renderHtml } from '../../../scripts/report/formats/html.ts';
import { finding, iteration, run } from '../../report/runs.ts';
import { DIFF, FAILING, HOSTILE, PASSING, poison, view } from '../../report/sample-runs.ts';
import { axeViolations, newPage, sidewaysScroll, unfold } from './browser.ts';

const RUNS = { passing: PASSING, failing: FAILING };
const PHONE = { width: 360, height: 740 };

async function open(shown, options = {}) {
  const page = await newPage(options);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.setContent(renderHtml(shown));
  return Object.assign(page, { requests });
}

test.each(Object.keys(RUNS).flatMap((name) => ['light', 'dark'].map((scheme) => [name, scheme])))(
  'a %s run in %s colours breaks no rule of axe-core, contrast included',
  async (name, colorScheme) => {
    const page = await open(view(RUNS[name]), { colorScheme });
    await unfold(page);
    expect(await axeViolations(page)).toEqual([]);
    const background = await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    expect(Number(background.match(/\d+/)[0]) < 128).toBe(colorScheme === 'dark');
  },
);

test("a phone's first screen has the outcome and the next command, and nothing scrolls sideways", async () => {
  const page = await open(view(FAILING), { viewport: PHONE });
  for (const text of ['Goal not met: no progress', FAILING.next]) {
    const { y, height } = await page.getByText(text).boundingBox();
    expect(y + height).toBeLessThan(PHONE.height);
  }
  await unfold(page);
  expect(await sidewaysScroll(page)).toBe(0);
});

test.each(Object.keys(RUNS))('hostile text in a %s run stays text, even with the page policy off', async (name) => {
  const diff = `${DIFF}diff --git a/<img src=x> b/<img src=x>\n--- a/<img src=x>\n+++ b/<img src=x>\n@@ -0,0 +1 @@\n${HOSTILE.replace(/^/gm, '+')}\n`;
  const page = await open(view(poison(RUNS[name]), diff), { viewport: PHONE, bypassCSP: true });
  await unfold(page);
  expect(await page.locator('h1').innerText()).toContain('<script>document.title="owned"</script>');
  expect(await page.title()).toMatch(/^Goal/);
  expect(await page.locator('script, img, [onerror], [onfocus], [autofocus], a:not([href^="#"])').count()).toBe(0);
  expect(await page.locator('#change').innerText()).toContain('\\u202e');
  expect(page.requests).toEqual([]);
  expect(await sidewaysScroll(page)).toBe(0);
});

test('the keyboard alone reaches a finding and unfolds its history', async () => {
  const page = await open(view(PASSING));
  const resolved = page.locator('details:has(> #finding-ac-1)');
  const stops = (await page.locator('nav a').count()) + 2;
  for (let stop = 0; stop < stops; stop++) await page.keyboard.press('Tab');
  expect(await resolved.innerText()).not.toContain('1: Failed');
  await page.keyboard.press('Enter');
  expect(await resolved.innerText()).toMatch(/1: Failed\s+2: not raised/);
});

test('a finding sits under its line of the diff and leads to its details', async () => {
  const page = await open(view(FAILING));
  const remark = page.locator('#change a', { hasText: 'Empty list throws' });
  expect(await remark.evaluate((each) => each.previousElementSibling.textContent)).toContain('rows[0].unit');
  expect(await page.locator(await remark.getAttribute('href')).innerText()).toContain('Read the unit from each row.');
});

test('a finding on a line that the diff lacks heads its file', async () => {
  const page = await open(view(run({ iterations: [iteration(1, [finding({ line: 400 })])] })));
  expect(await page.locator('#change summary + a').innerText()).toContain('Empty list throws');
});

test('probes show both sides, and the timeline shows time and cost', async () => {
  const page = await open(view(PASSING));
  expect(await page.locator('#probes').innerText()).toMatch(/Base: fail\s+Candidate: pass/);
  expect(await page.locator('#timeline').innerText()).toMatch(/developer\s+some-model\s+3m 36s\s+US\$0\.84/);
});
