import { classify } from '../findings/classify.ts';
import { draftsOfGate } from '../findings/from-gate.ts';
import { slugOf } from '../findings/slug.ts';
import type { Finding, GateResult, Iteration, Probe } from '../schema/types.ts';
import type { GateAssignment, Results } from './assignment.ts';
import { type Flow, perform } from './flow.ts';
import { snapshotId, targetOf } from './freeze.ts';
import { judge, Unusable } from './judge.ts';
import { independenceOf } from './preflight.ts';
import type { Run } from './run.ts';
import type { Frozen } from './steps.ts';

const MIN_CATEGORIES_FOR_CODE = 2;

/** The Failed findings of a new gate on this snapshot. None means that it held. */
export function runGate(run: Run, frozen: Frozen, iteration: Iteration): Flow<Finding[]> {
  return judge<GateAssignment, Finding[]>(run, {
    assign: () => ({
      role: 'gate',
      target: targetOf(run, frozen),
      snapshot: snapshotId(frozen),
      independence: independenceOf(run),
    }),
    weigh: (result) => weighGate(run, frozen, iteration, result),
  });
}

function* weighGate(
  run: Run,
  frozen: Frozen,
  iteration: Iteration,
  { report, files }: Results['gate'],
): Flow<Finding[] | Unusable> {
  const target = targetOf(run, frozen);
  const { probes, changesCode } = yield* perform('probe', { target, probes: report.probes, files });
  const found = draftsOfGate(report.findings, probes);
  const shortfall = found.length > 0 ? null : findShortfall(run, report, probes, changesCode);
  const verdict = found.length > 0 ? 'fail' : shortfall ? 'blocked' : 'hold';
  fileGate(run, iteration, { ...report, gate: verdict, independence: independenceOf(run), probes });
  if (shortfall) return new Unusable(shortfall);

  for (const { draft, probe } of found) {
    if (files && probe) run.probeFiles.set(slugOf(draft.file ?? null, draft.title), { folder: files, probe });
  }
  return classify(
    found.map(({ draft }) => draft),
    run.start.review.fixLevel,
    run.start.ledger,
  );
}

/** Why a gate that found nothing still does not hold. */
function findShortfall(run: Run, report: GateResult, probes: Probe[], changesCode: boolean): string | null {
  const blocked = probes.find(({ result }) => result === 'blocked');
  if (blocked) return `A probe could not run: ${blocked.check}\n${blocked.evidence}`;
  if (report.gate !== 'hold') return `It answered "${report.gate}" with neither a finding nor a red probe.`;

  const counted = probes.filter(({ strength }) => strength !== 'vacuous');
  const categories = new Set(counted.map(({ category }) => category));
  const checks = new Set(counted.map(({ check }) => normalise(check)));
  if (changesCode && Math.min(categories.size, checks.size) < MIN_CATEGORIES_FOR_CODE) {
    return 'Code needs two different probes, in different categories, that go red without the change.';
  }
  const known = run.start.contract.criteria.map(({ command }) => normalise(command ?? ''));
  return [...checks].some((check) => !known.includes(check))
    ? null
    : 'No probe that can go red differs from the acceptance checks.';
}

function normalise(command: string): string {
  return command.trim().replace(/\s+/g, ' ');
}

function fileGate(run: Run, iteration: Iteration, content: GateResult): void {
  const path = `gates/${run.documents.filter(({ schema }) => schema === 'gate-result').length + 1}-iteration-${iteration.iteration}.json`;
  run.documents.push({ path, schema: 'gate-result', content });
  iteration.gate = { path, gate: content.gate, independence: content.independence, probes: content.probes };
}
