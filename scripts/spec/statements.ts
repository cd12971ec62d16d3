import type { Block, BlockOf } from './blocks.ts';
import { Fault } from './fault.ts';
import { splitId } from './ids.ts';
import { type Field, readFields } from './labels.ts';
import { writeFence } from './markdown.ts';
import type { Phrase } from './phrase.ts';
import { batchNamed, type Section } from './sections.ts';
import { readTable } from './table.ts';

/** A criterion as it was written, before its fields are understood. */
export interface Statement {
  id: string | null;
  line: number;
  batch: string | null;
  text: string[];
  fields: Field[];
}

interface Open extends Statement {
  /** Blocks in deeper lists than this belong to the statement. A heading has -1. */
  depth: number;
  /** A group's title or introduction, which is a criterion only if a field follows it. */
  isTentative: boolean;
}

interface Reading {
  statements: Open[];
  current: Open | null;
  batch: { name: string; level: number } | null;
  /** How deep the last label stood, which tells whether a list item continues it. */
  fieldDepth: number;
}

const SHELLS = /^(sh|bash|shell|zsh|console|shell-?session)$/;

/** Finds the criteria of one section: list items, table rows, headings or paragraphs. */
export function readStatements({ heading, blocks }: Section): Statement[] {
  const reading: Reading = { statements: [], current: null, batch: null, fieldDepth: 0 };
  const isBatch = heading !== null && batchNamed(heading.title.text) !== null;
  for (const block of isBatch ? [heading, ...blocks] : blocks) addBlock(reading, block);
  return reading.statements.filter(({ isTentative, fields }) => !isTentative || fields.length > 0);
}

function addBlock(reading: Reading, block: Block): void {
  if (block.type === 'heading') addHeading(reading, block);
  else if (block.type === 'code') addCode(reading, block);
  else if (block.type === 'text') addText(reading, block);
  else if (block.depth > 0 && reading.current) reading.current.text.push(`\n${block.markdown}\n`);
  else {
    const batch = reading.batch?.name ?? null;
    for (const row of readTable(block))
      reading.statements.push({ ...row, batch: row.batch ?? batch, depth: 0, isTentative: false });
    reading.current = null;
  }
}

function addHeading(reading: Reading, { title, level, line }: BlockOf<'heading'>): void {
  const name = batchNamed(title.text);
  reading.current = null;
  if (name === '') throw new Fault(line, 'this batch has no name. Write `### Batch: name`.');
  if (name !== null) {
    reading.batch = { name, level };
    return;
  }
  const hasId = splitId(title).id !== null;
  if (reading.batch && level <= reading.batch.level && !hasId) reading.batch = null;
  const [lead, ...fields] = readFields([title]);
  if (lead?.label) throw new Fault(line, 'this label is a heading. Make it a line under its criterion.');
  if (lead) open(reading, lead.value, -1, !hasId).fields.push(...fields);
}

function addText(reading: Reading, block: BlockOf<'text'>): void {
  for (const phrases of splitAtIds(block)) {
    for (const field of readFields(phrases)) {
      if (field.label === null) addProse(reading, field.value, block);
      else {
        ownerOf(reading, field.value.line).fields.push(field);
        reading.fieldDepth = block.depth;
      }
    }
  }
}

// Lines that each start with `AC-n:` are separate criteria even when no bullet or blank line parts them.
function splitAtIds({ phrases }: BlockOf<'text'>): Phrase[][] {
  const groups: Phrase[][] = [];
  for (const phrase of phrases) {
    if (groups.length === 0 || (/^\W*(AC|SC|FR)\W?[\d.]+\W*:/i.test(phrase.prose) && splitId(phrase).id))
      groups.push([]);
    groups.at(-1)?.push(phrase);
  }
  return groups;
}

function addProse(reading: Reading, phrase: Phrase, { depth, opensItem }: BlockOf<'text'>): void {
  const { current } = reading;
  const hasId = splitId(phrase).id !== null;
  const field = current?.fields.at(-1);
  if (field && !hasId && opensItem && depth > reading.fieldDepth && listsValues(current?.fields ?? [])) {
    current?.fields.push({ label: field.label, value: phrase });
    return;
  }
  const isInside = current !== null && (opensItem ? depth > current.depth : depth > 0 || current.depth < 0);
  const takesDetail = isInside && !current.isTentative && (current.depth !== 0 || current.fields.length === 0);
  if (takesDetail && !hasId) {
    current.text.push(opensItem ? `\n- ${phrase.text}` : phrase.text);
    return;
  }
  if (isInside && hasId && opensItem && current.fields.length === 0 && isTitle(current)) current.isTentative = true;
  const isIntroduction =
    depth === 0 && !hasId && (current === null || current.isTentative || /:\W*$/.test(phrase.prose));
  open(reading, phrase, depth, isIntroduction);
}

// `Check:` alone on its line is followed by a list of its values.
function listsValues(fields: Field[]): boolean {
  const label = fields.at(-1)?.label;
  const run = fields.slice(fields.findLastIndex((field) => field.label !== label) + 1);
  return run.some(({ value }) => value.text === '');
}

function isTitle({ depth, text }: Open): boolean {
  return depth < 0 || /(:|\*\*)$/.test(text.join(' '));
}

function addCode(reading: Reading, { language, value, line }: BlockOf<'code'>): void {
  const last = reading.current?.fields.at(-1);
  const isAwaited = last?.value.text === '';
  if (isAwaited && last.label === 'expect') {
    last.value = codePhrase(line, value, 'output contains ');
  } else if (SHELLS.test(language) || (isAwaited && last.label === 'check' && language === '')) {
    ownerOf(reading, line).fields.push({ label: 'check', value: codePhrase(line, withoutPrompts(value, line)) });
  } else if (language === '') {
    throw new Fault(
      line,
      'is this block a command? Fence it as `sh` to run it, or as `text` to keep it as an example.',
    );
  } else {
    reading.current?.text.push(`\n${writeFence(language, value)}\n`);
  }
}

function codePhrase(line: number, code: string, lead = ''): Phrase {
  return { line, text: `${lead}\`${code}\``, prose: lead + '`'.repeat(code.length + 2) };
}

function withoutPrompts(script: string, line: number): string {
  if (!script.startsWith('$ ')) return script;
  if (script.split('\n').every((each) => each === '' || each.startsWith('$ '))) return script.replace(/^\$ /gm, '');
  throw new Fault(
    line,
    'this block mixes commands with their output. Keep the commands, and put the output in `Expect:`.',
  );
}

function ownerOf({ current }: Reading, line: number): Open {
  if (current) return current;
  throw new Fault(line, 'which criterion does this belong to? Put it under a list item that states the outcome.');
}

function open(reading: Reading, phrase: Phrase, depth: number, isTentative: boolean): Open {
  const { id, rest } = splitId(phrase);
  const batch = reading.batch?.name ?? null;
  reading.current = { id, line: phrase.line, batch, text: [rest.text], fields: [], depth, isTentative };
  reading.statements.push(reading.current);
  return reading.current;
}
