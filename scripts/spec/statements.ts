import { writeFence } from './backticks.ts';
import type { Block, BlockOf } from './blocks.ts';
import { Fault } from './fault.ts';
import { readFence } from './fences.ts';
import { splitId } from './ids.ts';
import { type Field, readFields, refuseMisspeltLabel } from './labels.ts';
import { readTable } from './markdown-table.ts';
import type { Phrase } from './phrase.ts';
import { batchNamed, type Section } from './sections.ts';

/** A criterion as it was written, before its fields are understood. */
export interface Statement {
  id: string | null;
  line: number;
  batch: string | null;
  text: string[];
  fields: Field[];
}

interface Candidate extends Statement {
  form: 'heading' | 'paragraph' | 'item' | 'row';
  /** The level of a heading, or the list depth of anything else. */
  depth: number;
  /** It may be just the title or introduction of what follows. */
  mayIntroduce: boolean;
}

interface Reading {
  candidates: Candidate[];
  current: Candidate | null;
  batch: { name: string; level: number } | null;
  /** A label alone on its line, which takes its values from the list under it. */
  bareLabel: { label: Field['label']; depth: number } | null;
}

const BROKEN_TABLE = 'this row is in no table. A table needs a header, a `|---|` line as wide, and no blank line.';
const ID_LINE = /^\W*(AC|SC|FR)\W?[\d.]+\W*:/i;
const ENDS_IN_COLON = /[:：][*_]*$/;

/** Finds the criteria of one section: list items, table rows, headings or paragraphs. */
export function readStatements({ heading, blocks }: Section): Statement[] {
  const reading: Reading = { candidates: [], current: null, batch: null, bareLabel: null };
  const isBatch = heading !== null && batchNamed(heading.title.text) !== null;
  for (const block of isBatch ? [heading, ...blocks] : blocks) addBlock(reading, block);
  return reading.candidates.filter((candidate, index, all) => !introduces(candidate, all[index + 1]));
}

function addBlock(reading: Reading, block: Block): void {
  if (block.type === 'heading') addHeading(reading, block);
  else if (block.type === 'text') addText(reading, block);
  else if (block.type === 'code') addCode(reading, block);
  else addTable(reading, block);
}

function addHeading(reading: Reading, { title, level, line }: BlockOf<'heading'>): void {
  const name = batchNamed(title.text);
  if (name === '') throw new Fault(line, 'this batch has no name. Write `### Batch: name`.');
  if (name !== null) {
    reading.batch = { name, level };
    reading.current = null;
    return;
  }
  const hasId = splitId(title).id !== null;
  if (reading.batch && level <= reading.batch.level && !hasId) reading.batch = null;
  for (const field of readFields([title])) {
    if (field.label === null) open(reading, field.value, { form: 'heading', depth: level, mayIntroduce: !hasId });
    else addField(reading, field, 0);
  }
}

function addText(reading: Reading, block: BlockOf<'text'>): void {
  const fields = splitAtIds(block.phrases).flatMap(readFields);
  for (const phrase of block.phrases) {
    if (/^\|.*\|/.test(phrase.prose)) throw new Fault(phrase.line, BROKEN_TABLE);
    const follows = fields.findLast(({ value }) => value.line < phrase.line)?.label ?? reading.bareLabel?.label;
    refuseMisspeltLabel(phrase, follows ?? null);
  }
  for (const field of fields) {
    if (field.label === null) addProse(reading, field.value, block);
    else addField(reading, field, block.depth);
  }
}

// Lines that each start with `AC-n:` are separate criteria even when no bullet or blank line parts them.
function splitAtIds(phrases: Phrase[]): Phrase[][] {
  const groups: Phrase[][] = [];
  for (const phrase of phrases) {
    if (groups.length === 0 || ID_LINE.test(phrase.prose)) groups.push([]);
    groups.at(-1)?.push(phrase);
  }
  return groups;
}

function addProse(reading: Reading, phrase: Phrase, block: BlockOf<'text'>): void {
  const { current, bareLabel } = reading;
  const { depth, opensItem } = block;
  const hasId = splitId(phrase).id !== null;
  if (current && !hasId && bareLabel && depth > bareLabel.depth) {
    current.fields.push({ label: bareLabel.label, value: phrase });
  } else if (current && !hasId && isDetailOf(current, block)) {
    current.text.push(opensItem ? `\n- ${phrase.text}` : phrase.text);
  } else {
    if (current && hasId && isDetailOf(current, block) && isTitle(current)) current.mayIntroduce = true;
    const mayIntroduce = depth === 0 && !hasId && (current === null || ENDS_IN_COLON.test(phrase.prose));
    open(reading, phrase, { form: depth === 0 ? 'paragraph' : 'item', depth, mayIntroduce });
  }
}

function isDetailOf({ form, depth, mayIntroduce, fields }: Candidate, block: BlockOf<'text'>): boolean {
  if (form === 'item') return block.opensItem ? block.depth > depth : block.depth > 0;
  if (mayIntroduce) return block.depth === 0 && fields.length === 0;
  return form === 'heading' || (block.depth > 0 && fields.length === 0);
}

function isTitle({ form, text }: Candidate): boolean {
  return form === 'heading' || /(:|\*\*)$/.test(text.join(' '));
}

function addCode(reading: Reading, block: BlockOf<'code'>): void {
  const field = readFence(block, reading.current?.fields.at(-1));
  if (field) addField(reading, field, block.depth);
  else reading.current?.text.push(`\n${writeFence(block.language, block.value)}\n`);
}

function addTable(reading: Reading, block: BlockOf<'table'>): void {
  const { current } = reading;
  const rows = readTable(block);
  const isExample = rows.every(({ id, fields }) => id === null && fields.length === 0);
  if (isExample && current && !current.mayIntroduce && (block.depth > 0 || current.form === 'heading')) {
    current.text.push(`\n${block.markdown}\n`);
    return;
  }
  for (const row of rows) {
    const batch = row.batch ?? reading.batch?.name ?? null;
    reading.candidates.push({ ...row, batch, form: 'row', depth: 0, mayIntroduce: false });
  }
  reading.current = null;
}

function addField(reading: Reading, field: Field, depth: number): void {
  const { label, value } = field;
  if (reading.current === null) {
    throw new Fault(
      value.line,
      'which criterion does this belong to? Put it under a list item that states the outcome.',
    );
  }
  reading.current.fields.push(field);
  reading.bareLabel = value.text === '' ? { label, depth } : null;
}

function open(reading: Reading, phrase: Phrase, shape: Pick<Candidate, 'form' | 'depth' | 'mayIntroduce'>): void {
  const { id, rest } = splitId(phrase);
  const batch = reading.batch?.name ?? null;
  reading.current = { id, line: phrase.line, batch, text: [rest.text], fields: [], ...shape };
  reading.candidates.push(reading.current);
  reading.bareLabel = null;
}

// A title with nothing under it is a criterion that lacks its check.
function introduces({ mayIntroduce, fields, form, depth }: Candidate, next: Candidate | undefined): boolean {
  if (!mayIntroduce || fields.length > 0 || next === undefined) return false;
  return form !== 'heading' || next.form !== 'heading' || next.depth > depth;
}
