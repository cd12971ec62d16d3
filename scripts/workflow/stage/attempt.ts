import { classify, verdictOf } from '../../findings/classify.ts';
import { stillFailing } from '../../findings/judged.ts';
import { passUnseen, recordSightings } from '../../findings/ledger.ts';
import type { Finding, Reason, Verdict } from '../../schema/types.ts';
import type { Attempt } from '../../store/tasks.ts';
import { findingsOfCriteria } from '../criteria.ts';
import { type Flow, perform } from '../flow.ts';
import { freeze, hasMoved, snapshotId } from '../freeze.ts';
import { askPerson } from '../human.ts';
import { count, openIteration } from '../iteration.ts';
import type { Round } from '../review.ts';
import { isLedgerTampered } from '../run.ts';
import type { Frozen } from '../steps.ts';
import { type Evidence, gatherEvidence, tampering, verify } from '../verify.ts';
import { reviewStage } from './review.ts';
import type { StageRun } from './state.ts';
import { bindingOf, saveVerdict } from './verdict.ts';

/** Verifies one snapshot: commands beside a review, then a person. Each verdict is saved as its stage ends. */
export function* attempt(run: StageRun): Flow<Attempt> {
  const first = yield* freeze(run);
  Object.assign(run.stage, { reworking: false, number: run.stage.number + 1 });
  const iteration = Object.assign(openIteration(run, first), { iteration: run.stage.number });
  yield* saveAttempt(run, first, 'unfinished', []);

  const round = roundOf(run);
  const { review, settle } = reviewStage(run, round);
  let commandsPassed = false;
  const verified = yield* verify(run, first, round, {
    review,
    *commands(frozen) {
      const evidence = yield* commandsStage(run, frozen);
      commandsPassed = evidence.passed;
      return evidence;
    },
  });
  const { frozen, checks, findings } = verified;
  yield* settle(verified);
  Object.assign(iteration, { snapshot: snapshotId(frozen), tree: frozen.tree, checks, verdict: verdictOf(findings) });
  count(run, iteration, findings);
  if (verified.review) passUnseen(run.book, [...findings, ...unasked(run, round, frozen)], { gated: false });

  let reason: Reason = commandsPassed ? (iteration.failed > 0 ? 'review_findings' : null) : 'commands_failed';
  if (yield* hasMoved(run, frozen)) reason = 'void';
  const rejected = reason === null ? yield* humanStage(run, frozen) : null;
  if (rejected?.length) reason = 'human_rejected';
  if (rejected && (yield* hasMoved(run, frozen))) reason = 'void';
  if (reason === 'void') iteration.verdict = 'void';

  const all = [...recordSightings(run.book, rejected ?? []), ...iteration.findings];
  return remember(run, yield* saveAttempt(run, frozen, reason, all));
}

function roundOf({ stage: { number, reviewed, previous }, start }: StageRun): Round {
  const { review, candidate_sha: tree, sha: commit } = previous?.verdict ?? {};
  return {
    name: `attempt-${number}`,
    first: !reviewed,
    previous: review && tree ? { tree, commit, failed: stillFailing(review, start.ledger) } : null,
  };
}

function* commandsStage(run: StageRun, frozen: Frozen): Flow<Evidence & { passed: boolean }> {
  const { review, stage, ledger } = run.start;
  const skipped = frozen.changes.length > 0 && (stage.spec === null || !review.stages?.includes('commands'));
  const evidence: Evidence = skipped
    ? { checked: { results: [], green: [], edited: [] }, guarded: tampering(run) }
    : yield* gatherEvidence(run, frozen);
  const { results: checks, edited } = evidence.checked;
  const findings = classify([...findingsOfCriteria(checks), ...evidence.guarded], review.fixLevel, ledger);
  const passed = !findings.some(({ failed }) => failed);
  const reason = passed ? null : 'commands_failed';
  if (edited.length === 0 && !evidence.superseded)
    yield* saveVerdict(run, frozen, { stage: 'commands', reason, skipped, checks, findings });
  return { ...evidence, passed };
}

/** A rework round is shown only what failed, so its silence says nothing of the earlier warnings. */
function unasked({ book }: StageRun, { previous }: Round, frozen: Frozen): { slug: string }[] {
  if (!previous || previous.tree === frozen.tree) return [];
  return [...book.entries.values()].filter(
    ({ source, slug }) => source === 'review' && !previous.failed.some((failed) => failed.slug === slug),
  );
}

function* humanStage(run: StageRun, frozen: Frozen): Flow<Finding[] | null> {
  const findings = yield* askPerson(run);
  if (!findings) return null;
  const reason = findings.length > 0 ? 'human_rejected' : null;
  yield* saveVerdict(run, frozen, { stage: 'human', reason, findings, matters: run.matters });
  return findings;
}

function saveAttempt(run: StageRun, frozen: Frozen, reason: Verdict['reason'], findings: Finding[]): Flow<Attempt> {
  const { contract, base, review, stage } = run.start;
  const record = {
    title: contract.title,
    spec: stage.spec,
    passed: reason === null,
    reason,
    base,
    ...bindingOf(run, frozen),
    changed_files: frozen.changes.map(({ path }) => path),
    fix_level: review.fixLevel,
    fix_level_source: contract.fixLevel ? ('task' as const) : ('reviewer' as const),
    findings,
    criteria: run.criteria,
    matters: run.matters,
    notes: [...run.notes],
    auto_rework: run.stage.autoRework,
    attempt_note: run.stage.note,
    spec_digest: stage.spec_digest,
    terms_digest: stage.terms_digest,
  };
  return perform('attempt', {
    number: run.stage.number,
    record,
    book: run.book,
    ledgerTampered: isLedgerTampered(run),
  });
}

function remember({ stage }: StageRun, ended: Attempt): Attempt {
  const verdict = ended.verdicts.review;
  stage.standing = ended;
  if (!ended.passed) stage.failures++;
  if (verdict?.review)
    Object.assign(stage, { reviewed: true, previous: { number: ended.number, verdict, reusable: true } });
  return ended;
}
