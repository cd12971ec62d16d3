import { basisOf, failedOf, hasRedCommand } from '../../findings/finding.ts';
import { awaitsPerson } from '../../findings/life-cycle.ts';
import { isNearHunk } from '../../findings/place.ts';
import type { Finding } from '../../schema/types.ts';
import type { FixerAssignment } from '../assignment.ts';
import { type Flow, perform } from '../flow.ts';
import { fixed, noProgress, recurrence, refutedClaim } from '../outcome.ts';
import type { Ending } from '../result.ts';
import { freeze, openFindings, type Round, type Run, targetOf } from '../run.ts';
import type { FixRequest, RunStart } from '../start.ts';
import { work } from '../work.ts';
import { checkWorktree } from './checks.ts';
import { rerun } from './replay.ts';

/** As many as a worker result has room to report on. */
const FINDINGS_PER_FIXER = 32;

/** Hands Failed findings to fixers, then reruns the commands that showed them. Null where a round may follow. */
export function* fix(run: Run, { findings, rework }: FixRequest): Flow<Ending | null> {
  Object.assign(run, { isFixing: true, briefingNote: null });
  for (let from = 0; from < findings.length; from += FINDINGS_PER_FIXER) {
    const given = findings.slice(from, from + FINDINGS_PER_FIXER);
    const label = `fix ${run.workers.filter(({ role }) => role === 'fixer').length + 1}`;
    const stopped = yield* work(run, { ...assign(run.start, given), rework }, label);
    const { status, termination } = run.workers.at(-1) ?? {};
    // A gate's finding cannot be accepted, so this is how one that is wrong reaches a person.
    const objects = status === 'blocked' && termination === 'completed';
    for (const finding of given) dispute(run, finding, objects && finding.source === 'gate');
    if (stopped) return stopped;
  }

  const stillRed = yield* findStillRed(run, findings);
  const regression = stillRed.find((finding) => basisOf(finding) === 'regression');
  if (regression) return refutedClaim(run, regression.title);
  // A command that was never green may itself be at fault, and a fixer must not bend the code to it.
  for (const finding of stillRed) dispute(run, finding, finding.seen_on !== run.frozen?.tree);
  if (run.start.plan.rounds) return null;

  const mended = findings.filter(({ source }) => source === 'check').map(({ title }) => title);
  const results = mended.length > 0 ? yield* checkWorktree(run, run.start.contract.criteria) : [];
  const red = results.find(({ criterion, result }) => result === 'fail' && mended.includes(criterion));
  return red ? refutedClaim(run, red.criterion) : fixed(run, findings, stillRed);
}

/** The ending where the fix between two rounds closed no more than it caused, or undid an earlier one. */
export function* lackOfProgress(run: Run, before: Round, after: Round): Flow<Ending | null> {
  const recurred = failedOf(after).filter((finding) => finding.recurred);
  if (recurred.length > 0) return recurrence(run, recurred);
  // A person who rejects has said what they want next.
  if (after.reason === 'human_rejected') return null;

  const wasOpen = ({ slug }: Finding): boolean => failedOf(before).some((each) => each.slug === slug);
  const [old, fresh] = [failedOf(after).filter(wasOpen), failedOf(after).filter((finding) => !wasOpen(finding))];
  const caused = yield* findCaused(run.start, before, after, fresh);
  const remaining = old.filter((finding) => !awaitsPerson(finding));
  const cleared = failedOf(before).length - remaining.length;
  return cleared > caused.length ? null : noProgress(run, after, remaining, caused);
}

function assign({ contract, hint }: RunStart, failed: Finding[]): FixerAssignment {
  const titles = new Set<string>();
  const findings = failed.map((finding) => {
    let { title } = finding;
    for (let copy = 2; titles.has(title); copy++) title = `${finding.title} (${copy})`;
    titles.add(title);
    return { ...finding, title };
  });
  const checks = findings.map(({ title, source, repro }) => {
    const criterion = source === 'check' ? contract.criteria.find(({ id }) => id === title) : undefined;
    // A reviewer's repro may be broken, and the repository's own checks may fail on old tests, so neither need be reported green.
    const isRequired = source !== 'review' && source !== 'report' && !criterion?.isOwn;
    const { expect, knownFailures } = criterion ?? {};
    return { criterion: title, check: (isRequired && repro) || null, exit: expect?.exit ?? 0, knownFailures };
  });
  return { role: 'fixer', findings, checks, hint };
}

function dispute(run: Run, { slug }: Finding, isDisputed: boolean): void {
  const open = openFindings(run).find((finding) => finding.slug === slug);
  if (!open) return;
  if (isDisputed && basisOf(open) !== 'regression') open.disputed = true;
  else delete open.disputed;
}

function* findStillRed(run: Run, findings: Finding[]): Flow<Finding[]> {
  const shown = findings.filter(hasRedCommand);
  if (shown.length === 0) return [];
  const target = targetOf(run.start, yield* freeze(run));
  const replays = yield* rerun(target, target.candidate, shown);
  return shown.filter((_, index) => replays[index]?.result === 'fail');
}

/** A fix caused a finding whose command was green before it or, with no command, one that lies next to its edits. */
function* findCaused(start: RunStart, before: Round, after: Round, fresh: Finding[]): Flow<Finding[]> {
  if (fresh.length === 0 || before.tree === after.tree) return [];
  const shown = fresh.filter(hasRedCommand);
  const replays = yield* rerun(targetOf(start, after.frozen), before.tree, shown);
  const hunks = yield* perform('hunks', { from: before.tree, to: after.tree });
  return fresh.filter((finding) => {
    const { source, title, file, line } = finding;
    if (shown.includes(finding)) return replays[shown.indexOf(finding)]?.result === 'pass';
    if (source === 'check' && finding.repro)
      return before.checks.some(({ criterion, result }) => criterion === title && result === 'pass');
    if (source === 'guard') return before.isGuarded || hunks.some((hunk) => hunk.file === file);
    return file !== null && line !== null && hunks.some((hunk) => isNearHunk({ file, line }, hunk));
  });
}
