import type { FindingDraft } from '../../findings/finding.ts';
import { CONFIG_FILE } from '../../record-paths.ts';
import type { CriterionResult } from '../../schema/types.ts';
import { type Criterion, commandsOf } from '../contract.ts';
import { commandResult, findingsOfCriteria, nameTests, whyRed, withResults } from '../criteria.ts';
import type { CommandRun, Target } from '../facts.ts';
import { type Flow, perform } from '../flow.ts';
import { freeze, pathsMovedSince, type Run, targetOf } from '../run.ts';
import type { Pause } from '../steps.ts';
import { type Blame, blameChange } from './blame.ts';

const MAX_NAMED_REWRITES = 10;
const SHOWN_LINES = 12;
const FLAKE_RERUNS = 2;

/** What the checks established about one snapshot. */
export interface Checked extends Pick<Blame, 'criteria' | 'oldFailures'> {
  results: CriterionResult[];
  green: CommandRun[];
  drafts: FindingDraft[];
  /** The commands that were red once, and then green. */
  flaky: string[];
  notes: string[];
}

type Known = Readonly<Pick<Run, 'start' | 'onBase'>>;

/**
 * Runs the criteria's commands, and finds out whose doing each red one is: the base's, chance's, the scratch checkout's
 * or the change's. Null where the user answered a pause by changing the worktree.
 */
export function* runChecks({ start, onBase }: Known, target: Target, given: Criterion[]): Flow<Checked | null> {
  const notes: string[] = [];
  for (let tries = 1; ; tries++) {
    const first = yield* runSeries(target, given);
    const writes = first.length > 0 ? yield* perform('writes', target) : { rewritten: [], created: [] };
    const red = redRuns(given, first);
    const blame = yield* compareWithBase(target, given, red, onBase);
    const { criteria } = blame;

    const { runs, flaky } = yield* rerunRed(target, criteria, first);
    const results = resultsOf(criteria, runs).map(blame.annotate);
    const stillRed = redRuns(criteria, runs);
    const drafts = [
      ...findingsOfCriteria(results, blame.greenOnBase),
      ...(yield* describeFlakes(target, criteria, flaky)),
      ...writes.rewritten.slice(0, MAX_NAMED_REWRITES).map(rewrite),
    ];
    const green = runs.filter((ran) => !stillRed.includes(ran) && commandsOf(criteria).includes(ran.command));
    const checked = {
      ...blame,
      results,
      green,
      drafts,
      flaky: flaky.map(({ command }) => command),
      notes: [...notes, ...blame.notes],
    };

    // What the sandbox refused is not red, and not old either: it could hide a regression.
    const isBlamed = stillRed.some(({ wasRefused }) => !wasRefused);
    const blocked = isBlamed ? undefined : (red.find(({ wasRefused }) => wasRefused) ?? blame.useless[0]);
    if (blocked) {
      if (!(yield* pauseForSetup(target, cannotRun(blocked, start.isConfined)))) return null;
      continue;
    }

    // A check that rewrites files would rewrite the user's, and one that hangs would hang again.
    const ran = stillRed.find((each) => !isOwn(criteria, each));
    if (!ran || ran.timedOut || writes.rewritten.length > 0 || start.isConfined) return checked;
    const explanation = yield* perform('explain', { target, ran, created: writes.created });
    if (!explanation) return checked;
    if (explanation.findings.length > 0) return { ...checked, drafts: [...drafts, ...explanation.findings] };
    // The copy of the dependencies may have been out of date, and the next series gets a new one.
    if (tries === 1) notes.push(`\`${ran.command}\` was red at first in its scratch checkout, and was run again.`);
    else if (!(yield* pauseForSetup(target, { message: explanation.message }))) return null;
  }
}

/** Runs these criteria's commands on the worktree as it is now, outside a round. */
export function* checkWorktree(run: Run, criteria: Criterion[]): Flow<CriterionResult[]> {
  for (;;) {
    const checked = yield* runChecks(run, targetOf(run.start, yield* freeze(run)), criteria);
    if (!checked) continue;
    run.criteria = withResults(run.criteria, checked.results);
    run.oldFailures = checked.oldFailures;
    return checked.results;
  }
}

/** Runs each of the criteria's commands once, in order, in a scratch checkout. */
export function* runSeries(target: Target, criteria: Criterion[], on?: CommandRun['on']): Flow<CommandRun[]> {
  const runs: CommandRun[] = [];
  for (const command of commandsOf(criteria))
    runs.push(yield* perform('check', { target, command, isFirst: runs.length === 0, on }));
  return runs;
}

export function resultsOf(criteria: Criterion[], runs: CommandRun[]): CriterionResult[] {
  const byCommand = new Map(runs.map((ran) => [ran.command, ran]));
  return criteria.flatMap((criterion) => {
    const ran = byCommand.get(criterion.command ?? '');
    return ran ? [commandResult(criterion, ran)] : [];
  });
}

export function redRuns(criteria: Criterion[], runs: CommandRun[]): CommandRun[] {
  const red = new Set(resultsOf(criteria, runs).flatMap(({ result, check }) => (result === 'fail' ? check : [])));
  return runs.filter(({ command }) => red.has(command));
}

/** False where the worktree has changed by the time that the pause is lifted. */
export function* pauseForSetup({ candidate }: Target, cause: Pick<Pause, 'message' | 'needsConsent'>): Flow<boolean> {
  yield* perform('pause', { reason: 'setup', ...cause, keys: ['carry', 'setup', 'check_env'] });
  return (yield* pathsMovedSince(candidate)).length === 0;
}

/** A red base lets the change pass, so only a test that fails in two runs of it is old. */
function* compareWithBase(target: Target, given: Criterion[], red: CommandRun[], onBase: CommandRun[]): Flow<Blame> {
  const isWorthComparing = red.some((ran) => ran.failures || isOwn(given, ran));
  const base = onBase.length === 0 && isWorthComparing ? yield* runSeries(target, upTo(given, red), 'base') : onBase;
  const blame = blameChange(given, red, base);
  const excused = red.filter((ran) =>
    blame.criteria.some(({ command, oldFailures }) => command === ran.command && oldFailures?.length),
  );
  const again = yield* runSeries(target, upTo(given, excused), 'base');
  const confirmed = base.map((first) => {
    const second = first.failures && again.find(({ command }) => command === first.command);
    return second ? { ...second, failures: second.failures?.filter((name) => first.failures?.includes(name)) } : first;
  });
  return blameChange(given, red, confirmed);
}

/** A command that is red once and then green twice, each time in a clean checkout, is flaky. Its last run counts. */
function* rerunRed(
  target: Target,
  criteria: Criterion[],
  first: CommandRun[],
): Flow<{ runs: CommandRun[]; flaky: CommandRun[] }> {
  let flaky = redRuns(criteria, first).filter(({ timedOut, setupFailed }) => !timedOut && !setupFailed);
  let latest: CommandRun[] = [];
  for (let reruns = 0; reruns < FLAKE_RERUNS && flaky.length > 0; reruns++) {
    latest = yield* runSeries(target, upTo(criteria, flaky), 'again');
    const red = redRuns(criteria, latest);
    flaky = flaky.filter(({ command }) => !red.some((ran) => ran.command === command));
  }
  const runs = first.map(
    (ran) => (flaky.includes(ran) && latest.find(({ command }) => command === ran.command)) || ran,
  );
  return { runs, flaky };
}

/** A flaky test is the change's fault only if the change wrote it. */
function* describeFlakes(target: Target, criteria: Criterion[], flaky: CommandRun[]): Flow<FindingDraft[]> {
  const drafts: FindingDraft[] = [];
  for (const ran of flaky) {
    const criterion = criteria.find((each) => each.command === ran.command && whyRed(each, ran)) as Criterion;
    const written = ran.failures ? yield* perform('newTests', { target, names: ran.failures }) : [];
    drafts.push({
      source: 'guard',
      guard: 'flaky',
      severity: written.length > 0 ? 'major' : 'minor',
      title:
        written.length > 0
          ? `The change adds a flaky test: ${nameTests(written)}`
          : `A check is flaky: ${criterion.id}`,
      trigger: `\`${ran.command}\` was red once, and then green twice on the same files. ${whyRed(criterion, ran)}\n${ran.output}`,
    });
  }
  return drafts;
}

/** The criteria as far as the last of these commands, which may need what the earlier ones build. */
function upTo(criteria: Criterion[], runs: CommandRun[]): Criterion[] {
  const commands = commandsOf(criteria);
  const needed = commands.slice(0, commands.indexOf(runs.at(-1)?.command ?? '') + 1);
  return criteria.filter(({ command }) => needed.includes(command ?? ''));
}

function isOwn(criteria: Criterion[], ran: CommandRun): boolean {
  return criteria.some(({ command, isOwn }) => isOwn && command === ran.command);
}

function cannotRun({ command, output }: CommandRun, isConfined: boolean): Pick<Pause, 'message' | 'needsConsent'> {
  const ending = output.split('\n').slice(-SHOWN_LINES).join('\n');
  if (isConfined)
    return {
      message: `\`${command}\` cannot pass in the sandbox.\n${ending}`,
      needsConsent: true,
    };
  return {
    message: `\`${command}\` could not do its work on the base or on the change, so it proves nothing. Install what it needs, give a build as "setup" or other commands as "checks" in ${CONFIG_FILE}, or pass --no-checks.\n${ending}`,
  };
}

function rewrite(file: string): FindingDraft {
  const trigger =
    'The checks changed it in their scratch checkout. Yours is as it was: run the command yourself to get that edit.';
  return { source: 'guard', guard: 'rewrites', severity: 'minor', title: 'A check rewrites this file', file, trigger };
}
