import { posix } from 'node:path';
import type { Finding, PrdResult, RunResult } from '../schema/types.ts';
import { nameCriterion } from './criteria-text.ts';
import { isDisputed } from './gate-text.ts';
import {
  type Blocks,
  code,
  heading,
  type Inline,
  list,
  paragraph,
  section,
  serialize,
  sibling,
  strong,
} from './markdown/blocks.ts';
import { parseChapter } from './markdown/chapter.ts';
import { listCriteria } from './markdown/criteria.ts';
import { nameFinding } from './markdown/findings.ts';
import { tallyEvidence } from './markdown/outcome.ts';
import { findStanding } from './standing.ts';
import { viewRun } from './views/run.ts';
import { sentence, shortId } from './wording.ts';

/** PRD.md, which describes what now exists. A model wrote `chapters`; the other two come from the record. */
export function renderProduct(run: RunResult, chapters: PrdResult['chapters'], reviewFile: string): string {
  return serialize([
    heading(1, run.title),
    ...writtenChapter('What it is', chapters.what_it_is),
    ...writtenChapter('Who uses it', chapters.who_uses_it),
    ...writtenChapter('What problem it solves', chapters.problem),
    ...writtenChapter('What it does', chapters.what_it_does),
    ...writtenChapter('How it is used', chapters.how_it_is_used),
    ...writtenChapter('How it works', chapters.how_it_works),
    ...writtenChapter('Non-functional properties', chapters.non_functional),
    ...section('Verification', describeVerification(run, reviewFile)),
    ...section('What remains', describeRemains(run, reviewFile)),
    ...writtenChapter('Limits of this document', chapters.limits),
    paragraph(
      'A model wrote this document from the code',
      ...(run.snapshot ? [' at snapshot ', code(shortId(run.snapshot))] : []),
      ", except for Verification and What remains, which the controller wrote from the run's record.",
    ),
  ]);
}

function writtenChapter(title: string, markdown: string): Blocks {
  const body = parseChapter(title, markdown);
  return section(title, body.length > 0 ? body : [paragraph('Not applicable: the writer gave no text for it.')]);
}

function describeVerification(run: RunResult, reviewFile: string): Blocks {
  return [
    list(tallyEvidence(viewRun(run, ''))),
    paragraph(
      'The criteria below are those of ',
      sibling(posix.basename(run.spec)),
      ". The findings and the gate's probes are in ",
      sibling(reviewFile),
      '.',
    ),
    ...listCriteria(run.criteria),
  ];
}

function describeRemains(run: RunResult, reviewFile: string): Blocks {
  const { warnings, accepted } = findStanding(run.iterations);
  const deferred = run.criteria.filter(({ result }) => result === 'deferred');
  const approved = run.matters.filter(({ decision }) => decision === 'approved');
  const disputed = run.iterations.at(-1)?.gate?.probes.filter(isDisputed) ?? [];
  const remains = list([
    ...warnings.map((finding) => remainder(kindOf(finding), nameFinding(finding), 'not yet decided')),
    ...accepted.map((finding) => remainder(kindOf(finding), nameFinding(finding), 'accepted by a person')),
    ...deferred.map((criterion) => remainder('Deferred', [nameCriterion(criterion)], 'to be checked by hand')),
    ...approved.map((matter) => remainder('Exception', nameFinding(matter), 'approved by a person')),
    ...disputed.map(({ category, claimed, result }) =>
      remainder(
        'Discrepancy',
        [`The gate claimed "${claimed}" for its ${category} probe, and the controller's replay gave "${result}"`],
        'the replay stands',
      ),
    ),
    ...run.archival_failures.map((failure) => remainder('Archival failure', [sentence(failure)], 'not yet decided')),
  ]);
  if (!remains) return [paragraph('Not applicable: the run left no warning, deferred criterion or discrepancy.')];
  return [
    remains,
    paragraph('The run assigned no owner or ticket to these. ', sibling(reviewFile), ' has the details.'),
  ];
}

function kindOf({ pre_existing }: Finding): string {
  return pre_existing ? 'Known defect' : 'Warning';
}

function remainder(kind: string, name: Inline[], disposition: string): Blocks {
  return [paragraph(strong(kind), ' · ', ...name, ` · ${disposition}`)];
}
