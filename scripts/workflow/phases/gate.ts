import { draftsOfGate } from '../../findings/drafts.ts';
import type { FindingDraft } from '../../findings/finding.ts';
import type { GateResult, Probe } from '../../schema/types.ts';
import type { GateAssignment } from '../assignment.ts';
import { type Flow, perform } from '../flow.ts';
import { askJudge, type JudgeSession, Unusable } from '../judge.ts';
import { type Run, snapshotId, targetOf } from '../run.ts';
import type { RunStart } from '../start.ts';
import type { Frozen } from '../steps.ts';

const MIN_CATEGORIES_FOR_CODE = 2;

export interface Gated extends JudgeSession {
  /** The Failed findings. None means that it held. */
  answer: FindingDraft[];
  /** Each gate's report with the controller's replays in place of its claims. The last is the one that counts. */
  reports: GateResult[];
}

/** Has a new gate probe the snapshot, and replays its probes. */
export function* gate(start: RunStart, frozen: Frozen, relaxation: Run['relaxation']): Flow<Gated> {
  const target = targetOf(start, frozen);
  const reports: GateResult[] = [];
  const session = yield* askJudge<GateAssignment, FindingDraft[]>({
    assignment: { role: 'gate', target, snapshot: snapshotId(frozen) },
    relaxation,
    *assess({ report, files }, independence) {
      const { probes, changesCode } = yield* perform('probe', { target, probes: report.probes, files });
      const found = draftsOfGate(report.findings, probes);
      const shortfall = found.length > 0 ? null : findShortfall(start, report, probes, changesCode);
      reports.push({
        ...report,
        gate: found.length > 0 ? 'fail' : shortfall ? 'blocked' : 'hold',
        independence,
        probes,
      });
      if (shortfall) return new Unusable(shortfall);
      return found.map(({ draft, probe }) => (files && probe ? { ...draft, probe: { files, number: probe } } : draft));
    },
  });
  return { ...session, reports };
}

/** Why a gate that found nothing still does not hold. */
function findShortfall(
  { contract }: RunStart,
  report: GateResult,
  probes: Probe[],
  changesCode: boolean,
): string | null {
  const blocked = probes.find(({ result }) => result === 'blocked');
  if (blocked) return `A probe could not run: ${blocked.check}\n${blocked.evidence}`;
  if (report.gate !== 'hold') return `It answered "${report.gate}" with neither a finding nor a red probe.`;

  const counted = probes.filter(({ strength }) => strength !== 'vacuous');
  const categories = new Set(counted.map(({ category }) => category));
  const checks = new Set(counted.map(({ check }) => normalise(check)));
  if (changesCode && Math.min(categories.size, checks.size) < MIN_CATEGORIES_FOR_CODE) {
    return 'Code needs two different probes, in different categories, that run the changed code. A search of its source does not count.';
  }
  const known = contract.criteria.map(({ command }) => normalise(command ?? ''));
  return [...checks].some((check) => !known.includes(check))
    ? null
    : 'No probe that can go red differs from the acceptance checks.';
}

function normalise(command: string): string {
  return command.trim().replace(/\s+/g, ' ');
}
