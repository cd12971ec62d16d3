import type { PastWork } from '../workflow/program.ts';
import { recordsOf } from './programs.ts';
import { listArchives, readArchive } from './records.ts';
import { listAttempts, taskOfSpec, verdictPath } from './tasks.ts';

/** All that was done for a specification, oldest first. */
export function historyOf(root: string, spec: string): PastWork[] {
  return [...pastRuns(root, spec), ...pastAttempts(root, spec)].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function pastRuns(root: string, spec: string): PastWork[] {
  return listArchives(root, recordsOf(root, spec)).flatMap((archive) => {
    const run = readArchive(root, archive);
    if (run?.spec !== spec) return [];
    const attempt = Number(archive.split('/').at(-1));
    const reviews = run.iterations.flatMap(({ review, findings }) =>
      review ? [{ attempt, path: `${archive}/${review.path}`, findings }] : [],
    );
    const tree = run.iterations.at(-1)?.tree ?? run.base.tree;
    return [
      {
        passed: run.exit_reason === 'goal_met',
        isRun: true,
        at: run.ended_at,
        base: run.base,
        tree,
        specDigest: run.spec_digest,
        criteria: run.criteria.map(({ criterion }) => criterion),
        reviews,
      },
    ];
  });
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
