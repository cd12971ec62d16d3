import { posix } from 'node:path';
import type { FileChange } from '../workflow/facts.ts';
import { readTreeFile } from '../workspace/trees.ts';
import { findWord } from './find-word.ts';
import { isInert, isTestCase } from './paths.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

const SUPPORT_NAME = /(?:^|[/._-])(?:support|helpers?|testing|harness|matchers?|assertions?)(?:[/._-]|$)/i;
const ASSERTS = /\b(?:assert|expect|pytest|unittest)/;

/**
 * A helper of the tests that lives outside their folders. A library's own source is imported only by tests too,
 * so it also has to be named like a helper, and to assert.
 */
export async function isTestSupport(
  { repository, target }: ScratchCheckout,
  { path, status }: FileChange,
): Promise<boolean> {
  if (status === 'added' || isInert(path) || !SUPPORT_NAME.test(path)) return false;
  if (!ASSERTS.test((await readTreeFile(repository, target.base, path)) ?? '')) return false;
  const users = (await findWord(repository, target.base, posix.parse(path).name)).filter(
    (user) => user !== path && !isInert(user),
  );
  return users.length > 0 && users.every(isTestCase);
}
