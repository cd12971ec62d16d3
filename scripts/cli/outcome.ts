import { pendingPause } from '../engine/pending.ts';
import { likelyAcceptance } from '../findings/acceptances.ts';
import { failedOf } from '../findings/finding.ts';
import { applyDraft } from '../findings/ledger.ts';
import { tallyFindings } from '../report/outcome-text.ts';
import { findStanding, sortFindings } from '../report/standing.ts';
import { shellWord } from '../wording.ts';
import type { Decision } from '../workflow/decide.ts';
import { failed as failedEnding } from '../workflow/outcome.ts';
import { exitReasonOf, isSuccess, type Result, wasAborted } from '../workflow/result.ts';
import { ledgerUpdate, type Run, settledRounds } from '../workflow/run.ts';
import type { Pause } from '../workflow/steps.ts';
import { attemptData, attemptLines } from './attempt-output.ts';
import { EXIT, type Output, type TextOutput } from './command.ts';
import { findingBlocks, wrapped } from './findings-text.ts';

const INTERRUPTED: Pause = {
  reason: 'interrupted',
  message: 'The run was interrupted. Its edits and its progress are kept.',
};

/** Why a command stopped, and what to type next. */
export function outcomeOf({ run, steps, result }: Decision): TextOutput {
  return result ? endedOutput(run, result) : pausedOutput(run, pendingPause(steps)?.input ?? INTERRUPTED);
}

/** The command for each answer to a pause. */
export function answersTo({ start }: Run, { reason, needsConsent }: Pause): Record<string, string> {
  const abort = 'veriloop abort';
  if (needsConsent) return { run: `${start.commands.again} --checks`, skip: `${start.commands.again} --no-checks` };
  if (reason === 'human') return { approve: 'veriloop approve', reject: 'veriloop approve --reject "<why>"' };
  if (reason === 'blindness') return { allow: 'veriloop next --relax "<reason>"', decline: abort };
  // Without a record there is nothing to abort.
  return { resume: start.host ? 'veriloop next' : start.commands.again, ...(start.plan.record && { abort }) };
}

/** A result's exit code, and the keys that say how it ended, in the words of the record that the plan keeps. */
export function headOf({ start }: Run, result: Result): { exit: Output['exit']; head: object } {
  const { reason, attempt } = result;
  const exit = isSuccess(result) ? EXIT.success : EXIT.failure;
  const exit_reason = exitReasonOf(result);
  if (start.plan.record === 'run') return { exit, head: { exit_reason } };
  if (!attempt)
    return { exit, head: reason === 'fixed' ? { fixed: true } : { fixed: false, passed: false, exit_reason } };
  const head = { passed: attempt.passed, reason: attempt.reason };
  return reason === 'fix_limit' ? { exit: EXIT.paused, head: { ...head, paused: 'rework_limit' } } : { exit, head };
}

function endedOutput(run: Run, result: Result): TextOutput {
  const { summary, decision, next, review, prd, archive, archival_failures } = result;
  const { exit, head } = headOf(run, result);
  const about = run.start.plan.record === 'run' ? describeRun(run, result) : describeAttempt(run, result);
  const closing = [
    ...(isSuccess(result) ? [] : sameAsLines(run, result)),
    decision && wrapped(`Decision needed: ${decision}`),
    ...archival_failures.map((failure) => wrapped(`Archival failure: ${failure}`)),
    (review ?? prd ?? archive) && `Written: ${[review, prd, archive].filter(Boolean).join(', ')}`,
    next && `Next: ${next}`,
  ];
  return {
    exit,
    data: { ...about.data, ...head, summary, decision, next, archive, archival_failures },
    text: [...about.lines, ...closing.filter(Boolean)].join('\n'),
  };
}

function describeRun({ start, rounds }: Run, result: Result): { data: object; lines: string[] } {
  const { review, prd, summary, excerpts } = result;
  const { failed, warnings } = findStanding(rounds);
  const lines = [
    ...start.notes.map((note) => wrapped(`note: ${note}`)),
    ...findingBlocks([...failed, ...warnings], excerpts),
    wrapped(`${wasAborted(result) ? 'aborted' : exitReasonOf(result)}: ${summary}`),
  ];
  return { data: { review, prd }, lines };
}

/** The attempt on which a command ended or, where a fixer came last, its notes. */
function describeAttempt(run: Run, { attempt, reason, summary }: Result): { data: object; lines: string[] } {
  const { start, notes: all, briefingNote } = run;
  const notes = attempt ? start.notes.filter((each) => !attempt.notes.includes(each)) : [...all];
  const noted = [...notes, ...(briefingNote && !attempt ? [briefingNote] : [])].map((each) =>
    wrapped(`  note: ${each}`),
  );
  if (!attempt) return { data: { notes, attempt_note: briefingNote }, lines: [...noted, wrapped(summary)] };
  // The findings are right above, so they are counted and not named again.
  const naming = failedEnding(run, { ...attempt, iteration: attempt.number }).summary;
  const ending = summary.replace(
    naming,
    `Attempt ${attempt.number} failed: ${tallyFindings(sortFindings(attempt.findings))}.`,
  );
  const lines = [
    ...attemptLines(attempt),
    ...noted,
    wrapped(reason === 'fix_limit' ? `Paused (rework_limit): ${ending}` : ending),
  ];
  if (attempt.number === start.history.number) lines.push('This verdict was already on record; --again verifies anew.');
  return { data: attemptData({ ...attempt, notes: [...attempt.notes, ...notes] }), lines };
}

/** A hint for each blocking finding that may reword an accepted one. For the terminal only: no agent's brief may hold it. */
function sameAsLines(run: Run, { attempt }: Result): string[] {
  const { ledger: before } = run.start;
  // The ledger that judged the run, less any acceptance that the run reopened at a higher severity.
  const ledger = applyDraft(ledgerUpdate(run).draft, before, before);
  return failedOf(attempt ?? settledRounds(run).at(-1) ?? { findings: [] }).flatMap((finding) => {
    const earlier = likelyAcceptance(finding, ledger);
    if (!earlier) return [];
    const why = earlier.reason ? `reason: ${earlier.reason}` : 'no reason given';
    return [
      `"${finding.title}" may be a rewording of the accepted "${earlier.title}" (${why}).`.replace(/\s+/g, ' '),
      `  Only if you judge them the same problem: veriloop accept ${shellWord(finding.slug)} --same-as ${shellWord(earlier.slug)}`,
    ];
  });
}

function pausedOutput(run: Run, pause: Pause): TextOutput {
  const { reason, message, detail, retryAt } = pause;
  const answers = answersTo(run, pause);
  const commands = Object.values(answers);
  return {
    exit: EXIT.paused,
    data: {
      ...(run.start.plan.record === 'attempts' && { passed: false, reason }),
      paused: reason,
      message,
      detail,
      retry_at: retryAt,
      next: commands[0],
      answers,
    },
    text: [
      detail && `${detail}\n`,
      `Paused (${reason}): ${message.replace(`${reason}: `, '')}`.split('\n').map(wrapped).join('\n'),
      `Next: ${commands.join('   or   ')}`,
    ]
      .filter(Boolean)
      .join('\n'),
  };
}
