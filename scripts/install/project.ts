import { UsageError } from '../usage-error.ts';
import { findRoot } from '../workspace/root.ts';

/** The root of the project that the user is in, or null outside any. */
export function currentProject(): string | null {
  try {
    return findRoot(process.cwd());
  } catch (error) {
    if (error instanceof UsageError) return null;
    throw error;
  }
}
