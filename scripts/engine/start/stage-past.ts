import { digestOfJson } from '../../digest.ts';
import { draftsOfJudged, judgeEach } from '../../findings/judged.ts';
import type { Verdict } from '../../schema/types.ts';
import { isSealed } from '../../store/seals.ts';
import { type Attempt, attemptNumbers, listAttempts } from '../../store/tasks.ts';
import type { RunStart } from '../../workflow/events.ts';
import type { Past, StageStart } from '../../workflow/stage/state.ts';
import { findId } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { hasTree } from '../../workspace/trees.ts';

type NextAttempt = Pick<RunStart, 'base' | 'snapshot' | 'ledger' | 'review'> &
  Pick<StageStart, 'task' | 'spec_digest' | 'terms_digest'> & { again: boolean };

/** What the task's earlier attempts mean for the next. Only a record that this controller wrote can spare any work. */
export async function readPast(repository: Repository, next: NextAttempt): Promise<Past> {
  const attempts = listAttempts(repository.root, next.task);
  const last = attempts.at(-1);
  const reviewed = attempts.findLast(({ verdicts }) => verdicts.review?.review);
  const verdict = reviewed?.verdicts.review;
  const previous =
    reviewed && verdict && (await canBuildOn(repository, reviewed, verdict, next))
      ? { number: reviewed.number, verdict, reusable: isReusable(reviewed, verdict, next) }
      : null;
  const stands = last && last === reviewed && previous?.reusable && isUnchanged(last, next);
  const failed = attempts.filter(({ findings }) => findings.some((finding) => finding.failed));
  return {
    number: attemptNumbers(repository.root, next.task).at(-1) ?? 0,
    standing: stands ? last : null,
    reviewed: reviewed !== undefined,
    previous,
    autoRework: last?.auto_rework ?? 0,
    failures: new Set(failed.map(({ candidate_sha }) => candidate_sha)).size,
    note: null,
  };
}

/** An increment is enough only if the earlier review covered the rest, against the same specification. */
async function canBuildOn(
  repository: Repository,
  attempt: Attempt,
  verdict: Verdict,
  next: NextAttempt,
): Promise<boolean> {
  const { task: _, number: __, folder: ___, verdicts: ____, ...record } = attempt;
  if (![record, verdict].every((each) => isSealed(repository.stateDir, each))) return false;
  if (attempt.spec_digest !== next.spec_digest || !(await hasTree(repository, verdict.candidate_sha))) return false;
  const [then, now] = [verdict.main_sha, next.base.commit];
  if (then === now || then === null) return true;
  return now !== null && then === (await findId(repository.root, ['merge-base', then, now]).catch(() => null));
}

function isReusable({ terms_digest }: Attempt, { independence }: Verdict, next: NextAttempt): boolean {
  return !next.again && terms_digest === next.terms_digest && independence === 'strict';
}

/** Red commands always run again: what mends them may lie outside the snapshot. */
function isUnchanged(last: Attempt, { snapshot, review, ledger }: NextAttempt): boolean {
  const findings = last.verdicts.review?.review?.findings ?? [];
  const now = judgeEach(draftsOfJudged(findings), review.fixLevel, ledger);
  return (
    (last.passed || last.reason === 'review_findings') &&
    last.sha === snapshot.commit &&
    last.candidate_sha === snapshot.tree &&
    last.verdict_set_digest === digestOfJson(last.verdicts) &&
    now.every(({ failed }, index) => failed === findings[index]?.failed)
  );
}
