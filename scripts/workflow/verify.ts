import { classify } from '../findings/classify.ts';
import type { FindingDraft } from '../findings/draft.ts';
import { slugOf } from '../findings/slug.ts';
import type { CriterionResult, Finding, Iteration } from '../schema/types.ts';
import { type Checked, runChecks } from './checks.ts';
import { assertionResults, findingsOfCriteria, updateCriteria } from './criteria.ts';
import type { GuardReport } from './facts.ts';
import { STILL_RED } from './fix.ts';
import { type Flow, perform, together } from './flow.ts';
import { freeze, hasMoved, targetOf } from './freeze.ts';
import { fileReview, type Reviewed, type Round, review, weighFindings } from './review.ts';
import type { Run } from './run.ts';
import type { Frozen } from './steps.ts';

export interface Verified {
  /** What was verified. It differs from what was handed in if the checks edited files. */
  frozen: Frozen;
  checks: CriterionResult[];
  findings: Finding[];
  review: Iteration['review'];
  /** The reviewer's own findings, one for one. */
  weighed: FindingDraft[];
}

export interface Evidence {
  checked: Checked;
  guarded: FindingDraft[];
  sandbox?: string;
  /** The user answered a `setup` pause by changing the worktree, so none of this counts. */
  superseded?: boolean;
}

/** The two halves of a verification, which the stage wraps to give each a verdict. */
export interface Stages {
  commands(frozen: Frozen): Flow<Evidence>;
  review(frozen: Frozen): Flow<Reviewed | null>;
}

/** Runs the checks, then the guards, beside a review of the same snapshot. */
export function* verify(run: Run, frozen: Frozen, round: Round, stages?: Stages, refreezes = 0): Flow<Verified> {
  const [{ checked, guarded, sandbox, superseded }, reviewed] = yield* together(
    stages?.commands(frozen) ?? gatherEvidence(run, frozen),
    stages?.review(frozen) ?? review(run, frozen, round),
  );
  if (superseded) return yield* verify(run, yield* freeze(run), round, stages, refreezes);
  if (checked.edited.length > 0) {
    if (refreezes > 0) yield* settleRestlessFiles(run, frozen, checked.edited);
    return yield* verify(run, yield* freeze(run), round, stages, refreezes + 1);
  }

  if (sandbox) run.notes.add(sandbox);
  const asserted = reviewed ? assertionResults(run.start.contract.criteria, reviewed.report.assertions) : [];
  updateCriteria(run.criteria, asserted);
  const checks = [...checked.results, ...asserted];
  const weighed = reviewed ? (reviewed.weighed ?? (yield* weighFindings(run, frozen, round, reviewed.report))) : [];
  const drafts = [...findingsOfCriteria(checks), ...guarded, ...weighed];
  const findings = classify(drafts, run.start.review.fixLevel, run.start.ledger);
  return { frozen, checks, findings, weighed, review: reviewed && fileReview(run, round, reviewed) };
}

export function* gatherEvidence(run: Run, frozen: Frozen): Flow<Evidence> {
  const checked = yield* runChecks(run, run.start.contract.criteria, frozen.tree);
  if (checked.edited.length > 0) return { checked, guarded: [] };
  if (frozen.changes.length === 0) return { checked, guarded: [...tampering(run), ...emptyChange(run)] };

  const report = yield* guard(run, frozen, checked);
  if (!report) return { checked, guarded: [], superseded: true };
  const { findings, matters, notes, sandbox } = report;
  for (const note of run.guardNotes) run.notes.delete(note);
  for (const note of notes) run.notes.add(note);
  run.guardNotes = notes;
  run.matters = [
    ...run.matters.filter((matter) => matter.guard === STILL_RED && matter.decision !== 'rejected'),
    ...matters.map((matter) => ({ ...matter, slug: slugOf(matter.file, matter.title), decision: 'open' as const })),
  ];
  return { checked, guarded: [...tampering(run), ...findings], sandbox };
}

function* guard(run: Run, frozen: Frozen, { green }: Checked): Flow<GuardReport | null> {
  for (;;) {
    const report = yield* perform('guard', { target: targetOf(run, frozen), green });
    if (report.setupProblem === null) return report;
    yield* perform('pause', { reason: 'setup', message: report.setupProblem, keys: ['carry', 'setup', 'check_env'] });
    if (yield* hasMoved(run, frozen)) return null;
  }
}

export function tampering(run: Run): FindingDraft[] {
  return [...run.tampered.keys()].map((file) => ({
    source: 'guard',
    guard: 'records',
    severity: 'major',
    title: `A worker edited ${file}`,
    file,
    trigger: 'The specification and .agent-review/ are not for workers to change. Put it back as it was.',
  }));
}

function emptyChange(run: Run): FindingDraft[] {
  if (run.start.contract.allowNoop) {
    run.notes.add('The change is empty, which the specification allows, so nothing was reviewed.');
    return [];
  }
  const trigger = 'No file differs from the base, and the specification does not set allow_noop.';
  return [{ source: 'guard', guard: 'empty-change', severity: 'major', title: 'The change is empty', trigger }];
}

/** A new file that every run of the checks rewrites is their output. With a file of the base, no snapshot can ever stand. */
function* settleRestlessFiles(run: Run, frozen: Frozen, edited: string[]): Flow<void> {
  const added = new Set(frozen.changes.filter(({ status }) => status === 'added').map(({ path }) => path));
  const claimed = run.documents.flatMap((each) => (each.schema === 'worker-result' ? each.content.changed_files : []));
  const restless = edited.filter((path) => !added.has(path) || claimed.includes(path));
  if (restless.length === 0) {
    for (const path of edited) run.leftovers.add(path);
    return;
  }
  const message = `Every run of the checks changes ${restless.join(', ')}, so no snapshot can be verified. Make the checks leave it alone, or untrack and ignore it.`;
  yield* perform('pause', { reason: 'setup', message });
}
