import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

export const DESK = { width: 1280, height: 800 };

let browser: Awaited<ReturnType<typeof chromium.launch>>;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
});
afterAll(() => browser?.close());

export async function newPage(options = {}) {
  const page = await browser.newPage({ viewport: DESK, offline: true, ...options });
  onTestFinished(() => page.close());
  return page;
}

export const unfold = (page) => page.$$eval('details', (all) => all.map((each) => each.setAttribute('open', '')));
export const sidewaysScroll = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

export async function axeViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
