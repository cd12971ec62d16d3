import type { CriterionResult, Finding } from '../../schema/types.ts';
import { countOf } from '../../wording.ts';
import { describeCheckRun, isJudgedPass, nameCriterion } from '../criteria-text.ts';
import { JUDGED_PASS, RESULT_WORDS } from '../wording.ts';
import { type Blocks, list, paragraph, strong, verbatim } from './blocks.ts';
import { showOutput } from './output.ts';

/** Each criterion with its result, who established it, its check and any evidence that `listedAbove` has not shown. */
export function listCriteria(criteria: CriterionResult[], listedAbove: Finding[] = []): Blocks {
  return [
    list(
      criteria.map((criterion) => [
        paragraph(
          strong(isJudgedPass(criterion) ? JUDGED_PASS : RESULT_WORDS[criterion.result]),
          ` · ${nameCriterion(criterion)}`,
        ),
        list([describeCheck(criterion), describeEvidence(criterion, criteria, listedAbove)]),
      ]),
    ),
  ];
}

function describeCheck(criterion: CriterionResult): Blocks {
  const { kind, check, result } = criterion;
  if (kind === 'manual') return [paragraph(`Left to a person: ${check}`)];
  if (result === 'not_run') return kind === 'command' ? verbatim('Check', check) : [paragraph(`To judge: ${check}`)];
  if (kind === 'assertion') return [paragraph(`Judged by a model: ${check}`)];
  return verbatim(describeCheckRun(criterion), check);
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
