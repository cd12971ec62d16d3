import { join, posix } from 'node:path';
import { redact } from '../../evidence/redact.ts';
import { closeBook } from '../../findings/ledger.ts';
import { ledgerPath } from '../../record-paths.ts';
import { renderProduct } from '../../report/product-document.ts';
import { renderReview } from '../../report/review-document.ts';
import { describeProblems } from '../../schema/problems.ts';
import type { RunResult } from '../../schema/types.ts';
import { findProblems } from '../../schema/validate.ts';
import { contractDigest } from '../../spec/digest.ts';
import { archiveFolder, writeArchive } from '../../store/archive.ts';
import { formatDocument } from '../../store/documents.ts';
import { readLedger } from '../../store/records.ts';
import { reportPath, writeReport } from '../../store/report-files.ts';
import { writeRecord } from '../../store/write-record.ts';
import type { Archived, Closing } from '../../workflow/close.ts';
import { diffText } from '../../workspace/diff.ts';
import type { Context } from '../context.ts';
import { archiveFiles, redactedDocument } from './archive-files.ts';

/** Writes all that outlives a run. A part that cannot be written is reported, and changes neither the exit nor the rest. */
export async function archiveRun(closing: Closing, context: Context): Promise<Archived> {
  const { root, start } = context;
  const record = redactedDocument({ ...closing.record, spec_digest: contractDigest(start.contract) });
  const failures = record.archival_failures;
  const beside = (name: string): string => reportPath(root, posix.dirname(record.spec), name);

  await writeOrReport(failures, 'The ledger', () => writeLedger(closing, context));
  const { chapters } = closing;
  if (chapters) {
    record.prd = await writeOrReport(failures, 'PRD.md', () => {
      const markdown = renderProduct(record, chapters, posix.basename(beside('REVIEW')));
      return writeReport(root, beside('PRD'), markdown);
    });
  }
  const archive = await writeOrReport(failures, 'The archive', () => writeRunFolder(record, closing, context));
  const review = await writeOrReport(failures, 'REVIEW.md', () => {
    return writeReport(root, beside('REVIEW'), renderReview(record, archive ?? `${start.records}/runs`));
  });
  const { exit_reason, summary, decision, next, prd } = record;
  return { exit_reason, summary, decision, next, archive, review, prd, archival_failures: failures };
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
    failures.push(`${what} was not written. ${(error as Error).message}`);
    return null;
  }
}

export async function writeLedger(
  { book, ledgerTampered }: Pick<Closing, 'book' | 'ledgerTampered'>,
  { root, start }: Context,
): Promise<void> {
  const ledger = closeBook(book, ledgerTampered ? start.ledger : readLedger(root, start.records));
  await writeRecord(root, ledgerPath(start.records), formatDocument(ledger));
}

async function writeRunFolder(record: RunResult, { documents, candidate }: Closing, context: Context): Promise<string> {
  const files = await archiveFiles(documents, record.archival_failures);
  if (candidate) files.set('change.diff', redact(await diffText(context.repository, record.base.tree, candidate)));
  const problems = findProblems('run-result', record);
  if (problems.length > 0) record.archival_failures.push(`run.json is invalid. ${describeProblems(problems)}`);
  const folder = archiveFolder(context.root, context.start.records, record.started_at);
  writeArchive(join(context.root, folder), files.set('run.json', formatDocument(record)));
  return folder;
}
