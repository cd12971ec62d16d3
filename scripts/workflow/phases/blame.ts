import { CONFIG_FILE } from '../../record-paths.ts';
import type { CriterionResult } from '../../schema/types.ts';
import type { Criterion } from '../contract.ts';
import { nameTests, whyRed } from '../criteria.ts';
import type { CommandRun } from '../facts.ts';

/** What a comparison with the base says of the commands that are red on the candidate. */
export interface Blame {
  /** The repository's own checks have their old failures waived here, and are left out where they prove nothing. */
  criteria: Criterion[];
  /** The ids of the criteria that the change turned red. */
  greenOnBase: string[];
  /** Tests that are red on both sides, and that a check of the specification does not waive. */
  oldFailures: string[];
  /** Runs of the repository's own checks that could not do their work on either side. */
  useless: CommandRun[];
  notes: string[];
  /** Says in a red result which of its failures are old. */
  annotate(result: CriterionResult): CriterionResult;
}

/** Compares each red command with its run on the base, test by test. Only a test or a diagnostic with a name can be old. */
export function blameChange(given: Criterion[], red: CommandRun[], onBase: CommandRun[]): Blame {
  const oldOf = new Map<string, string[]>();
  const blame = { greenOnBase: [] as string[], useless: [] as CommandRun[], notes: [] as string[] };
  const criteria = given.flatMap((criterion): Criterion[] => {
    const [now, before] = [red, onBase].map((runs) => runs.find(({ command }) => command === criterion.command));
    if (!now || !before) return [criterion];
    if (whyRed(criterion, before) === null) {
      blame.greenOnBase.push(criterion.id);
      return [criterion];
    }
    const onBoth = failingOnBoth(now, before);
    if (before.replacedIn && onBoth.length > 0) {
      blame.notes.push(
        `${nameTests(onBoth)} failed on the base too, but with the dependencies that this change replaces in ${before.replacedIn}, so that excuses nothing. A "setup" in ${CONFIG_FILE} that installs them gives the base its own.`,
      );
    }
    const old = before.replacedIn ? [] : onBoth;
    if (!criterion.isOwn) {
      oldOf.set(
        criterion.id,
        old.filter((name) => whyRed(criterion, { ...now, failures: [name] }) !== null),
      );
      return [criterion];
    }
    if (!now.failures && !before.failures) {
      // One that ends well with no test in it has nothing to say, and nothing is wrong with the set-up.
      if (now.exitCode !== 0 || before.exitCode !== 0) blame.useless.push(now);
      blame.notes.push(`\`${now.command}\` passed no test on the base or on the change, so it shows nothing.`);
      return [];
    }
    if (old.length > 0) blame.notes.push(`Red on the base too, and not held against the change: ${nameTests(old)}.`);
    return [{ ...criterion, oldFailures: old }];
  });
  const annotate = (result: CriterionResult): CriterionResult => {
    const old = oldOf.get(result.criterion) ?? [];
    if (result.result !== 'fail' || old.length === 0) return result;
    return { ...result, evidence: result.evidence.replace(/$/m, () => ` ${describeOldFailures(old)}`) };
  };
  return { ...blame, criteria, oldFailures: [...oldOf.values()].flat(), annotate };
}

export function describeOldFailures(names: string[]): string {
  return `Red at the start too: ${nameTests(names)}. To waive a test that this task is not meant to fix, list it under "Known failures:" in the specification's scope bounds, and confirm that again.`;
}

/** A name under which more fail than before hides a new failure, and so may a run that ended before its last tests. */
function failingOnBoth(now: CommandRun, before: CommandRun): string[] {
  const count = ({ failures = [] }: CommandRun, name: string): number =>
    failures.filter((each) => each === name).length;
  const old = [...new Set(now.failures)].filter((name) => count(now, name) <= count(before, name));
  const newlyRed = (now.failures ?? []).filter((name) => !old.includes(name)).length;
  return (now.tests?.passed ?? 0) + newlyRed < (before.tests?.passed ?? 0) ? [] : old;
}
