import type { BlockContent, InlineCode } from 'mdast';
import { stringify } from 'yaml';
import { findingLine } from '../findings/finding.ts';
import type { PastReview } from '../findings/follow-up.ts';
import { FOLLOW_UP_GOAL } from '../spec/follow-up.ts';
import { MAX_BATCH_CRITERIA } from '../spec/limits.ts';
import type { Contract, Criterion } from '../workflow/contract.ts';
import { type Blocks, codeBlock, heading, list, paragraph, serialize } from './markdown/blocks.ts';

export interface FollowUpSource {
  name: string;
  contract: Contract;
  /** Every review of the piece, each with the findings to carry over. */
  reviews: PastReview[];
}

/** An unconfirmed IA.md that inherits its pieces' checks and scope. Reviewers' words stand in fences, where nothing is read. */
export function renderFollowUp(program: string, sources: FollowUpSource[]): string {
  const contracts = sources.map(({ contract }) => contract);
  const criteria = inheritedCriteria(contracts);
  const settings = {
    allow_noop: true,
    after: sources.map(({ name }) => name),
    ...(!criteria[0]?.command && { kind: 'docs' }),
  };
  const blocks = [
    heading(1, `Follow-ups from ${program}'s reviews`),
    heading(2, 'Goal'),
    paragraph(FOLLOW_UP_GOAL),
    heading(2, 'Acceptance criteria'),
    ...criteriaBlocks(criteria.map(criterionItem)),
    heading(2, 'Scope bounds'),
    ...scopeBlocks(contracts),
    heading(2, 'Items'),
    ...sources.flatMap(itemBlocks),
    heading(2, 'Verdicts'),
    codeBlock(sources.flatMap(({ reviews }) => reviews.map(({ path }) => path)).join('\n'), 'text'),
  ];
  return `---\n${stringify(settings)}---\n\n${serialize(blocks)}`;
}

/** Each command once. Pieces without any command pass on their assertions instead. */
function inheritedCriteria(contracts: Contract[]): Criterion[] {
  const all = contracts.flatMap(({ criteria }) => criteria);
  const commands = all.filter(({ command }) => command !== null);
  const identity = ({ command, expect }: Criterion): string => JSON.stringify([command, expect]);
  return commands.length > 0 ? [...new Map(commands.map((each) => [identity(each), each])).values()] : all;
}

function criteriaBlocks(items: Blocks[]): Blocks {
  if (items.length <= MAX_BATCH_CRITERIA) return [list(items)];
  const [first, rest] = [items.slice(0, MAX_BATCH_CRITERIA), items.slice(MAX_BATCH_CRITERIA)];
  return [heading(3, 'Batch: items'), list(first), heading(3, 'Final'), list(rest)];
}

function criterionItem({ text, command, expect, assertion, manual }: Criterion, index: number): Blocks {
  const id = `AC-${index + 1}:`;
  // A paragraph keeps only the code that stands in single backticks, and a label in any other would come to life.
  const title = text.includes('``') ? [paragraph(id), codeBlock(text, 'text')] : [paragraph(`${id} ${text}`)];
  if (command === null) return [...title, paragraph(assertion ? `Assert: ${assertion}` : `Manual: ${manual}`)];
  return [...title, exactBlock(command, 'sh'), ...expectationBlocks(expect)];
}

function expectationBlocks({ exit, contains }: Criterion['expect']): Blocks {
  if (exit === 0 && contains.length === 0) return [];
  // A code span cannot hold a line break.
  const [long, short] = [
    contains.filter((text) => text.includes('\n')),
    contains.filter((text) => !text.includes('\n')),
  ];
  return [
    paragraph(`Expect: exit ${exit}`, ...short.flatMap((text) => [', output contains ', exactSpan(text)])),
    ...long.flatMap((text) => [paragraph('Expect:'), exactBlock(text, 'text')]),
  ];
}

function scopeBlocks(contracts: Contract[]): Blocks {
  const scopes = contracts.map(({ scope }) => scope);
  const labelled = {
    Protected: scopes.flatMap((scope) => scope.protected),
    Allowed: scopes.every(({ allowed }) => allowed.length > 0) ? scopes.flatMap(({ allowed }) => allowed) : [],
    'Tests that may change': scopes.flatMap(({ testsThatMayChange }) => testsThatMayChange),
  };
  const items = Object.entries(labelled).flatMap(([label, globs]) =>
    [...new Set(globs)].map((value) => [paragraph(`${label}: `, exactSpan(value))]),
  );
  return [
    paragraph('Change only what the items call for. The bounds of the pieces still hold.'),
    ...[...new Set(scopes.map(({ text }) => text))].map((text) => codeBlock(text, 'text')),
    list(items),
  ];
}

function itemBlocks({ name, reviews }: FollowUpSource): Blocks {
  const groups = reviews.flatMap(({ attempt, findings }, index) =>
    findings.length === 0
      ? []
      : [
          paragraph(`From review ${index + 1} (attempt ${attempt}):`),
          codeBlock(findings.map(findingLine).join('\n'), 'text'),
        ],
  );
  return groups.length === 0 ? [] : [heading(3, `From ${name}`), ...groups];
}

/** What will be run or matched keeps even the control characters that a report drops. */
function exactBlock(value: string, lang: string): BlockContent {
  return { type: 'code', lang, value };
}

function exactSpan(value: string): InlineCode {
  return { type: 'inlineCode', value };
}
