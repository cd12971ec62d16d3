import { type Block, phrasesOf } from '../blocks.ts';
import { isShell } from '../fences.ts';
import { splitId } from '../ids.ts';
import { type Field, plainName, readFields } from '../labels.ts';
import { readTable } from '../markdown-table.ts';
import { codePhrase, codeSpansOf, joinPhrases } from '../phrase.ts';
import { batchNamed } from '../sections.ts';
import type { Statement } from '../statements.ts';
import { type Passage, purposeOf, titlesOf } from './outline.ts';

/** A criterion found in a document, with the blocks that it was made from. */
export interface FoundCriterion extends Statement {
  blocks: Block[];
}

const NUMBERED_GROUP = /^\W*(requirement|user story|task|phase) (\d+)/i;
const REQUIREMENT_ID = /^(AC|FR|NFR|SC|REQ)/i;

/** The criteria of a spec-kit, Kiro or OpenSpec file, a plan or a ticket, in the document's order. */
export function findOutcomes(passages: Passage[]): FoundCriterion[] {
  const outcomes = passages.flatMap((passage, index) => readPassage(passage, passages[index + 1]));
  if (outcomes.length > 0) return outcomes;
  // A ticket with no structure but a list: the list is what is asked for.
  const unassigned = passages.filter(({ purpose }) => purpose === null || purpose === 'goal');
  return unassigned.flatMap((passage) => itemsOf(passage.blocks).map((item) => readItem(item, passage)));
}

function readPassage(passage: Passage, next: Passage | undefined): FoundCriterion[] {
  const { purpose, blocks, headings } = passage;
  if (purpose === 'checks') return blocks.flatMap((block) => readChecks(block, passage));
  const items = itemsOf(blocks).filter(
    (item) => purpose === 'criteria' || purpose === 'task' || isMarked(item, passage),
  );
  const heading = headings.at(-1);
  const hasParts = (next?.headings.length ?? 0) > headings.length;
  const hasId = heading !== undefined && REQUIREMENT_ID.test(splitId(heading.title).id ?? '') && !hasParts;
  if (purpose === 'scenario' || hasId) return [readWhole(passage)];
  const listed = [
    ...numberItems(
      items.map((item) => readItem(item, passage)),
      passage,
    ),
    ...readTables(passage),
  ];
  if (listed.length > 0 || hasParts) return listed;
  const isNamed = /^\W*(requirement|task)\b/i.test(heading?.title.text ?? '');
  if (isNamed) return [readWhole(passage)];
  return purpose === 'criteria'
    ? blocks.filter(({ type }) => type === 'text').map((block) => readItem([block], passage))
    : [];
}

// Each outermost list item with all that is nested in it, except items that carry an id of their own.
function itemsOf(blocks: Block[]): Block[][] {
  const items: Block[][] = [];
  for (const block of blocks) {
    const hasId = block.type === 'text' && REQUIREMENT_ID.test(splitId(joinPhrases(block.phrases)).id ?? '');
    const opens = block.type === 'text' && block.opensItem && block.depth === 1;
    const isField = block.type === 'text' && readFields(block.phrases)[0]?.label;
    if (hasId || (opens && !isField)) items.push([block]);
    else if (block.depth > 0 || isField) items.at(-1)?.push(block);
  }
  return items;
}

function isMarked([first]: Block[], { purpose }: Passage): boolean {
  if (first?.type !== 'text' || purpose === 'scope' || purpose === 'risk') return false;
  return (first.isCheckbox && purpose !== 'other') || REQUIREMENT_ID.test(splitId(joinPhrases(first.phrases)).id ?? '');
}

function readItem(item: Block[], passage: Passage): FoundCriterion {
  const outcome: FoundCriterion = {
    id: null,
    line: item[0]?.line ?? 1,
    batch: batchOf(passage),
    text: [],
    fields: [],
    blocks: [],
  };
  for (const block of item) {
    // The commands in a plan's steps, such as `git commit`, do the work rather than check it.
    if (block.type === 'code' && isShell(block.language) && passage.purpose !== 'task') {
      outcome.fields.push({ label: 'check', value: codePhrase(block.line, block.value) });
    } else if (block.type === 'text') {
      for (const field of readFields(block.phrases)) addField(outcome, field);
    } else continue;
    outcome.blocks.push(block);
  }
  return outcome;
}

function addField(outcome: FoundCriterion, field: Field): void {
  if (field.label !== null) outcome.fields.push(field);
  else if (outcome.text.length > 0) outcome.text.push(field.value.text);
  else {
    const { id, rest } = splitId(field.value);
    outcome.id = id;
    outcome.text.push(rest.text);
  }
}

// An OpenSpec scenario, or a requirement or task with no list, is one criterion named by its heading.
function readWhole(passage: Passage): FoundCriterion {
  const titles = titlesOf(passage);
  const own = passage.headings.at(-1)?.title ?? joinPhrases([]);
  const requirement =
    passage.purpose === 'scenario' ? titles.findLast((title) => /^requirement:/i.test(title)) : undefined;
  const name = [requirement ?? [], splitId(own).rest.text]
    .flat()
    .map((title) => title.replace(/^(requirement|scenario):\s*/i, ''));
  const isRemoved = titles.some((title) => plainName(title) === 'removed requirements');
  const outcome = readItem(passage.blocks, passage);
  const lead = `${isRemoved ? 'Removed: ' : ''}${name.join(', ')}${outcome.text.length > 0 ? ':' : ''}`;
  return { ...outcome, id: splitId(own).id, line: own.line, text: [lead, ...outcome.text] };
}

// Numbers restart under each requirement or story, so the group's number goes into the id.
function numberItems(outcomes: FoundCriterion[], passage: Passage): FoundCriterion[] {
  const [, kind, number] =
    titlesOf(passage)
      .map((title) => NUMBERED_GROUP.exec(title))
      .findLast(Boolean) ?? [];
  if (!kind) return outcomes;
  const prefix = kind.replace(/(\w)\w* ?/g, '$1').toUpperCase();
  return outcomes.map((outcome, index) => ({ ...outcome, id: outcome.id ?? `${prefix}${number}.${index + 1}` }));
}

function readTables(passage: Passage): FoundCriterion[] {
  return passage.blocks.flatMap((block) => {
    const rows = block.type === 'table' && block.depth === 0 ? readTable(block) : [];
    const isCriteria = rows.some(({ id, fields }) => REQUIREMENT_ID.test(id ?? '') || (id && fields.length > 0));
    if (!isCriteria && passage.purpose !== 'criteria' && passage.purpose !== 'checks') return [];
    return rows.map((row) => ({ ...row, batch: row.batch ?? batchOf(passage), blocks: [block] }));
  });
}

function readChecks(block: Block, passage: Passage): FoundCriterion[] {
  if (block.type === 'table') return readTables({ ...passage, blocks: [block] });
  if (block.type === 'code' && !isShell(block.language) && block.language !== '') return [];
  const phrase = block.type === 'code' ? codePhrase(block.line, block.value) : joinPhrases(phrasesOf(block));
  if (!/^(run:? )?`+\.?$/i.test(phrase.prose)) return block.depth > 0 ? [readItem([block], passage)] : [];
  const text = [
    block.type === 'code' ? 'The validation commands pass.' : `${phrase.text.replace(/^run:? |\.$/gi, '')} passes.`,
  ];
  const value = codePhrase(block.line, codeSpansOf(phrase).join(''));
  return [
    { id: null, line: block.line, batch: batchOf(passage), text, fields: [{ label: 'check', value }], blocks: [block] },
  ];
}

function batchOf(passage: Passage): string | null {
  const names = titlesOf(passage).map((title) => batchNamed(title) ?? (purposeOf(title) === 'task' ? title : null));
  return names.findLast(Boolean) ?? null;
}
