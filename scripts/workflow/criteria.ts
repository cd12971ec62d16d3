import type { FindingDraft } from '../findings/finding.ts';
import type { CriterionResult, ReviewResult } from '../schema/types.ts';
import { firstFew } from '../wording.ts';
import type { Criterion } from './contract.ts';
import type { CommandRun } from './facts.ts';

export const MAX_NAMED_TESTS = 10;

/** The evidence for an assertion that the reviewer left out. */
export const UNANSWERED = 'The reviewer did not answer it.';

/** One row for each way in which a criterion is verified, before anything has run. */
export function unjudged(criteria: Criterion[]): CriterionResult[] {
  return criteria.flatMap((criterion) => [
    ...(criterion.command === null ? [] : [unjudgedResult(criterion, 'command', criterion.command)]),
    ...(criterion.assertion === null ? [] : [unjudgedResult(criterion, 'assertion', criterion.assertion)]),
    ...(criterion.manual === null ? [] : [unjudgedResult(criterion, 'manual', criterion.manual)]),
  ]);
}

export function commandResult(criterion: Criterion, ran: CommandRun): CriterionResult {
  const fault = whyRed(criterion, ran);
  const waived =
    ran.failures?.length &&
    criterion.expect.exit === 0 &&
    `Failed, and not held against the change: ${nameTests(ran.failures)}.`;
  return {
    ...unjudgedResult(criterion, 'command', ran.command),
    result: fault ? 'fail' : 'pass',
    exit_code: ran.exitCode,
    ...(ran.tests && !ran.tests.isRough && { tests_passed: ran.tests.passed }),
    evidence: [fault ?? waived, ran.output].filter(Boolean).join('\n'),
  };
}

/** Why a run of the criterion's command is red, or null where it is green. */
export function whyRed(
  { expect, knownFailures = [], oldFailures = [] }: Pick<Criterion, 'expect' | 'knownFailures' | 'oldFailures'>,
  ran: CommandRun,
): string | null {
  if (ran.setupFailed) return 'The setup command failed.';
  if (ran.timedOut) return 'Timed out; `check_timeout_secs` sets the limit.';
  if (ran.exitCode === null) return 'Ended without an exit code.';
  const blamed = ran.failures?.filter(
    (name) => !oldFailures.includes(name) && !knownFailures.some((known) => namesTest(known, name)),
  );
  const isWaived = expect.exit === 0 && ran.failures?.length && blamed?.length === 0;
  const named = blamed?.length ? ` Failed: ${nameTests(blamed)}.` : '';
  if (ran.exitCode !== expect.exit && !isWaived) return `Exit ${ran.exitCode}, expected ${expect.exit}.${named}`;
  const missing = expect.contains.find((text) => !ran.found.includes(text));
  if (missing !== undefined) return `The output does not contain ${JSON.stringify(missing)}.`;
  if (expect.exit === 0 && ran.tests?.passed === 0) return `No test passed (${ran.tests.runner}).`;
  return null;
}

export function nameTests(names: string[], rest?: string): string {
  return firstFew(
    [...new Set(names)].map((name) => JSON.stringify(name)),
    MAX_NAMED_TESTS,
    rest,
  ).join(', ');
}

/** A user may leave out the file or the suite that a runner puts before a test's title. */
function namesTest(known: string, name: string): boolean {
  return name === known || [' > ', '::', '.'].some((joint) => name.endsWith(joint + known));
}

/** An assertion passes only if the reviewer answered it, and never against it. */
export function assertionResults(criteria: Criterion[], answers: ReviewResult['assertions']): CriterionResult[] {
  return unjudged(criteria)
    .filter(({ kind }) => kind === 'assertion')
    .map((result) => {
      const own = (answers ?? []).filter(({ criterion }) => criterion === result.criterion);
      const answer = own.find((each) => each.result === 'fail') ?? own[0];
      return {
        ...result,
        result: answer?.result ?? 'fail',
        evidence: answer?.evidence ?? UNANSWERED,
      };
    });
}

/** The rows, with these results in place of their own. */
export function withResults(rows: CriterionResult[], results: CriterionResult[]): CriterionResult[] {
  const byRow = new Map(results.map((result) => [`${result.kind} ${result.criterion}`, result]));
  return rows.map((row) => byRow.get(`${row.kind} ${row.criterion}`) ?? row);
}

/** `greenOnBase` are the criteria whose commands the controller has seen green on the base. */
export function findingsOfCriteria(results: CriterionResult[], greenOnBase: string[] = []): FindingDraft[] {
  return results
    .filter(({ result }) => result === 'fail')
    .map(({ criterion, text, kind, check, evidence }) => ({
      source: 'check',
      severity: 'major',
      title: criterion,
      spec: text || check,
      trigger: kind === 'command' ? evidence : `Not shown to hold: ${check}\n${evidence}`,
      ...(kind === 'command' && { repro: check }),
      ...(greenOnBase.includes(criterion) && kind === 'command' && { rests_on: 'regression' }),
    }));
}

export function unjudgedResult({ id, text }: Criterion, kind: CriterionResult['kind'], check: string): CriterionResult {
  return {
    criterion: id,
    text,
    kind,
    check,
    result: kind === 'manual' ? 'deferred' : 'not_run',
    exit_code: null,
    evidence: '',
  };
}
