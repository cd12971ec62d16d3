import type { BlockContent, ListItem, PhrasingContent, RootContent } from 'mdast';
import { toMarkdown } from 'mdast-util-to-markdown';
import { stringify } from 'yaml';
import { describeFinding } from '../findings/describe.ts';
import type { PastReview } from '../store/history.ts';
import type { Contract, Criterion } from './contract.ts';

const GOAL =
  'Fix each item under "Items" in this specification, or leave it and give a one-line reason in your result.';
const MAX_CRITERIA_PER_BATCH = 32;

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
  const children = [
    heading(1, `Follow-ups from ${program}'s reviews`),
    heading(2, 'Goal'),
    paragraph(GOAL),
    heading(2, 'Acceptance criteria'),
    ...criteriaBlocks(criteria.map(criterionItem)),
    heading(2, 'Scope bounds'),
    ...scopeBlocks(contracts),
    heading(2, 'Items'),
    ...sources.flatMap(itemBlocks),
    heading(2, 'Verdicts'),
    fence('text', sources.flatMap(({ reviews }) => reviews.map(({ path }) => path)).join('\n')),
  ];
  return `---\n${stringify(settings)}---\n\n${toMarkdown({ type: 'root', children }, { bullet: '-' })}`;
}

export function isFollowUp({ title, goal, allowNoop, after }: Contract): boolean {
  return /^Follow-ups from .+'s reviews$/.test(title) && goal === GOAL && allowNoop && after.length > 0;
}

/** The verdicts that a follow-up names. */
export function verdictsOf(contract: Contract): string[] {
  return isFollowUp(contract) ? (contract.text.match(/^\.agent-review\/(?!.*\.\.).+\.json$/gm) ?? []) : [];
}

/** Each command once. Pieces without any command pass on their assertions instead. */
function inheritedCriteria(contracts: Contract[]): Criterion[] {
  const all = contracts.flatMap(({ criteria }) => criteria);
  const commands = all.filter(({ command }) => command !== null);
  const identity = ({ command, expect }: Criterion): string => JSON.stringify([command, expect]);
  return commands.length > 0 ? [...new Map(commands.map((each) => [identity(each), each])).values()] : all;
}

function criteriaBlocks(items: ListItem[]): RootContent[] {
  if (items.length <= MAX_CRITERIA_PER_BATCH) return [list(items)];
  const [first, rest] = [items.slice(0, MAX_CRITERIA_PER_BATCH), items.slice(MAX_CRITERIA_PER_BATCH)];
  return [heading(3, 'Batch: items'), list(first), heading(3, 'Final'), list(rest)];
}

function criterionItem({ text, command, expect, assertion, manual }: Criterion, index: number): ListItem {
  const title = paragraph(`AC-${index + 1}: ${text}`);
  if (command === null) return item(title, paragraph(assertion ? `Assert: ${assertion}` : `Manual: ${manual}`));
  const contains = expect.contains.flatMap((value): PhrasingContent[] => [
    { type: 'text', value: ', output contains ' },
    { type: 'inlineCode', value },
  ]);
  const expects = expect.exit !== 0 || contains.length > 0;
  return item(title, fence('sh', command), ...(expects ? [paragraph(`Expect: exit ${expect.exit}`, ...contains)] : []));
}

function scopeBlocks(contracts: Contract[]): RootContent[] {
  const scopes = contracts.map(({ scope }) => scope);
  const labelled = {
    Protected: scopes.flatMap((scope) => scope.protected),
    Allowed: scopes.every(({ allowed }) => allowed.length > 0) ? scopes.flatMap(({ allowed }) => allowed) : [],
    'Tests that may change': scopes.flatMap(({ testsThatMayChange }) => testsThatMayChange),
  };
  const items = Object.entries(labelled).flatMap(([label, globs]) =>
    [...new Set(globs)].map((value) => item(paragraph(`${label}: `, { type: 'inlineCode', value }))),
  );
  return [
    paragraph('Change only what the items call for. The bounds of the pieces still hold.'),
    ...[...new Set(scopes.map(({ text }) => text))].map((text) => fence('text', text)),
    ...(items.length > 0 ? [list(items)] : []),
  ];
}

function itemBlocks({ name, reviews }: FollowUpSource): RootContent[] {
  const groups = reviews.flatMap(({ attempt, findings }, index) =>
    findings.length === 0
      ? []
      : [
          paragraph(`From review ${index + 1} (attempt ${attempt}):`),
          fence('text', findings.map(describeFinding).join('\n')),
        ],
  );
  return groups.length === 0 ? [] : [heading(3, `From ${name}`), ...groups];
}

function heading(depth: 1 | 2 | 3, value: string): BlockContent {
  return { type: 'heading', depth, children: [{ type: 'text', value }] };
}

function paragraph(value: string, ...more: PhrasingContent[]): BlockContent {
  return { type: 'paragraph', children: [{ type: 'text', value }, ...more] };
}

function fence(lang: string, value: string): BlockContent {
  return { type: 'code', lang, value };
}

function list(children: ListItem[]): BlockContent {
  return { type: 'list', spread: false, children };
}

function item(...children: BlockContent[]): ListItem {
  return { type: 'listItem', spread: false, children };
}
