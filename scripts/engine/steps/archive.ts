import { cpSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { redact, redactDiff } from '../../evidence/redact.ts';
import { applyDraft } from '../../findings/ledger.ts';
import { ledgerPath } from '../../record-paths.ts';
import { renderProduct } from '../../report/product-document.ts';
import { renderReview } from '../../report/review-document.ts';
import { describeProblems } from '../../schema/problems.ts';
import type { Finding, RunResult } from '../../schema/types.ts';
import { findProblems } from '../../schema/validate.ts';
import { archiveFolder, writeArchive } from '../../store/archive.ts';
import { formatDocument } from '../../store/documents.ts';
import { readLedger, writeRecord } from '../../store/records.ts';
import { reportPath, writeReport } from '../../store/report-files.ts';
import { describeError } from '../../usage-error.ts';
import type { LedgerUpdate, RunArchive } from '../../workflow/result.ts';
import type { Steps } from '../../workflow/steps.ts';
import { timelineOf, totalCost } from '../../workflow/timeline.ts';
import { streamDiff } from '../../workspace/diff.ts';
import { readFolder } from '../../workspace/folder.ts';
import { type Context, findProbes } from '../context.ts';
import { archiveFiles, redactedDocument } from './archive-files.ts';
import { readExcerpts } from './excerpts.ts';
import { freezeWorktree } from './worktree.ts';

/** Writes all that outlives a run. A part that cannot be written is reported, and changes neither the exit nor the rest. */
export async function archiveRun(archive: RunArchive, context: Context): Promise<Steps['archive']['outcome']> {
  const { root, start, events } = context;
  const { chapters, candidate } = archive;
  // This is the last step, and one that a crash cut short is done again, so no resume can pass over an edit.
  if (archive.record.exit_reason === 'goal_met' && candidate) {
    const { changes } = await freezeWorktree({ against: candidate }, context);
    if (changes.length > 0) return { moved: changes.map(({ path }) => path) };
  }
  const timeline = timelineOf(events);
  const ended_at = events.findLast(({ type }) => type !== 'began')?.at ?? archive.record.started_at;
  const excerpts = await readExcerpts(context.repository, archive.record.iterations);
  const record = redactedDocument({
    ...archive.record,
    ended_at,
    timeline,
    cost_micros: totalCost(timeline),
    excerpts,
  });
  const failures = record.archival_failures;
  const beside = (name: string): string => reportPath(root, posix.dirname(record.spec), name);

  await writeOrReport(failures, 'The ledger', () => writeLedger(archive.ledger, context));
  if (chapters) {
    record.prd = await writeOrReport(failures, 'PRD.md', () => {
      const markdown = renderProduct(record, chapters, posix.basename(beside('REVIEW')));
      return writeReport(root, beside('PRD'), markdown);
    });
  }
  const folder = await writeOrReport(failures, 'The archive', () => writeRunFolder(record, archive, context));
  const review = await writeOrReport(failures, 'REVIEW.md', () => {
    const finishedSpec = record.exit_reason === 'goal_met' ? record.spec_digest : null;
    return writeReport(root, beside('REVIEW'), renderReview(record, folder ?? `${start.records}/runs`), finishedSpec);
  });
  return { archive: folder, review, prd: record.prd, archival_failures: failures, excerpts };
}

export async function writeLedger({ draft, isTampered }: LedgerUpdate, { root, start }: Context): Promise<void> {
  const ledger = applyDraft(
    redactedDocument(draft),
    start.ledger,
    isTampered ? start.ledger : readLedger(root, start.records),
  );
  await writeRecord(root, ledgerPath(start.records), formatDocument(ledger));
}

async function writeOrReport<Result>(
  failures: string[],
  what: string,
  write: () => Promise<Result>,
): Promise<Result | null> {
  try {
    return await write();
  } catch (error) {
    // With space freed, a resume writes everything.
    if ((error as NodeJS.ErrnoException).code === 'ENOSPC') throw error;
    failures.push(`${what} was not written. ${describeError(error as Error)}`);
    return null;
  }
}

async function writeRunFolder(
  record: RunResult,
  { documents, candidate }: RunArchive,
  context: Context,
): Promise<string> {
  const files = await archiveFiles(documents, record.archival_failures);
  if (candidate) files.set('change.diff', redactDiff(streamDiff(context.repository, record.base.tree, candidate)));
  const problems = findProblems('run-result', record);
  if (problems.length > 0) record.archival_failures.push(`run.json is invalid. ${describeProblems(problems)}`);
  const folder = archiveFolder(context.root, context.start.records, record.started_at);
  await writeArchive(join(context.root, folder), files.set('run.json', formatDocument(record)));
  keepProbes(
    record.iterations.flatMap(({ findings }) => findings),
    join(context.root, folder),
    context,
  );
  return folder;
}

/** A later command runs these again, to see whether their findings are gone. A copy keeps each file's mode. */
export function keepProbes(findings: Finding[], archive: string, context: Context): void {
  const names = findings.flatMap(({ probe }) => probe?.files ?? []);
  for (const name of new Set(names)) {
    const [source, copy] = [findProbes(context, name), join(archive, 'probes', name)];
    if (!source || source === copy) continue;
    cpSync(source, copy, { recursive: true });
    // Latin-1 maps bytes to characters one to one, so what is not redacted stays as it was.
    for (const [path, bytes] of Object.entries(readFolder(copy)))
      writeFileSync(join(copy, path), redact(bytes.toString('latin1')), 'latin1');
  }
}
