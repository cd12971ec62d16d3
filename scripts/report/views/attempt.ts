import type { Reason, ReviewRun, Span } from '../../schema/types.ts';
import { attemptSoFar } from '../../store/tasks.ts';
import { countOf, shellWord } from '../../wording.ts';
import type { Attempt } from '../../workflow/start.ts';
import { sortFindings } from '../standing.ts';
import type { View } from '../view.ts';

// What ended without a judgement of the change is undecided, which is never a pass.
const OUTCOMES: Record<NonNullable<Reason>, [View['outcome'], string]> = {
  commands_failed: ['failed', 'Not passed: the checks or guards failed'],
  review_findings: ['failed', 'Not passed: the review found faults'],
  human_rejected: ['failed', 'Not passed: a person rejected it'],
  review_output: ['undecided', 'No verdict: the review was unusable'],
  review_timeout: ['undecided', 'No verdict: the review timed out'],
  review_unavailable: ['undecided', 'No verdict: the model was unavailable'],
  void: ['undecided', 'No verdict: the files changed meanwhile'],
  unfinished: ['undecided', 'No verdict yet'],
};

/** One attempt of `review`. */
export function viewAttempt(attempt: Attempt): View {
  const { title, spec, criteria, matters, base, passed, verdicts } = attempt;
  const { review } = verdicts;
  const { reason, findings } = attemptSoFar(attempt);
  const [outcome, headline] = passed ? (['passed', 'Passed'] as const) : OUTCOMES[reason ?? 'unfinished'];
  const nextSteps = {
    passed: null,
    failed: 'veriloop fix',
    undecided: `veriloop review${spec ? ` ${shellWord(spec)}` : ''}`,
  };
  return {
    ...{ title, spec, criteria, matters, base, outcome, headline },
    name: `Attempt ${attempt.number} of ${attempt.task}`,
    reason: reason ?? undefined,
    summary: summarize({ ...attempt, findings }),
    decision: null,
    next: nextSteps[outcome],
    standing: sortFindings(findings, attempt.closed, attempt.unchecked),
    iterations: [],
    gate: attempt.gate,
    excerpts: attempt.excerpts,
    timeline: (review?.runs ?? []).map(spanOf),
    review: review?.review && { by: 'The reviewer', summary: review.review.summary },
    reducedIndependence:
      review?.independence === 'reduced' ? "the reviewer may have seen the task's history." : undefined,
    notes: [...attempt.notes, ...describeRound(attempt)],
    snapshot: { id: attempt.candidate_sha, changedFiles: attempt.changed_files },
    costMicros: review?.review_cost_micros,
    record: `${attempt.folder}/attempt.json`,
  };
}

function summarize({ verdicts: { commands, review }, findings, matters, checks_left_out }: Attempt): string {
  const failed = findings.filter((finding) => finding.failed).length;
  const undecided = matters.filter(({ decision }) => decision === 'open').length;
  return [
    checks_left_out ?? (commands?.checks?.length ? 'The controller ran the checks.' : 'No check was run.'),
    review?.review ? 'A model reviewed the change.' : (review?.message ?? 'No model reviewed the change.'),
    failed > 0 && `${countOf(failed, 'finding')} must be fixed.`,
    undecided > 0 && `A person has to decide ${countOf(undecided, 'matter')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function spanOf({ started_at, ended_at, metrics: { model, status, cost_micros } }: ReviewRun): Span {
  return { label: 'reviewer', by: 'agent', started_at, ended_at, model, cost_micros, result: status };
}

function describeRound({ verdicts: { review }, attempt_note }: Attempt): string[] {
  return [
    review?.reused_from && `The review is that of attempt ${review.reused_from}, which had the same snapshot.`,
    review?.review_settings?.round === 'rework' && 'This is a rework round, so its review is not a blind one.',
    attempt_note,
  ].flatMap((note) => note || []);
}
