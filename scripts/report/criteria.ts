import type { CriterionResult, Finding } from '../schema/types.ts';
import { countOf } from '../wording.ts';
import { type Blocks, list, paragraph, strong, verbatim } from './markdown.ts';
import { showOutput } from './output.ts';
import { RESULT_WORDS } from './wording.ts';

/** Each criterion with its result, who established it, its check and any evidence that `listedAbove` has not shown. */
export function listCriteria(criteria: CriterionResult[], listedAbove: Finding[] = []): Blocks {
  return [
    list(
      criteria.map((criterion) => [
        paragraph(strong(RESULT_WORDS[criterion.result]), ` · ${nameCriterion(criterion)}`),
        list([describeCheck(criterion), describeEvidence(criterion, criteria, listedAbove)]),
      ]),
    ),
  ];
}

/** One sentence on how the criteria fared, which keeps facts apart from judgements. */
export function tallyCriteria(criteria: CriterionResult[]): string {
  const groups: [string, (criterion: CriterionResult) => boolean][] = [
    ["passed in the controller's own run", ({ kind, result }) => result === 'pass' && kind === 'command'],
    ["passed in a model's judgement", ({ kind, result }) => result === 'pass' && kind === 'assertion'],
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

export function nameCriterion({ criterion, text }: CriterionResult): string {
  return text === '' || text === criterion ? criterion : `${criterion}: ${text}`;
}

function describeCheck({ kind, check, result, exit_code }: CriterionResult): Blocks {
  if (kind === 'manual') return [paragraph(`Left to a person: ${check}`)];
  if (result === 'not_run') return kind === 'command' ? verbatim('Check', check) : [paragraph(`To judge: ${check}`)];
  if (kind === 'assertion') return [paragraph(`Judged by a model: ${check}`)];
  return verbatim(`Run by the controller, ${exit_code === null ? 'no exit code' : `exit ${exit_code}`}`, check);
}

function describeEvidence(criterion: CriterionResult, criteria: CriterionResult[], listedAbove: Finding[]): Blocks {
  const { kind, check, result, evidence } = criterion;
  if (kind !== 'command') return [evidence.trim() !== '' && paragraph(`Evidence: ${evidence}`)];
  if (result === 'pass' && criterion.tests_passed)
    return [paragraph(`Evidence: ${countOf(criterion.tests_passed, 'test')} passed.`)];
  if (!evidence.trim().includes('\n')) return verbatim('Evidence', evidence);

  // Long output is worth reading once, and one command often serves many criteria.
  if (listedAbove.some(({ trigger }) => trigger === evidence)) return [paragraph('Evidence: in its finding, above.')];
  const first = criteria.find((other) => other.check === check && other.evidence === evidence) ?? criterion;
  if (first !== criterion) return [paragraph(`Evidence: as for ${first.criterion}.`)];
  return showOutput(result, evidence);
}
