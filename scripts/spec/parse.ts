import type { Contract, Criterion } from '../workflow/contract.ts';
import { readBlocks } from './blocks.ts';
import { readCriterion } from './criterion.ts';
import { Fault, locateFaults } from './fault.ts';
import { readSettings, splitFrontMatter } from './front-matter.ts';
import { refuseGaps } from './gaps.ts';
import { assignIds } from './ids.ts';
import { readKnownFailures } from './known-failures.ts';
import { MAX_BATCH_CRITERIA } from './limits.ts';
import { writeBlocks } from './markdown.ts';
import { readScope } from './scope-bounds.ts';
import { batchNamed, readSections, type Section, type Topic } from './sections.ts';
import { readStatements } from './statements.ts';
import { refuseStrays } from './strays.ts';

const QUESTIONS = {
  goal: 'there is no goal. What should be true when the work is done? Say it in a sentence or two under "## Goal".',
  criteria:
    'there are no acceptance criteria. Which command would show that the goal is met? List it under "## Acceptance criteria".',
  scope: 'there are no scope bounds. What must stay as it is? Say so under "## Scope bounds".',
  command:
    'no criterion has a command. Which one would fail today and pass afterwards? Add it as "Check: `command`", or set `kind: docs` in the front matter.',
};

/** Reads the text of an IA.md, confirmed or not. Throws a `UsageError` that starts with `path:line:`. */
export function parseContract(source: string, path: string): Contract {
  return locateFaults(path, () => {
    const parts = splitFrontMatter(source);
    const settings = readSettings(parts);
    const sections = readSections(readBlocks(parts));
    const about = (topic: Topic): Section[] => sections.filter((section) => section.topic === topic);
    const proseOf = (topic: Topic): string => writeBlocks(about(topic).flatMap(({ blocks }) => blocks));
    const ask = (topic: Topic, question: string): Fault => new Fault(about(topic)[0]?.heading?.line ?? 1, question);

    refuseGaps(sections);
    const goal = proseOf('goal').replace(/(?<=\S)\n(?=[\p{L}`(])/gu, ' ');
    if (goal === '') throw ask('goal', QUESTIONS.goal);
    const knownFailures = readKnownFailures(about('scope'));
    const criteria = assignIds(about('criteria').flatMap(readStatements))
      .map(readCriterion)
      .map((criterion) => (knownFailures.length > 0 ? { ...criterion, knownFailures } : criterion));
    refuseStrays(
      sections,
      criteria.map(({ id }) => id),
    );
    if (criteria.length === 0) throw ask('criteria', QUESTIONS.criteria);
    if (settings.kind !== 'docs' && criteria.every(({ command }) => command === null))
      throw ask('criteria', QUESTIONS.command);
    const batches = readBatches(about('criteria'), criteria);
    const scope = readScope(about('scope'));
    if (scope.text === '') throw ask('scope', QUESTIONS.scope);

    const first = sections[1];
    const title = (first?.topic === 'other' && first.heading?.title.text) || (goal.split('\n')[0] ?? goal);
    return { path, text: parts.body, title, goal, criteria, batches, scope, riskFocus: proseOf('risk'), ...settings };
  });
}

function readBatches(sections: Section[], criteria: Criterion[]): string[] {
  const batches = [...new Set(criteria.flatMap(({ batch }) => batch ?? []))];
  const seen = new Set<string>();
  for (const block of sections.flatMap(({ heading, blocks }) => [heading, ...blocks])) {
    const name = block?.type === 'heading' ? batchNamed(block.title.text) : null;
    if (!block || name === null) continue;
    if (seen.has(name)) throw new Fault(block.line, `there is already a batch "${name}". Rename one.`);
    if (!batches.includes(name))
      throw new Fault(block.line, `the batch "${name}" has no criteria. What must it achieve?`);
    seen.add(name);
  }
  for (const name of batches.length > 0 ? batches : [null]) {
    const excess = criteria.filter(({ batch }) => batch === name)[MAX_BATCH_CRITERIA];
    if (excess)
      throw new Fault(
        excess.line,
        `a batch holds ${MAX_BATCH_CRITERIA} criteria at most. Divide them with "### Batch: name" headings.`,
      );
  }
  return batches;
}
