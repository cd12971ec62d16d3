import { posix } from 'node:path';
import type { Iteration, RunResult } from '../schema/types.ts';
import { countOf } from '../wording.ts';
import { listCriteria } from './criteria.ts';
import { listFindings, listResolved } from './findings.ts';
import { GATE_WORDS, listProbes } from './gate.ts';
import {
  type Blocks,
  code,
  heading,
  list,
  paragraph,
  section,
  serialize,
  sibling,
  table,
  verbatim,
} from './markdown.ts';
import { listMatters } from './matters.ts';
import { describeOutcome } from './outcome.ts';
import { findStanding } from './standing.ts';
import { sentence, shortId } from './wording.ts';

const MICROS_PER_DOLLAR = 1_000_000;

const VERDICTS: Record<Iteration['verdict'], string> = {
  pass: 'pass',
  pass_with_warnings: 'pass with warnings',
  fail: 'fail',
  void: 'void: the files changed meanwhile',
  unfinished: 'unfinished',
};

/** REVIEW.md, the audit of a run: the outcome, then what is left to act on, then the evidence. */
export function renderReview(run: RunResult, archive: string): string {
  const standing = findStanding(run.iterations);
  return serialize([
    heading(1, `Review: ${run.title}`),
    ...describeOutcome(run, standing),
    ...section('Where the work stopped', describeStoppedWorker(run)),
    ...section('Failed findings', listFindings(standing.failed)),
    ...section('Matters for a person', listMatters(run.matters)),
    ...section('Warnings', listFindings([...standing.warnings, ...standing.accepted])),
    ...section('Acceptance criteria', [paragraph(`Goal: ${run.goal}`), ...listCriteria(run.criteria, standing.failed)]),
    ...section('Gate probes', listProbes(run.iterations.at(-1)?.gate?.probes ?? [])),
    ...section('Iterations', describeIterations(run.iterations)),
    ...section('Resolved findings', listResolved(standing.resolved)),
    ...section('Record', describeRecord(run, archive)),
  ]);
}

function describeStoppedWorker({ exit_reason, workers }: RunResult): Blocks {
  const worker = workers.at(-1);
  if (!worker || !exit_reason.startsWith('worker_')) return [];
  const { role, label, status, termination, failing_check, blocker } = worker;
  // An aborted run has a worker's exit reason, though its last worker may have done nothing wrong.
  if (status === 'completed' && !failing_check && !blocker) return [];
  return [
    list([
      [paragraph(`Role: ${role}`, label !== role && ` (${label})`)],
      [paragraph('Status: ', code(status), ', termination: ', code(termination))],
      verbatim('Failing check', failing_check ?? ''),
      [blocker ? paragraph(`Blocker: ${sentence(blocker)}`) : null],
    ]),
    paragraph('Any edits that it made are still in the worktree, and have not been reviewed.'),
  ];
}

function describeIterations(iterations: Iteration[]): Blocks {
  if (iterations.length === 0) return [];
  const rows = iterations.map(({ iteration, verdict, failed, warnings, gate }) => [
    String(iteration),
    VERDICTS[verdict],
    String(failed),
    String(warnings),
    gate ? GATE_WORDS[gate.gate] : 'not reached',
  ]);
  const reviewed = iterations.findLast(({ review }) => review);
  return [
    table([['Iteration', 'Checks and review', 'Failed', 'Warnings', 'Gate'], ...rows]),
    reviewed?.review &&
      paragraph(`The reviewer of iteration ${reviewed.iteration}, a model, wrote: ${reviewed.review.summary}`),
  ];
}

function describeRecord(run: RunResult, archive: string): Blocks {
  const { base, snapshot, cost_micros } = run;
  const changed = countOf(run.changed_files.length, 'file');
  return [
    list([
      [paragraph('Specification: ', sibling(posix.basename(run.spec)))],
      [describeProduct(run)],
      [paragraph('Base: ', code(shortId(base.ref)), base.commit && ' at ', base.commit && code(shortId(base.commit)))],
      [snapshot ? paragraph('Last snapshot: ', code(shortId(snapshot)), `, with ${changed} changed`) : null],
      [paragraph(`Cost: ${cost_micros === null ? 'unknown' : `US$${(cost_micros / MICROS_PER_DOLLAR).toFixed(2)}`}`)],
      [paragraph('Full record: ', code(`${archive}/run.json`))],
      ...run.notes.map((note) => [paragraph(sentence(note))]),
    ]),
  ];
}

function describeProduct({ prd, exit_reason, archival_failures }: RunResult): Blocks[number] {
  if (prd) return paragraph('Product document: ', sibling(posix.basename(prd)));
  if (exit_reason !== 'goal_met') return paragraph('No PRD.md was written, because the goal was not met.');
  if (archival_failures.length > 0) return paragraph('No PRD.md was written: see the archival failure above.');
  return paragraph('No PRD.md was written, because the run was started with ', code('--no-prd'), '.');
}
