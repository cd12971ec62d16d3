import { unaccepted } from '../../findings/judged.ts';
import type { Ledger } from '../../schema/types.ts';
import type { Attempt } from '../../store/tasks.ts';
import { runChecks } from '../checks.ts';
import { type Ending, refutedClaim } from '../endings.ts';
import { fix } from '../fix.ts';
import type { Flow } from '../flow.ts';
import { freeze } from '../freeze.ts';
import { settleAgents } from '../preflight.ts';
import type { Run } from '../run.ts';
import { attempt } from './attempt.ts';
import { fixEnding, reworkLimit, verdictEnding } from './endings.ts';
import type { Order, StageRun } from './state.ts';

const DEFAULT_MAX_AUTO_REWORK = 2;

/** The review stage: one verdict, or verdicts and reworks in turn, or one rework. */
export function* stage(given: Run): Flow<Ending> {
  const run = given as StageRun;
  const { mode, order, notes } = run.start.stage;
  for (const note of notes) run.notes.add(note);
  yield* settleAgents(run);
  if (order) return yield* fixOnce(run, order);

  const limit = run.start.config.max_auto_rework ?? DEFAULT_MAX_AUTO_REWORK;
  const lasting = [...run.notes];
  for (let reworks = 0; ; reworks++) {
    const last = run.stage.standing ?? (yield* attempt(run));
    if (mode !== 'auto' || last.reason !== 'review_findings') return verdictEnding(run, last);
    if (reworks === limit) return reworkLimit(run, last, limit);

    run.notes = new Set(lasting);
    run.stage.autoRework++;
    const stopped = yield* rework(run, orderOf(last, run.stage.failures, run.start.ledger));
    if (stopped) return stopped;
    run.stage.standing = null;
  }
}

/** The rework that a failed attempt calls for. */
export function orderOf({ findings, reason, folder }: Attempt, number: number, ledger: Ledger): Order {
  const stage = reason === 'commands_failed' ? 'commands' : reason === 'human_rejected' ? 'human' : 'review';
  const failed = findings.filter((finding) => finding.failed);
  return {
    findings: unaccepted(failed, ledger),
    rework: { number: Math.max(number, 1), stage, verdict: `${folder}/verdicts/${stage}.json` },
  };
}

/** No review follows, so the controller itself reruns the checks that the fixer says it has mended. */
function* fixOnce(run: StageRun, order: Order): Flow<Ending> {
  const stopped = yield* rework(run, order);
  if (stopped) return stopped;
  const mended = run.start.contract.criteria.filter(({ id }) =>
    order.findings.some(({ source, title }) => source === 'check' && title === id),
  );
  const { results } = yield* runChecks(run, mended, (yield* freeze(run)).tree);
  const red = results.find(({ result }) => result === 'fail');
  return red ? refutedClaim(run, red.criterion) : fixEnding(run, order.findings);
}

function rework(run: StageRun, { findings, rework }: Order): Flow<Ending | null> {
  Object.assign(run.stage, { reworking: true, note: null });
  return fix(run, findings, rework);
}
