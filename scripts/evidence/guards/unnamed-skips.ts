import { diffText } from '../../workspace/diff.ts';
import { type DiffHunk, parseDiff } from '../../workspace/parse-diff.ts';
import type { Tally } from '../runners/tally.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';

const SKIP_MARK = /^\+.*(?:skip|xfail|expectedFailure|\.only\b|\.todo\b|\bx(?:it|test|describe)\(|#\[ignore)/im;
/** A test that is added with its mark: under a decorator or attribute, or as `it.skip(` and its like. */
const NEW_SKIPPED_TEST =
  /^(?:\+\s*(?:@|#\[).*\r?\n)+\+\s*(?:async )?(?:def|fn) |^\+\s*(?:it|test)\.(?:skip|todo|skipIf)\(.*/gm;

/**
 * Where a runner prints no names, new tests can make up the count of passed ones, so the skipped are counted too.
 * A filter skips new tests as well, so a higher count is not enough by itself.
 */
export async function findUnnamedSkips(
  { repository, target }: ScratchCheckout,
  { base, old, candidate }: Record<'base' | 'old' | 'candidate', Tally | null>,
  altered: string[],
  runBaseTestsAlone: () => Promise<Tally | null>,
): Promise<string | null> {
  if (!old || !candidate) return null;
  if (candidate.skipped > old.skipped) {
    const diff = await diffText(repository, target.base, target.candidate, { paths: altered, context: 0 });
    if ([...parseDiff(diff)].some(({ hunks }) => hunks.some(marksOldCode))) {
      return `${candidate.skipped} are skipped, where the base's tests skip ${old.skipped}.`;
    }
  }
  if (!base || old.skipped <= base.skipped) return null;
  const skipped = (await runBaseTestsAlone())?.skipped ?? 0;
  return skipped > base.skipped
    ? `the base's tests skip ${skipped} on the new code, and ${base.skipped} on the old.`
    : null;
}

/** A hunk that removes lines may have rewritten an old test, so only a pure addition can be a new one. */
function marksOldCode({ oldLines, text }: DiffHunk): boolean {
  return SKIP_MARK.test(oldLines > 0 ? text : text.replace(NEW_SKIPPED_TEST, ''));
}
