import type { CriterionResult } from '../schema/types.ts';
import { type Blocks, list, paragraph, strong, verbatim } from './markdown.ts';
import { RESULT_WORDS, sentence } from './wording.ts';

/** Each criterion with its result, who established it, its check and the evidence. */
export function listCriteria(criteria: CriterionResult[]): Blocks {
  return [
    list(
      criteria.map((criterion) => [
        paragraph(strong(RESULT_WORDS[criterion.result]), ` · ${nameCriterion(criterion)}`),
        list(describeCheck(criterion, criteria)),
      ]),
    ),
  ];
}

/** One sentence on how the criteria fared, which keeps facts apart from judgements. */
export function tallyCriteria(criteria: CriterionResult[]): string {
  const groups: [string, (criterion: CriterionResult) => boolean][] = [
    ['passed when the controller ran the check', ({ kind, result }) => result === 'pass' && kind === 'command'],
    ["passed in a model's judgement", ({ kind, result }) => result === 'pass' && kind === 'assertion'],
    ['failed', ({ result }) => result === 'fail'],
    ['not run', ({ result }) => result === 'not_run'],
    ['left to a person', ({ result }) => result === 'deferred'],
  ];
  const tallies = groups.flatMap(([words, belongs]) => {
    const amount = criteria.filter(belongs).length;
    return amount === 0 ? [] : [`${amount} ${words}`];
  });
  return `Criteria: ${tallies.join(', ') || 'none'}.`;
}

export function nameCriterion({ criterion, text }: CriterionResult): string {
  return text === '' || text === criterion ? criterion : `${criterion}: ${text}`;
}

function describeCheck(criterion: CriterionResult, criteria: CriterionResult[]): Blocks[] {
  const { kind, check, result, exit_code, evidence } = criterion;
  if (kind === 'manual') return [[paragraph(`Left to a person: ${sentence(check)}`)]];
  if (kind === 'assertion') {
    const label = result === 'not_run' ? 'For a model to judge' : 'Judged by a model';
    return [[paragraph(`${label}: ${sentence(check)}`)], [evidence !== '' && paragraph(`Evidence: ${evidence}`)]];
  }
  const ending = exit_code === null ? 'no exit code' : `exit ${exit_code}`;
  const label = result === 'not_run' ? 'Check' : `Run by the controller, ${ending}`;
  // One command often serves many criteria, and its output is worth reading once.
  const first = criteria.find((other) => other.check === check && other.evidence === evidence) ?? criterion;
  const isRepeat = first !== criterion && evidence.trim().includes('\n');
  return [
    verbatim(label, check),
    isRepeat ? [paragraph(`Evidence: as for ${first.criterion}.`)] : verbatim('Evidence', evidence),
  ];
}
