import type { Criterion } from '../workflow/contract.ts';
import { readExpectation } from './expectation.ts';
import { Fault } from './fault.ts';
import { type Field, isScopeLabel, type ProofLabel } from './labels.ts';
import { codeSpansOf, type Phrase } from './phrase.ts';
import type { Statement } from './statements.ts';

const AROUND_COMMANDS = /`+|\b(run|and|then|passes|pass|succeeds|exits? 0)\b|[\s,;.()。—–-]/gi;

export function readCriterion({ id, line, batch, text, fields }: Statement & { id: string }): Criterion {
  checkFields(id, line, fields);
  const valuesOf = (label: ProofLabel): Phrase[] =>
    fields.filter((field) => field.label === label && field.value.text !== '').map(({ value }) => value);
  const proseOf = (label: ProofLabel): string | null =>
    valuesOf(label)
      .map((value) => value.text)
      .join('\n') || null;
  const criterion: Criterion = {
    id,
    text: joinText(text),
    line,
    batch,
    command: joinCommands(valuesOf('check').flatMap(readCommands)),
    expect: readExpectation(valuesOf('expect')),
    assertion: proseOf('assert'),
    manual: proseOf('manual'),
  };
  criterion.text ||= criterion.assertion ?? criterion.manual ?? '';
  if (criterion.text === '') throw new Fault(line, `${id} states no outcome. What must be true?`);
  return criterion;
}

function checkFields(id: string, line: number, fields: Field[]): void {
  if (fields.length === 0) {
    throw new Fault(
      line,
      `how is ${id} verified? Add "Check: \`command\`", "Assert: what a reviewer can see" or "Manual: what a person does" under it. If it is only a note, move it to another section.`,
    );
  }
  for (const [index, { label, value }] of fields.entries()) {
    const next = fields[index + 1];
    if (isScopeLabel(label))
      throw new Fault(value.line, 'paths are bounded for the whole change. Move this line to "Scope bounds".');
    if (value.text === '' && (next?.label !== label || next.value.text === '')) {
      throw new Fault(value.line, `nothing follows this label of ${id}. Fill it in or remove it.`);
    }
  }
  const expectation = fields.findIndex(({ label }) => label === 'expect');
  const lastCheck = fields.findLastIndex(({ label }) => label === 'check');
  const where = fields[expectation]?.value.line;
  if (where === undefined) return;
  if (lastCheck === -1) throw new Fault(where, `${id} has an "Expect:" but no "Check:". Which command is it about?`);
  if (lastCheck > expectation && fields.slice(0, expectation).some(({ label }) => label === 'check')) {
    throw new Fault(
      where,
      `the checks of ${id} run as one script, with one "Expect:" after the last. Split it into two criteria.`,
    );
  }
}

function joinText(parts: string[]): string {
  return parts.join(' ').replaceAll(' \n', '\n').trim();
}

function readCommands(phrase: Phrase): string[] {
  const commands = codeSpansOf(phrase).map((command) => command.replace(/^\$ /, '').trim());
  if (commands.length === 0 || commands.includes('')) {
    throw new Fault(
      phrase.line,
      'which command runs here? Put it in backticks, or use "Assert:" for what a reviewer judges.',
    );
  }
  if (phrase.prose.replace(AROUND_COMMANDS, '') !== '' || /`[\s(—–-]+`|\bexits? 0?`/.test(phrase.prose)) {
    throw new Fault(
      phrase.line,
      'a check holds only commands. Move the words around them to "Expect:" or to the criterion.',
    );
  }
  return commands;
}

// `bash -e` carries on after a failed `a && b` or `! a`, so their status is raised again before the next command.
function joinCommands(commands: string[]): string | null {
  const isExempt = (command: string, index: number): boolean => index < commands.length - 1 && /&&|!\s/.test(command);
  return (
    commands.map((command, index) => (isExempt(command, index) ? `${command}\n(exit $?)` : command)).join('\n') || null
  );
}
