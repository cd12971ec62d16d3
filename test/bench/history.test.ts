import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cloneWithDependencies, listSourceCommits } from '../../bench/history/clone.ts';
import { summarize } from '../../bench/history/replay.ts';
import { createProject, temporaryFolder } from '../workspace/project.ts';

test('the clone has the dependencies, and only first-parent commits that change source are replayed', async () => {
  const project = createProject({ '.gitignore': 'node_modules\n', 'web/a.js': '1' });
  project.write({ 'web/node_modules/b/index.js': 'installed' });
  const first = project.commit({ 'web/a.js': '2' }, 'Source');
  const docs = project.commit({ 'README.md': '', 'test/a.js': '' }, 'Docs');
  project.git('switch', '-c', 'side', first);
  project.commit({ 'web/a.js': '3' }, 'Side');
  project.git('switch', 'main');
  project.git('merge', '-m', 'Merge', 'side');

  const clone = await cloneWithDependencies(project.root, temporaryFolder());
  expect(readFileSync(join(clone.root, 'web/node_modules/b/index.js'), 'utf8')).toBe('installed');
  expect((await listSourceCommits(clone, 9)).map(({ subject }) => subject)).toEqual(['Source', 'Merge']);
  expect(await listSourceCommits(clone, 1)).toMatchObject([{ subject: 'Merge', parent: docs }]);
});

test('a pause is counted, and kept out of the median time', () => {
  const replay = (outcome, ms) => ({ outcome, ms, plain: { checks: 1, ms: 10 } });
  expect(summarize([replay('passed', 20), replay('paused', 1), replay('paused', 1)])).toBe(
    '3 commits: 1 passed, 0 failed, 2 paused, 0 refused. Median time: 2.0× one run of the checks.',
  );
});
