import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discard } from '../../scripts/workspace/remove.ts';
import { temporaryFolder } from './project.ts';

test('what is discarded is gone at once and deleted soon, with what an earlier call left, and no link is followed', async () => {
  const [state, outside] = [join(temporaryFolder(), 'a * b'), temporaryFolder()];
  const work = join(state, 'work');
  for (const folder of [join(work, 'locked'), join(state, 'trash/left')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(outside, 'mine'), '');
  for (const link of [join(work, 'locked/link'), join(state, 'link')]) symlinkSync(outside, link);
  chmodSync(join(work, 'locked'), 0o500);

  await discard(state, [work, join(state, 'link'), join(state, 'missing')]);
  expect(existsSync(work)).toBe(false);
  await expect.poll(() => readdirSync(state, { recursive: true }), { timeout: 30_000 }).toEqual(['trash']);
  expect(readdirSync(outside)).toEqual(['mine']);
});
