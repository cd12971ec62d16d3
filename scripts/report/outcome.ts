import type { ExitReason, RunResult } from '../schema/types.ts';
import { countOf } from '../wording.ts';
import { tallyCriteria } from './criteria.ts';
import { tallyGate } from './gate.ts';
import { type Blocks, code, list, paragraph, strong, verbatim } from './markdown.ts';
import type { Standing } from './standing.ts';
import { sentence } from './wording.ts';

const HEADLINES: Record<ExitReason, string> = {
  goal_met: 'Goal met',
  iteration_cap: 'Goal not met: out of iterations',
  no_progress: 'Goal not met: no progress',
  blind_context_unavailable: 'Goal not met: no fresh context for a review',
  worker_blocked: 'Goal not met: the work was blocked',
  worker_failed: 'Goal not met: a worker failed',
  worker_result_invalid: "Goal not met: a worker's reply was invalid",
};

/** The top of REVIEW.md, which is all that most readers need: what happened and what is asked of them. */
export function describeOutcome(run: RunResult, standing: Standing): Blocks {
  const decision = run.decision ?? listChores(run, standing);
  return [
    paragraph(strong(HEADLINES[run.exit_reason]), ' (', code(run.exit_reason), `). ${sentence(run.summary)}`),
    decision === '' ? null : paragraph(strong('Decision needed:'), ` ${sentence(decision)}`),
    ...verbatim('Next', run.next ?? ''),
    list([
      ...tallyEvidence(run),
      [tallyFindings(standing)],
      ...run.archival_failures.map((failure) => [paragraph(strong('Archival failure:'), ` ${sentence(failure)}`)]),
    ]),
  ];
}

/** What the outcome rests on, a list item each. */
export function tallyEvidence({ criteria, iterations, blind_mode, relaxation }: RunResult): Blocks[] {
  const gate = iterations.at(-1)?.gate;
  return [
    [paragraph(tallyCriteria(criteria))],
    [gate && paragraph(tallyGate(gate))],
    [
      blind_mode === 'relaxed' &&
        paragraph(
          strong('Reduced independence:'),
          " the reviewer and the gate may have seen the run's history.",
          relaxation && ` Reason: ${sentence(relaxation.reason)} Authorization: ${sentence(relaxation.authorization)}`,
        ),
    ],
  ];
}

/** A run that met its goal can still leave a person something to do. */
function listChores({ exit_reason, criteria }: RunResult, { warnings }: Standing): string {
  if (exit_reason !== 'goal_met') return '';
  const deferred = criteria.filter(({ result }) => result === 'deferred').map(({ criterion }) => criterion);
  return [
    warnings.length > 0 && `Choose what to do about ${countOf(warnings.length, 'warning')}, listed below.`,
    deferred.length > 0 && `Check ${deferred.join(', ')} by hand.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function tallyFindings({ failed, warnings, accepted, resolved }: Standing): Blocks[number] {
  const tallies = [
    failed.length > 0 && `${failed.length} still blocking`,
    warnings.length > 0 && countOf(warnings.length, 'warning'),
    accepted.length > 0 && `${accepted.length} accepted`,
    resolved.length > 0 && `${resolved.length} resolved`,
  ].filter(Boolean);
  return tallies.length > 0 && paragraph(`Findings: ${tallies.join(', ')}.`);
}
