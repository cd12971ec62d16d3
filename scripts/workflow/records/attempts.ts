import { failedOf } from '../../findings/finding.ts';
import type { Finding } from '../../schema/types.ts';
import type { Rework } from '../assignment.ts';
import { type Flow, perform } from '../flow.ts';
import type { JudgeSession } from '../judge.ts';
import type { Decided } from '../phases/approval.ts';
import type { Evidence } from '../phases/guards.ts';
import type { Reviewed, ReviewTerms } from '../phases/review.ts';
import type { Ending, Result } from '../result.ts';
import { checksLeftOut, ledgerUpdate, notesOf, openFindings, type Round, type Run } from '../run.ts';
import type { Attempt, RunStart } from '../start.ts';
import type { Pause } from '../steps.ts';
import { type Unbound, unusableVerdict, usableVerdict } from './review-verdict.ts';

/** Saves a round under `tasks/`, each verdict as its stage ends. Where the plan keeps no attempts, it does nothing. */
export interface AttemptWriter {
  /** As the round opens, and again once it has a reason. */
  saveAttempt(run: Run): Flow<void>;
  saveCommands(evidence: Evidence): Flow<void>;
  /** With `settled`, it is saved again only if the round has added to it. */
  saveReview(
    terms: ReviewTerms,
    reviewed: Reviewed,
    settled?: { blocking: Finding[]; recheck: Reviewed | null },
  ): Flow<void>;
  saveUnusable(terms: ReviewTerms, pause: Pause, session: JudgeSession): Flow<void>;
  saveNoReview(): Flow<void>;
  saveApproval(decided: Decided): Flow<void>;
}

export function attemptWriter(start: RunStart, round: Round): AttemptWriter {
  const { plan, contract, base, task, history } = start;
  const { iteration: number, frozen } = round;
  const binding = {
    sha: frozen.commit,
    main_sha: base.commit,
    candidate_sha: frozen.tree,
    profile: contract.profile ?? 'default',
  };

  function* save(unbound: Unbound | null, calls?: JudgeSession['calls'], first = false): Flow<void> {
    if (plan.record !== 'attempts' || !unbound) return;
    const { stage, reason, ...rest } = unbound;
    const verdict = { stage, passed: reason === null, reason, ...binding, ...rest };
    const review = calls?.length ? { first, folders: calls.map(({ call }) => call.folder) } : null;
    yield* perform('verdict', { number, verdict, review });
  }

  return {
    *saveAttempt(run) {
      if (plan.record !== 'attempts') return;
      const { reason, findings, closed } = round;
      const gate = round.documents.findLast((document) => document.schema === 'gate-result')?.content;
      const leftOut = checksLeftOut(run);
      const record = {
        title: contract.title,
        spec: task.specDigest === null ? null : contract.path,
        ...{ passed: reason === null, reason, base, ...binding },
        changed_files: frozen.changes.map(({ path }) => path),
        fix_level: start.review.fixLevel,
        fix_level_source: contract.fixLevel ? ('task' as const) : ('reviewer' as const),
        unchecked: reason === 'unfinished' ? [] : uncheckedWarnings(run, round),
        ...{ findings, closed, criteria: run.criteria, matters: run.matters, notes: notesOf(run) },
        ...(leftOut && { checks_left_out: leftOut }),
        ...(gate && { gate }),
        auto_rework: history.autoRework + run.fixes,
        attempt_note: run.briefingNote,
        spec_digest: task.specDigest,
        terms_digest: task.termsDigest,
      };
      const stands = reason !== 'unfinished' && reason !== 'void';
      const saved = yield* perform('attempt', { number, record, ledger: stands ? ledgerUpdate(run) : null });
      if (reason !== 'unfinished') run.attempts.push(saved);
    },
    saveCommands({ results: checks, findings }) {
      const reason = failedOf({ findings }).length > 0 ? 'commands_failed' : null;
      return save({ stage: 'commands', reason, skipped: checks.length + findings.length === 0, checks, findings });
    },
    *saveReview(terms, reviewed, settled) {
      const wasSaved = !reviewed.answer.report.findings.some(({ repro }) => repro);
      if (settled && wasSaved && terms.open.length === 0 && !plan.gate) return;
      const calls = [...reviewed.calls, ...(settled?.recheck?.calls ?? [])];
      yield* save(usableVerdict(number, terms, { ...reviewed, calls }, settled?.blocking ?? []), calls, terms.first);
    },
    saveUnusable: (terms, pause, session) => save(unusableVerdict(number, pause, session), session.calls, terms.first),
    saveNoReview: () => save({ stage: 'review', reason: null, skipped: true }),
    saveApproval: ({ raised: findings, requests: matters }) =>
      save({ stage: 'human', reason: findings.length > 0 ? 'human_rejected' : null, findings, matters }),
  };
}

/** The warnings that an attempt leaves for the next to list: its own, and those that it did not raise again. */
export function warningsOf({ findings, unchecked = [] }: Attempt): Finding[] {
  return [...findings, ...unchecked].filter(
    ({ source, failed, accepted }) => source === 'review' && !failed && !accepted,
  );
}

function uncheckedWarnings({ attempts, start }: Run, { findings }: Round): Finding[] {
  const last = attempts.at(-1);
  const accepted = start.ledger.findings.filter(({ status }) => status === 'accepted');
  const known = new Set([...findings, ...accepted].map(({ slug }) => slug));
  return (last ? warningsOf(last) : start.history.warnings).filter(({ slug }) => !known.has(slug));
}

/** The rework that follows a failed attempt of this command. */
export function nextRework({ start, rounds }: Run, attempt: Attempt): Rework {
  return reworkOf(attempt, start.history.failures + rounds.length);
}

/** `failures` is how many snapshots of the task have failed. */
export function reworkOf({ reason, folder }: Attempt, failures: number): Rework {
  const stage = reason === 'commands_failed' ? 'commands' : reason === 'human_rejected' ? 'human' : 'review';
  return { number: Math.max(failures, 1), stage, verdict: `${folder}/verdicts/${stage}.json` };
}

export function* archiveReworks(run: Run, ending: Ending): Flow<Result | { moved: string[] }> {
  const ledger = ledgerUpdate(run);
  const hasNews = run.tampered.size > 0 || openFindings(run).some(({ disputed }) => disputed);
  const written = yield* perform('archive', { documents: run.documents, ledger: hasNews ? ledger : null });
  return 'moved' in written ? written : { ...ending, ...written, archive: ending.attempt?.folder ?? written.archive };
}
