import { readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyPath } from '../../scripts/workspace/copy.ts';
import { folderAt, temporaryFolder } from './project.ts';

test.each([1, 50])('a folder of %i packages is copied whole, with odd names and links', async (count) => {
  const source = folderAt(temporaryFolder());
  for (let index = 0; index < count; index++) source.write({ [`p${index}/lib/index.js`]: '' });
  source.write({ '.hidden': '', '-rf': 'text' });
  symlinkSync('nowhere', source.path('link'));
  const copy = folderAt(join(temporaryFolder(), 'new', 'copy'));
  await copyPath(source.root, copy.root);
  const list = ({ root }) => readdirSync(root, { recursive: true }).sort();
  expect(list(copy)).toEqual(list(source));
  expect([copy.read('-rf'), readlinkSync(copy.path('link'))]).toEqual(['text', 'nowhere']);
});
