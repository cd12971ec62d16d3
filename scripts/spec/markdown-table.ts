import type { BlockOf, Row } from './blocks.ts';
import { splitId } from './ids.ts';
import { type Field, type Label, labelNamed, plainName, readFields } from './labels.ts';
import { joinPhrases, type Phrase } from './phrase.ts';
import type { Statement } from './statements.ts';

type Column = Label | 'id' | 'batch' | 'text';

const COLUMNS: [Column, RegExp][] = [
  ['id', /^(id|no|ref|ac|(ac|criterion|requirement) id)$/],
  ['batch', /^batch$/],
  ['check', /^(validator|validation|verification|verify|verified by|(\w+ )?commands?|how to (verify|check))$/],
  ['expect', /^exit( code| status)?$/],
];
const EMPTY_CELL = /^([-–—]*|n\/a|none)$/i;

/** One statement a row. Columns that are not known by name become part of its text. */
export function readTable({ rows: [header, ...rows] }: BlockOf<'table'>): Statement[] {
  const columns = readColumns(header);
  return rows.filter(({ cells }) => cells.flat().length > 0).map((row) => readRow(row, columns));
}

export function readColumns(header: Row | undefined): Column[] {
  const columns = (header?.cells ?? []).map((cell): Column => {
    const { text } = joinPhrases(cell);
    const name = plainName(text);
    return text === '#' ? 'id' : (COLUMNS.find(([, pattern]) => pattern.test(name))?.[0] ?? labelNamed(name) ?? 'text');
  });
  // With no other column to state the outcome, "Expected result" or "AC" does.
  const stated = columns.includes('expect') ? columns.indexOf('expect') : columns.lastIndexOf('id');
  return columns.includes('text') || stated === -1 ? columns : columns.with(stated, 'text');
}

function readRow({ line, cells }: Row, columns: Column[]): Statement {
  const statement: Statement = { id: null, line, batch: null, text: [], fields: [] };
  for (const [index, column] of columns.entries()) {
    const phrases = cells[index] ?? [];
    const cell = joinPhrases(phrases, line);
    if (EMPTY_CELL.test(cell.text)) continue;
    if (column === 'batch') statement.batch = cell.text;
    else if (column === 'id') addId(statement, cell);
    else for (const field of readFields(phrases)) addField(statement, field, column);
  }
  // Column order says nothing about the order of a check and its expectation.
  statement.fields.sort((a, b) => Number(a.label === 'expect') - Number(b.label === 'expect'));
  return statement;
}

function addId(statement: Statement, cell: Phrase): void {
  if (/^\d+\.?$/.test(cell.text)) statement.id = `AC-${Number.parseInt(cell.text, 10)}`;
  else if (/^\w[\w.-]*$/.test(cell.text)) statement.id = cell.text;
  else addField(statement, { label: null, value: cell }, 'text');
}

function addField(statement: Statement, { label, value }: Field, column: Label | 'text'): void {
  if (label !== null) statement.fields.push({ label, value });
  else if (column !== 'text') statement.fields.push({ label: column, value });
  else if (/^exits?( code)? \d/i.test(value.prose) && statement.text.length > 0)
    statement.fields.push({ label: 'expect', value });
  else {
    const { id, rest } =
      statement.id === null && statement.text.length === 0 ? splitId(value) : { id: null, rest: value };
    statement.id ??= id;
    if (rest.text !== '') statement.text.push(statement.text.length > 0 ? `— ${rest.text}` : rest.text);
  }
}
