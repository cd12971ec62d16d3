import { classify, type FindingDraft } from '../../findings/finding.ts';
import { slugOf } from '../../findings/naming.ts';
import type { ApprovalRequest, Closure, CriterionResult, Finding } from '../../schema/types.ts';
import { type Criterion, commandsOf } from '../contract.ts';
import { commandResult, findingsOfCriteria, withResults } from '../criteria.ts';
import type { CommandRun, Target } from '../facts.ts';
import { type Flow, perform } from '../flow.ts';
import { freeze, pathsMovedSince, type Run, targetOf } from '../run.ts';
import type { RunStart } from '../start.ts';
import type { Frozen } from '../steps.ts';

const MAX_NAMED_REWRITES = 10;
/** These read the change, and so do not wait for green checks. */
const READING_GUARDS = ['records', 'empty-change', 'scope', 'secrets'];

/** What the checks and guards established about one snapshot. */
export interface Evidence {
  results: CriterionResult[];
  findings: Finding[];
  requests: ApprovalRequest[];
  notes: string[];
  /** How far the guards got. Those that compare runs of the checks need them all green. */
  guards: 'none' | 'reading' | 'all';
}

interface Series {
  results: CriterionResult[];
  green: CommandRun[];
  red: CommandRun[];
}

interface Checked extends Series {
  drafts: FindingDraft[];
  notes: string[];
}

type Known = Readonly<Pick<Run, 'start' | 'tampered' | 'greenOnBase'>>;

/** Runs the checks, and then the guards. Null where the user answered a pause by changing the worktree. */
export function* gatherEvidence({ start, tampered, greenOnBase }: Known, frozen: Frozen): Flow<Evidence | null> {
  const evidence: Evidence = { results: [], findings: [], requests: [], notes: [], guards: 'none' };
  const conclude = (drafts: FindingDraft[]): Evidence => ({
    ...evidence,
    findings: classify([...drafts, ...[...tampered.keys()].map(tampering)], start.review.fixLevel, start.ledger),
  });
  const isEmpty = frozen.changes.length === 0;
  if (!start.plan.checks && !isEmpty) return conclude([]);

  const target = targetOf(start, frozen);
  const checked = yield* runChecks(target, start.contract.criteria);
  if (!checked) return null;
  const drafts = [...findingsOfCriteria(checked.results, greenOnBase), ...checked.drafts];
  Object.assign(evidence, { results: checked.results, notes: checked.notes, guards: 'all' });
  if (isEmpty && start.contract.allowNoop)
    evidence.notes.push('The change is empty, which the specification allows, so nothing was reviewed.');
  if (isEmpty) return conclude([...drafts, ...emptyChange(start)]);

  let report = yield* perform('guard', { target, green: checked.green });
  while (report.setupProblem !== null) {
    if (!(yield* pauseForSetup(target, report.setupProblem))) return null;
    report = yield* perform('guard', { target, green: checked.green });
  }
  evidence.notes.push(...report.notes, ...(start.plan.review ? [report.sandbox] : []));
  evidence.requests = report.matters.map((each) => ({
    ...each,
    slug: slugOf(each.file, each.title),
    decision: 'open',
  }));
  evidence.guards = report.isComplete ? 'all' : 'reading';
  return conclude([...drafts, ...report.findings]);
}

/** Whether a check or guard that once raised this finding has now run, and is green. `results` include the assertions. */
export function closureByChecks(finding: Finding, evidence: Evidence, { contract }: RunStart): Closure | null {
  const { source, title, guard = '', slug } = finding;
  if (source === 'check') {
    const kind = finding.repro ? 'command' : 'assertion';
    if (!contract.criteria.some((criterion) => criterion.id === title && criterion[kind] !== null))
      return { by: 'person', evidence: 'The confirmed specification no longer has this check.' };
    const row = evidence.results.find((each) => each.criterion === title && each.kind === kind);
    if (row?.result !== 'pass') return null;
    return kind === 'command' ? { by: 'command', evidence: row.check } : { by: 'recheck', evidence: row.evidence };
  }
  const isOfGuard = source === 'guard' || (source === 'person' && guard !== 'profile');
  const needsOnlyReading = source === 'guard' && READING_GUARDS.includes(guard);
  const hasRun =
    guard === 'records' || evidence.guards === 'all' || (evidence.guards === 'reading' && needsOnlyReading);
  if (!isOfGuard || !hasRun || evidence.requests.some((request) => request.slug === slug)) return null;
  return { by: 'command', evidence: `the ${guard} guard` };
}

/** Runs these criteria's commands on the worktree as it is now, outside a round. */
export function* checkWorktree(run: Run, criteria: Criterion[]): Flow<CriterionResult[]> {
  for (;;) {
    const checked = yield* runChecks(targetOf(run.start, yield* freeze(run)), criteria);
    if (!checked) continue;
    run.criteria = withResults(run.criteria, checked.results);
    return checked.results;
  }
}

/** Runs each of the criteria's commands once, in order, in a scratch checkout of the candidate. */
export function* runSeries(target: Target, criteria: Criterion[]): Flow<Series> {
  const runs = new Map<string, CommandRun>();
  for (const command of commandsOf(criteria))
    runs.set(command, yield* perform('check', { target, command, isFirst: runs.size === 0 }));
  const results = criteria.flatMap((criterion) => {
    const ran = runs.get(criterion.command ?? '');
    return ran ? [commandResult(criterion, ran)] : [];
  });
  const red = new Set(results.filter(({ result }) => result === 'fail').map(({ check }) => check));
  const those = (areRed: boolean): CommandRun[] =>
    [...runs.values()].filter(({ command }) => red.has(command) === areRed);
  return { results, green: those(false), red: those(true) };
}

/** A series whose red is the change's doing, and not the scratch checkout's. Null as for `gatherEvidence`. */
function* runChecks(target: Target, criteria: Criterion[]): Flow<Checked | null> {
  const notes: string[] = [];
  for (let tries = 1; ; tries++) {
    const series = yield* runSeries(target, criteria);
    if (series.results.length === 0) return { ...series, drafts: [], notes };
    const { rewritten, created } = yield* perform('writes', target);
    const checked = { ...series, drafts: rewritten.slice(0, MAX_NAMED_REWRITES).map(rewrite), notes };
    const [ran] = series.red;
    // A check that rewrites files would rewrite the user's, and one that hangs would hang again.
    if (!ran || ran.timedOut || rewritten.length > 0) return checked;

    const explanation = yield* perform('explain', { target, ran, created });
    if (!explanation) return checked;
    if (explanation.findings.length > 0) return { ...checked, drafts: explanation.findings };
    // The copy of the dependencies may have been out of date, and the next series gets a new one.
    if (tries === 1) notes.push(`\`${ran.command}\` was red at first in its scratch checkout, and was run again.`);
    else if (!(yield* pauseForSetup(target, explanation.message))) return null;
  }
}

/** False where the worktree has changed by the time that the pause is lifted. */
function* pauseForSetup({ candidate }: Target, message: string): Flow<boolean> {
  yield* perform('pause', { reason: 'setup', message, keys: ['carry', 'setup', 'check_env'] });
  return (yield* pathsMovedSince(candidate)).length === 0;
}

function rewrite(file: string): FindingDraft {
  const trigger =
    'The checks changed it in their scratch checkout. Yours is as it was: run the command yourself to get that edit.';
  return { source: 'guard', guard: 'rewrites', severity: 'minor', title: 'A check rewrites this file', file, trigger };
}

function tampering(file: string): FindingDraft {
  const trigger = 'The specification and .agent-review/ are not for workers to change. Put it back as it was.';
  return { source: 'guard', guard: 'records', severity: 'major', title: `A worker edited ${file}`, file, trigger };
}

function emptyChange({ contract }: RunStart): FindingDraft[] {
  if (contract.allowNoop) return [];
  const trigger = 'No file differs from the base, and the specification does not set allow_noop.';
  return [{ source: 'guard', guard: 'empty-change', severity: 'major', title: 'The change is empty', trigger }];
}
