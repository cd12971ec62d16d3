import { failedOf, verdictOf } from '../findings/classify.ts';
import { passUnseen, recordSightings } from '../findings/ledger.ts';
import type { Finding, Iteration } from '../schema/types.ts';
import { type Flow, perform, together } from './flow.ts';
import { freeze, hasMoved, snapshotId, targetOf } from './freeze.ts';
import { runGate } from './gate.ts';
import { askPerson } from './human.ts';
import type { Run } from './run.ts';
import type { Frozen } from './steps.ts';
import { verify } from './verify.ts';

/** Verifies one snapshot and, while nothing has failed, takes it on to the gate and to a person. */
export function* iterate(run: Run): Flow<Iteration> {
  const earlier = run.iterations.findLast(({ verdict, review }) => review && verdict !== 'void');
  const previous = earlier ? { tree: earlier.tree, failed: failedOf(earlier) } : null;
  const first = yield* freeze(run);
  const iteration = openIteration(run, first);

  const round = { name: `iteration-${iteration.iteration}`, first: iteration.iteration === 1, previous };
  const verifying = verify(run, first, round);
  const [{ frozen, checks, findings, review }] = round.first
    ? yield* together(verifying, perform('warmGate', targetOf(run, first)))
    : [yield* verifying];
  Object.assign(iteration, { snapshot: snapshotId(frozen), tree: frozen.tree, checks, review });
  if (yield* isVoid(run, iteration, frozen)) return iteration;
  iteration.verdict = verdictOf(findings);
  count(run, iteration, findings);
  if (review) passUnseen(run.book, findings, { gated: false });
  if (iteration.failed > 0) return iteration;

  if (frozen.changes.length > 0) {
    const found = yield* runGate(run, frozen, iteration);
    if (yield* isVoid(run, iteration, frozen)) return iteration;
    count(run, iteration, found);
    if (iteration.failed > 0) return iteration;
  }

  const rejected = yield* askPerson(run);
  if (rejected && (yield* isVoid(run, iteration, frozen))) return iteration;
  count(run, iteration, rejected ?? []);
  if (review) passUnseen(run.book, iteration.findings, { gated: true });
  return iteration;
}

export function openIteration(run: Run, frozen: Frozen): Iteration {
  const iteration: Iteration = {
    iteration: run.iterations.length + 1,
    snapshot: snapshotId(frozen),
    tree: frozen.tree,
    verdict: 'unfinished',
    failed: 0,
    warnings: 0,
    checks: [],
    findings: [],
    review: null,
    gate: null,
  };
  run.iterations.push(iteration);
  return iteration;
}

/** A verdict says nothing about a worktree that has changed under it. */
function* isVoid(run: Run, iteration: Iteration, frozen: Frozen): Flow<boolean> {
  if (!(yield* hasMoved(run, frozen))) return false;
  iteration.verdict = 'void';
  return true;
}

/** A finding that blocks replaces a warning of the same slug. */
export function count(run: Run, iteration: Iteration, found: Finding[]): void {
  const sighted = recordSightings(run.book, found);
  const slugs = new Set(sighted.map(({ slug }) => slug));
  iteration.findings = [...iteration.findings.filter(({ slug }) => !slugs.has(slug)), ...sighted];
  iteration.failed = failedOf(iteration).length;
  iteration.warnings = iteration.findings.length - iteration.failed;
}
