import { posix } from 'node:path';
import type { RunResult } from '../schema/types.ts';
import { type Blocks, code, paragraph, serialize, sibling } from './markdown/blocks.ts';
import { describeView } from './markdown/sections.ts';
import { viewRun } from './views/run.ts';

/** REVIEW.md, the audit of a run, which links to the documents beside it. */
export function renderReview(run: RunResult, archive: string): string {
  const documents = [[paragraph('Specification: ', sibling(posix.basename(run.spec)))], [describeProduct(run)]];
  return serialize(describeView(viewRun(run, archive), documents));
}

function describeProduct({ prd, exit_reason, archival_failures }: RunResult): Blocks[number] {
  if (prd) return paragraph('Product document: ', sibling(posix.basename(prd)));
  if (exit_reason !== 'goal_met') return paragraph('No PRD.md was written, because the goal was not met.');
  if (archival_failures.length > 0) return paragraph('No PRD.md was written: see the archival failure above.');
  return paragraph('No PRD.md was written, because the run was started with ', code('--no-prd'), '.');
}
