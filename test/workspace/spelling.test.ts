import { readdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resetFiles } from '../../scripts/workspace/checkout-files.ts';
import { controlPath } from '../../scripts/workspace/checkout-state.ts';
import { createProject, temporaryFolder } from './project.ts';

// These matter where the temp folder ignores case, as on macOS.
test.each([
  ['foo.js', 'Foo.js'],
  ['Foo.js', 'foo.js'],
  ['lib/a.js', 'Lib/b.js'],
  ['é.js', 'É.js'],
])('a checkout follows the rename of %s to %s, and back', async (from, to) => {
  const project = createProject({ [from]: 'text' });
  const before = project.git('rev-parse', 'HEAD^{tree}');
  project.git('rm', '-q', from);
  project.commit({ [to]: 'text' });
  const { repo, base: after } = await project.freeze();
  const dir = join(temporaryFolder(), 'checkout');
  await mkdir(controlPath(dir));
  for (const [tree, path] of [
    [before, from],
    [after, to],
    [before, from],
  ]) {
    await resetFiles(repo, dir, tree);
    expect(readdirSync(dir, { recursive: true }).filter((name) => name.endsWith('.js'))).toEqual([path]);
  }
});
