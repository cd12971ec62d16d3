import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { IGNORE_FILE } from '../record-paths.ts';
import type { RunResult } from '../schema/types.ts';
import type { PastWork } from '../workflow/program.ts';
import { formatDocument } from './documents.ts';
import { programAround, programOf, programRecords, recordsOf } from './programs.ts';
import { ignoreLocalRecords, listArchives, readArchive, readRecord, writeRecord } from './records.ts';
import { listAttempts, taskOfSpec, verdictPath } from './tasks.ts';

/** All that was done for a specification, oldest first. */
export function historyOf(root: string, spec: string): PastWork[] {
  const runs = archivedRuns(root, spec).map(({ archive, run }) => pastRun(run, archive));
  const path = sharedRunPath(root, spec);
  const shared = path && readRecord('run-result', root, path);
  if (shared && shared.spec === spec && !runs.some(({ at }) => at === shared.ended_at))
    runs.push(pastRun(shared, null));
  return [...runs, ...pastAttempts(root, spec)].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

/** `runs/` is local, so other clones learn from a copy how the last run of a program's own specification ended. */
export async function shareLastRun(root: string, spec: string): Promise<void> {
  const [path, last] = [sharedRunPath(root, spec), archivedRuns(root, spec).at(-1)?.run];
  if (!path || !last || last.ended_at !== historyOf(root, spec).findLast(({ isRun }) => isRun)?.at) return;
  await ignoreLocalRecords(root);
  if (existsSync(join(root, IGNORE_FILE))) await writeRecord(root, path, formatDocument(last));
}

function sharedRunPath(root: string, spec: string): string | null {
  const folder = programOf(root, spec) === null ? programAround(root, spec) : null;
  return folder && `${programRecords(folder)}/run.json`;
}

function archivedRuns(root: string, spec: string): { archive: string; run: RunResult }[] {
  return listArchives(root, recordsOf(root, spec)).flatMap((archive) => {
    const run = readArchive(root, archive);
    return run?.spec === spec ? [{ archive, run }] : [];
  });
}

function pastRun(run: RunResult, archive: string | null): PastWork {
  const attempt = Number(archive?.split('/').at(-1));
  return {
    passed: run.exit_reason === 'goal_met',
    isRun: true,
    at: run.ended_at,
    base: run.base,
    tree: run.iterations.at(-1)?.tree ?? run.base.tree,
    specDigest: run.spec_digest,
    criteria: run.criteria.map(({ criterion }) => criterion),
    reviews: run.iterations.flatMap(({ review, findings }) =>
      archive && review ? [{ attempt, path: `${archive}/${review.path}`, findings }] : [],
    ),
  };
}

function pastAttempts(root: string, spec: string): PastWork[] {
  return listAttempts(root, taskOfSpec(spec)).flatMap((attempt) => {
    const {
      passed,
      ended_at: at,
      base,
      candidate_sha: tree,
      spec_digest: specDigest,
      findings,
      number,
      folder,
      verdicts,
    } = attempt;
    const reviews = verdicts.review ? [{ attempt: number, path: verdictPath(folder, 'review'), findings }] : [];
    return at === null ? [] : [{ passed, isRun: false, at, base, tree, specDigest, criteria: [], reviews }];
  });
}
