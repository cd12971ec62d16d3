import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packPath } from '../../scripts/pack.ts';
import { createProject, temporaryFolder } from '../workspace/project.ts';

const veriloop = (cwd, ...args) =>
  spawnSync(process.execPath, [packPath('bin/veriloop.js'), ...args], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, VERILOOP_STATE_DIR: temporaryFolder() },
  });

test('a request becomes a draft that confirm refuses until its gaps are filled', () => {
  const project = createProject({ 'package.json': '{"scripts": {"test": "node --test"}}' });
  const drafted = veriloop(project.root, 'draft', 'Report litres per vehicle.');
  expect(drafted).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/3 gaps.*Proposed: `npm test`.*veriloop confirm IA.md/s),
  });
  expect(veriloop(project.root, 'confirm')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a gap is still open'),
  });

  project.write({ 'IA.md': project.read('IA.md').replace(/\[NEEDS CLARIFICATION[^\]]*\]/g, '`npm test`') });
  expect(veriloop(project.root, 'confirm').status).toBe(0);
});

test('the document and --out are relative to the working folder', () => {
  const project = createProject({ 'specs/ticket.md': 'Add totals.\n- [ ] Per vehicle\n' });
  const { stdout } = veriloop(project.path('specs'), 'draft', 'ticket.md', '--out', 'fuel/IA.md', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ drafted: 'specs/fuel/IA.md', gaps: [{ line: 10 }, { line: 14 }] });
  expect(project.read('specs/fuel/IA.md')).toContain('- AC-1: Per vehicle');
});

test('each task after the first gets a folder of its own, and no draft is overwritten', () => {
  const project = createProject();
  const draft = (...args) => JSON.parse(veriloop(project.root, 'draft', ...args, '--json').stdout);
  expect(draft().drafted).toBe('IA.md');
  const blank = project.read('IA.md');
  expect(draft('Add totals.').drafted).toBe('specs/add-totals/IA.md');
  expect(draft('Add totals.').drafted).toBe('specs/add-totals-2/IA.md');
  expect(draft('Add totals.', '--out', 'IA.md').error).toMatch(/IA.md already exists.*--out/);
  expect(project.read('IA.md')).toBe(blank);
});

test('a mistyped path is not taken for a request', () => {
  const project = createProject();
  expect(veriloop(project.root, 'draft', 'specs/tiket.md')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('specs/tiket.md does not exist'),
  });
  expect(existsSync(project.path('IA.md'))).toBe(false);
});
