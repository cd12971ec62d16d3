import type { FindingDraft } from '../../findings/finding.ts';
import type { Hunk } from '../../findings/place.ts';
import { diffHunks } from '../../workspace/diff.ts';
import { overlayTree, readTreeFile, writeTreeFile } from '../../workspace/trees.ts';
import { areGreen } from '../check-runs.ts';
import { isInert } from '../paths.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import type { GreenChange, Guarded } from './guard-input.ts';
import { changesBehaviour } from './proof.ts';

const MIN_BUDGET_MS = 3000;
const MAX_BUDGET_MS = 60_000;
/** Half a change can loop for ever. A run this many budgets long has noticed the hunk. */
const TIMEOUT_BUDGETS = 3;
/** No test runs these, so undoing them says nothing of the tests. */
const TYPE_DECLARATIONS = /\.d\.[cm]?ts$|\.pyi$/;
const COMMENT = /^\s*(?:$|\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|#|$)|--\s|<!--|""".*"""$)/;

/** Undoes the source's hunks one at a time, largest first, for as long as one run of the checks takes. */
export async function guardHunks(
  { scratch, changes, tests, runner, onCandidate }: GreenChange,
  earlier: Guarded,
  minBudgetMs = MIN_BUDGET_MS,
): Promise<Partial<Guarded>> {
  const isUnproven = [...earlier.findings, ...earlier.matters].some(({ guard }) => guard === 'proof');
  if (!changesBehaviour(scratch.contract) || isUnproven) return {};
  const isSource = (file: string) =>
    !isInert(file) && !TYPE_DECLARATIONS.test(file) && !tests.some(({ path }) => path === file);
  const statusOf = new Map(changes.map(({ path, status }) => [path, status]));
  const hunks = (await diffHunks(scratch.repository, scratch.target.base, scratch.target.candidate))
    .filter(({ file }) => isSource(file) && statusOf.get(file) !== 'deleted')
    .sort((a, b) => b.newLines + b.oldLines - a.newLines - a.oldLines);
  // Undoing the only hunk gives the base's source, on which a check has been seen red.
  if (hunks.length === 1 && changes.length === tests.length + 1) return {};

  const suiteMs = onCandidate.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const budgetMs = Math.min(Math.max(suiteMs, minBudgetMs), MAX_BUDGET_MS);
  const began = performance.now();
  const findings: FindingDraft[] = [];
  let spentMs = 0;
  for (const [index, hunk] of hunks.entries()) {
    if (spentMs + suiteMs > budgetMs) {
      return {
        findings,
        notes: [
          `To save time, the checks were not tried without ${hunks.length - index} of the change's ${hunks.length} hunks.`,
        ],
      };
    }
    const tree = await undo(scratch, hunk);
    if (tree === null) continue;
    if (areGreen(await runner.runUntilRed(tree, (TIMEOUT_BUDGETS * budgetMs) / 1000))) findings.push(unnoticed(hunk));
    spentMs = performance.now() - began;
  }
  return { findings };
}

/** The candidate without one hunk, or null where the hunk holds only comments. */
async function undo({ repository, target }: ScratchCheckout, hunk: Hunk): Promise<string | null> {
  const [before, after] = await Promise.all([
    readTreeFile(repository, target.base, hunk.oldFile),
    readTreeFile(repository, target.candidate, hunk.file),
  ]);
  const lines = (after ?? '').split('\n');
  const removed = (before ?? '').split('\n').splice(hunk.oldStart - 1, hunk.oldLines);
  const start = hunk.newLines === 0 ? hunk.newStart : hunk.newStart - 1;
  const added = lines.slice(start, start + hunk.newLines);
  if ([...removed, ...added].every((line) => COMMENT.test(line))) return null;
  if (before === null) return overlayTree(repository, target.candidate, null, [hunk.file]);
  const undone = [...lines.slice(0, start), ...removed, ...lines.slice(start + hunk.newLines)];
  return writeTreeFile(repository, target.candidate, hunk.file, undone.join('\n'));
}

function unnoticed({ file, newStart, newLines }: Hunk): FindingDraft {
  const lines = newLines > 1 ? `lines ${newStart}-${newStart + newLines - 1}` : `line ${newStart}`;
  const what = newLines === 0 ? `the deletion after ${lines}` : lines;
  return {
    source: 'guard',
    guard: 'hunks',
    severity: 'minor',
    title: 'No check notices a part of the change',
    file,
    line: Math.max(1, newStart),
    trigger: `With ${what} undone, every check stays green.`,
  };
}
