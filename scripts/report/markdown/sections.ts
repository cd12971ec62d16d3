import type { WorkerRecord } from '../../schema/types.ts';
import { countOf } from '../../wording.ts';
import { GATE_WORDS } from '../gate-text.ts';
import type { View } from '../view.ts';
import { formatCost, sentence, shortId, VERDICT_WORDS } from '../wording.ts';
import { listApprovalRequests } from './approval-requests.ts';
import { type Blocks, code, heading, list, paragraph, section, table, verbatim } from './blocks.ts';
import { listCriteria } from './criteria.ts';
import { listFindings, listPast } from './findings.ts';
import { listProbes } from './gate.ts';
import { describeOutcome } from './outcome.ts';

/** A Markdown report: the outcome, then what is left to act on, then the evidence. `documents` open its record. */
export function describeView(view: View, documents = nameSpec(view)): Blocks {
  const { standing, goal, criteria, iterations, stoppedWorker, excerpts } = view;
  return [
    heading(1, `Review: ${view.title}`),
    ...describeOutcome(view),
    ...section('Where the work stopped', stoppedWorker ? describeStoppedWorker(stoppedWorker) : []),
    ...section('Failed findings', listFindings(standing.failed, excerpts)),
    ...section('Matters for a person', listApprovalRequests(view.matters)),
    ...section('Warnings', listFindings([...standing.warnings, ...standing.accepted], excerpts)),
    ...section('Acceptance criteria', [
      goal ? paragraph(`Goal: ${goal}`) : null,
      ...listCriteria(criteria, standing.failed),
    ]),
    ...section('Gate probes', listProbes(view.gate?.probes ?? [])),
    ...section(iterations.length > 0 ? 'Iterations' : 'Review', describeReviews(view)),
    ...section('Resolved findings', listPast(standing.closed, excerpts)),
    ...section('Earlier warnings, unchecked', listPast(standing.unchecked, excerpts)),
    ...section('Record', [list([...documents, ...describeRecord(view)])]),
  ];
}

function nameSpec({ spec }: View): Blocks[] {
  return [verbatim('Specification', spec ?? '')];
}

function describeStoppedWorker({
  role,
  label,
  status,
  termination,
  failing_check,
  blocker,
  path,
}: WorkerRecord): Blocks {
  return [
    list([
      [paragraph(`Role: ${role}`, label !== role && ` (${label})`)],
      [paragraph('Status: ', code(status), ', termination: ', code(termination))],
      verbatim('Failing check', failing_check ?? ''),
      [blocker ? paragraph(`Blocker: ${sentence(blocker)}`) : null],
      verbatim('Its reply, which names any files that it attached', path),
    ]),
    paragraph('Any edits that it made are still in the worktree, and have not been reviewed.'),
  ];
}

function describeReviews({ iterations, review }: View): Blocks {
  const rows = iterations.map(({ iteration, verdict, failed, warnings, gate }) => [
    String(iteration),
    VERDICT_WORDS[verdict],
    String(failed),
    String(warnings),
    gate ? GATE_WORDS[gate.gate] : 'not reached',
  ]);
  return [
    rows.length > 0 && table([['Iteration', 'Checks and review', 'Failed', 'Warnings', 'Gate'], ...rows]),
    review && paragraph(`${review.by}, a model, wrote: ${review.summary}`),
  ];
}

function describeRecord({ base, snapshot, costMicros, record = '', notes }: View): Blocks[] {
  const changed = countOf(snapshot?.changedFiles.length ?? 0, 'file');
  return [
    [
      base &&
        paragraph('Base: ', code(shortId(base.ref)), base.commit && ' at ', base.commit && code(shortId(base.commit))),
    ],
    [snapshot && paragraph('Last snapshot: ', code(shortId(snapshot.id)), `, with ${changed} changed`)],
    [costMicros !== undefined && paragraph(`Cost: ${formatCost(costMicros)}`)],
    verbatim('Full record', record),
    ...notes.map((note) => [paragraph(sentence(note))]),
  ];
}
