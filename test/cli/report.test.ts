import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findView } from '../../scripts/report/find-view.ts';
import { createLoop, finding, finds, RIGHT } from '../fixtures/loop.ts';

test('a run is reported in each format, and is found by number, folder or piece', async () => {
  const loop = await createLoop({ reviewer: finds(finding('No usage line', 'minor')) });
  expect(await loop.cli(['report'])).toMatchObject({ exit: 2, stderr: expect.stringContaining('veriloop run IA.md') });
  await loop.run('--no-prd');

  expect((await loop.cli(['report'])).stdout).toMatch(/^# Review: Adding\n\n\*\*Goal met/);
  expect((await loop.cli(['report', '--format', 'sarif'])).json.runs[0].results).toHaveLength(1);
  expect((await loop.cli(['report', '1', '--out', 'out/run.html', '--json'])).json).toEqual({
    record: '.agent-review/runs/001/run.json',
    outcome: 'passed',
    format: 'html',
    out: 'out/run.html',
  });
  expect(loop.read('out/run.html')).toMatch(/^<!doctype html>[\s\S]*echo \$\(\(\$1 \+ \$2\)\)/);
  expect(await loop.cli(['report', '7'])).toMatchObject({ exit: 2, stderr: expect.stringContaining('runs/001') });

  const piece = '.agent-review/programs/shop/cart/runs/001';
  cpSync(loop.path('.agent-review/runs/001'), loop.path(piece), { recursive: true });
  loop.write({ [`${piece}/run.json`]: JSON.stringify({ ...loop.record(), ended_at: '2099-01-01T00:00:00.000Z' }) });
  const find = (name, cwd = '') => findView(loop.root, loop.path(cwd), name).record;
  for (const name of [undefined, 'shop', 'shop/cart', `${piece}/`, `${piece}/run.json`, loop.path(piece)])
    expect(find(name)).toBe(`${piece}/run.json`);
  for (const name of ['1', '001', 'runs/001'])
    expect(find(name, '.agent-review')).toBe('.agent-review/runs/001/run.json');

  loop.write({ '.agent-review/runs/002/run.json': '{' });
  expect(() => find('2')).toThrow(/runs\/002\/run\.json.*must be JSON/);
  expect(find('1')).toContain('runs/001');
});

test("a verdict is reported by its task's name, and no verdict never reads as a pass", async () => {
  const loop = await createLoop({ reviewer: [finds(finding('Overflows')), { exit: 75 }] });
  loop.write(RIGHT);
  await loop.cli(['review', 'IA.md']);
  const { exit, stdout } = await loop.cli(['report', 'IA']);
  expect(exit).toBe(0);
  expect(stdout).toMatch(/Not passed[\s\S]*veriloop fix[\s\S]*Overflows[\s\S]*Run by the controller[\s\S]*It adds/);
  expect(findView(loop.root, loop.root, undefined).diff).toContain('+echo');

  loop.write({ 'add.sh': `${RIGHT['add.sh']}# again\n` });
  await loop.cli(['review', 'IA.md']);
  expect((await loop.cli(['report', '--format', 'github'])).stdout).toMatch(/^::error title=Veriloop%3A No verdict/);
  expect(findView(loop.root, loop.root, '.agent-review/tasks/IA/attempts/1').outcome).toBe('failed');
});
