import { findingLines } from '../findings/finding.ts';
import { describeClosure, titleOf } from '../report/finding-text.ts';
import { tallyGate } from '../report/gate-text.ts';
import { attemptSoFar } from '../store/tasks.ts';
import type { Attempt } from '../workflow/start.ts';
import { findingBlocks, wrapped } from './findings-text.ts';

/** An attempt as `--json` prints it: the review's verdict, under the outcome of the whole. */
export function attemptData(whole: Attempt): object {
  const { verdicts, number, excerpts: _excerpts, ...attempt } = whole;
  const { stage: _, skipped: __, message, ...review } = verdicts.review ?? {};
  const failed = attemptSoFar(whole).findings.filter((finding) => finding.failed);
  return {
    review: null,
    retry_at: null,
    ...review,
    ...attempt,
    attempt: number,
    reason: attemptSoFar(whole).reason,
    rework_reason: findingLines(failed) || message || null,
    review_fix_level: attempt.fix_level,
    review_fix_level_source: attempt.fix_level_source,
    commands: verdicts.commands,
    human: verdicts.human,
  };
}

export function attemptLines(attempt: Attempt): string[] {
  const { number, task, verdicts, fix_level, fix_level_source, auto_rework, attempt_note, findings } = attempt;
  const { commands, review, human } = verdicts;
  const stages = [commands, review, human].flatMap((verdict) => {
    if (!verdict) return [];
    const state = verdict.passed ? (verdict.skipped ? 'skipped' : 'passed') : 'failed';
    return `${verdict.stage} ${state}${verdict.reused_from ? ` (from attempt ${verdict.reused_from})` : ''}`;
  });
  const facts = [...stages, `fix_level ${fix_level}${fix_level_source === 'task' ? ', from the specification' : ''}`];
  const about = [
    `${task}, attempt ${number}: ${attemptSoFar(attempt).reason ?? 'passed'}${attempt.checks_left_out ? `. ${attempt.checks_left_out}` : ''}`,
    `  ${[...facts, ...(auto_rework > 0 ? [`auto_rework ${auto_rework}`] : [])].join('; ')}`,
    ...(attempt.gate ? [`  ${tallyGate(attempt.gate)}`] : []),
    ...(review?.review ? [`  ${review.review.summary.replace(/\s+/g, ' ')}`] : []),
    ...(attempt.closed ?? []).map((finding) => `  Closed ${titleOf(finding)}: ${describeClosure(finding)}`),
    ...(attempt.unchecked ?? []).map((finding) => `  Earlier warning, unchecked: ${titleOf(finding)}`),
    ...[...attempt.notes, ...(attempt_note ? [attempt_note] : [])].map((note) => `  note: ${note}`),
  ];
  return [...about.map(wrapped), ...findingBlocks(findings, attempt.excerpts)];
}
