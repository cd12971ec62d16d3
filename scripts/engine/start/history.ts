import { digestOfJson } from '../../digest.ts';
import { asVerdictFindings, draftsOfVerdict } from '../../findings/drafts.ts';
import { failedOf, isAtLeast, unaccepted } from '../../findings/finding.ts';
import { openFindingsIn } from '../../findings/ledger.ts';
import { isFromCommands, isFromModel } from '../../findings/life-cycle.ts';
import type { CriterionResult, Finding, LedgerEntry, Verdict } from '../../schema/types.ts';
import { listArchives, readArchive } from '../../store/records.ts';
import { isSealed } from '../../store/seals.ts';
import { attemptNumbers, listAttempts } from '../../store/tasks.ts';
import { unlessRefused } from '../../usage-error.ts';
import { unjudged } from '../../workflow/criteria.ts';
import { warningsOf } from '../../workflow/records/attempts.ts';
import type { Attempt, RunStart, TaskHistory } from '../../workflow/start.ts';
import { findId } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { hasTree } from '../../workspace/trees.ts';

type Known = Pick<RunStart, 'task' | 'records' | 'base' | 'snapshot' | 'ledger' | 'review'>;
type NextAttempt = Known & Pick<RunStart, 'open' | 'plan' | 'contract'> & { again: boolean };

/** The Failed findings that earlier commands left open for this task on this branch. */
export function readOpenFindings(root: string, known: Known): Finding[] {
  const { ledger, task, snapshot, review } = known;
  const open = openFindingsIn(ledger, task, snapshot.tree);
  const bare = ledger.findings.filter(
    (entry) =>
      !entry.task &&
      entry.spec === task.spec &&
      (entry.status === 'open' || entry.status === 'recurred') &&
      isAtLeast(entry.severity, review.fixLevel),
  );
  if (bare.length === 0) return open;
  const sightings = lastSightings(root, known);
  const found = bare.flatMap((entry) =>
    sightings.has(entry.slug) ? (sightings.get(entry.slug) ?? []) : findingOf(entry),
  );
  return [...open, ...found.filter((finding) => finding.failed && isFromModel(finding))];
}

/** What the task's earlier attempts mean for the next. Only a record that this controller wrote can spare any work. */
export async function readHistory(repository: Repository, next: NextAttempt): Promise<TaskHistory> {
  const attempts = listAttempts(repository.root, next.task.name);
  const last = attempts.at(-1);
  const reviewed = attempts.findLast((attempt) => isReviewedFor(attempt, next));
  const verdict = reviewed?.verdicts.review;
  const previous =
    reviewed && verdict && (await canBuildOn(repository, reviewed, verdict, next))
      ? {
          number: reviewed.number,
          base: reviewed.base.tree,
          tree: verdict.candidate_sha,
          commit: verdict.sha,
          reusable: isReusable(reviewed, verdict, next) ? verdict : null,
        }
      : null;
  const ended = attempts.findLast(({ ended_at }) => ended_at !== null);
  return {
    number: attemptNumbers(repository.root, next.task.name).at(-1) ?? 0,
    current: last && last === reviewed && previous?.reusable && isUnchanged(last, next) ? last : null,
    isReviewed: attempts.some(({ verdicts }) => verdicts.review?.review),
    previous,
    warnings: ended ? warningsOf(ended) : [],
    autoRework: last?.auto_rework ?? 0,
    failures: new Set(attempts.filter((each) => failedOf(each).length > 0).map(({ candidate_sha }) => candidate_sha))
      .size,
    note: null,
  };
}

/**
 * A ledger of format 1 does not say which entries are Failed, or where they lie, so its records do. A finding of another
 * task that had the same path is null.
 */
function lastSightings(root: string, { task, records }: Known): Map<string, Finding | null> {
  const runs = listArchives(root, records).flatMap((archive) => unlessRefused(() => readArchive(root, archive)) ?? []);
  const rounds = [
    ...runs.flatMap(({ spec, title, ended_at: at, iterations }) =>
      spec === task.spec ? iterations.map((each) => ({ ...each, title, at })) : [],
    ),
    ...listAttempts(root, task.name).map((each) => ({ ...each, tree: each.candidate_sha, at: each.started_at })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return new Map(
    rounds.flatMap(({ findings, tree, title }) =>
      findings.map((finding) => {
        // That format kept no probe's files, so a gate's command cannot be run again.
        const command = finding.source === 'gate' && { repro: undefined, reproduction: undefined };
        const isOwn = task.title === null || task.title === title;
        return [finding.slug, isOwn ? { ...finding, ...command, recurred: undefined, seen_on: tree } : null] as const;
      }),
    ),
  );
}

function findingOf({ slug, severity, title, file, source = 'review' }: LedgerEntry): Finding {
  return { slug, source, severity, title, file, line: null, trigger: '', failed: true };
}

/** What a void or unfinished attempt found is in no ledger, so a review of only what is new since would lose it. */
function isReviewedFor(attempt: Attempt, { snapshot, plan }: NextAttempt): boolean {
  const {
    reason,
    candidate_sha,
    gate,
    verdicts: { review },
  } = attempt;
  // A deep review covers the whole change, unless an earlier one has.
  if (!review?.review || (plan.gate && !gate)) return false;
  return (reason !== 'void' && reason !== 'unfinished') || review.passed || candidate_sha === snapshot.tree;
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
  if (attempt.spec_digest !== next.task.specDigest) return false;
  for (const tree of [attempt.base.tree, verdict.candidate_sha]) if (!(await hasTree(repository, tree))) return false;
  // Attempts are shared by all branches and open findings are not, so what it found may have been left behind.
  const judged = unaccepted(failedOf(attempt), next.ledger).filter((finding) => !isFromCommands(finding));
  if (!judged.every(({ slug }) => next.open.some((finding) => finding.slug === slug))) return false;
  const [then, now] = [verdict.main_sha, next.base.commit];
  if (then === now || then === null) return true;
  return now !== null && then === (await findId(repository.root, ['merge-base', then, now]).catch(() => null));
}

function isReusable({ terms_digest }: Attempt, { independence }: Verdict, next: NextAttempt): boolean {
  return !next.again && terms_digest === next.task.termsDigest && independence === 'strict';
}

/** Red commands always run again: what mends them may lie outside the snapshot. */
function isUnchanged(last: Attempt, { snapshot, review, ledger, open, contract }: NextAttempt): boolean {
  const findings = last.verdicts.review?.review?.findings ?? [];
  const now = asVerdictFindings(draftsOfVerdict(findings), review.fixLevel, ledger);
  const checksOf = (rows: CriterionResult[]): string =>
    JSON.stringify(rows.map(({ criterion, kind }) => [criterion, kind]));
  const slugsOf = (some: Finding[]): string =>
    some
      .map(({ slug }) => slug)
      .sort()
      .join();
  return (
    (last.passed || last.reason === 'review_findings') &&
    checksOf(last.criteria) === checksOf(unjudged(contract.criteria)) &&
    last.sha === snapshot.commit &&
    last.candidate_sha === snapshot.tree &&
    last.verdict_set_digest === digestOfJson(last.verdicts) &&
    slugsOf(failedOf(last)) === slugsOf(unaccepted(open, ledger)) &&
    now.every(({ failed }, index) => failed === findings[index]?.failed)
  );
}
