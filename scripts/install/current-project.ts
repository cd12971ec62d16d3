import { unlessRefused } from '../usage-error.ts';
import { findRoot } from '../workspace/root.ts';

/** The root of the project that the user is in, or null outside any. */
export function currentProject(): string | null {
  return unlessRefused(() => findRoot(process.cwd()));
}
