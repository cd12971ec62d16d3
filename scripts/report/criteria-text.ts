import type { CriterionResult } from '../schema/types.ts';

/** One sentence on how the criteria fared, which keeps facts apart from judgements. */
export function tallyCriteria(criteria: CriterionResult[]): string {
  const groups: [string, (criterion: CriterionResult) => boolean][] = [
    ["passed in the controller's own run", ({ kind, result }) => result === 'pass' && kind === 'command'],
    ["passed in a model's judgement", isJudgedPass],
    ['failed', ({ result }) => result === 'fail'],
    ['not run', ({ result }) => result === 'not_run'],
    ['left to a person', ({ result }) => result === 'deferred'],
  ];
  const tallies = groups.flatMap(([words, belongs]) => {
    const amount = criteria.filter(belongs).length;
    return amount === 0 ? [] : [`${amount} ${words}`];
  });
  return `Acceptance checks: ${tallies.join(', ') || 'none'}.`;
}

export function isJudgedPass({ kind, result }: CriterionResult): boolean {
  return result === 'pass' && kind === 'assertion';
}

export function nameCriterion({ criterion, text }: CriterionResult): string {
  return text === '' || text === criterion ? criterion : `${criterion}: ${text}`;
}

export function describeCheckRun({ exit_code }: CriterionResult): string {
  return `Run by the controller, ${exit_code === null ? 'no exit code' : `exit ${exit_code}`}`;
}
