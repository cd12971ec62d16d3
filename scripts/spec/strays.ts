import { type Block, phrasesOf } from './blocks.ts';
import { Fault } from './fault.ts';
import { splitId } from './ids.ts';
import { type Field, isScopeLabel, plainName, readFields } from './labels.ts';
import { readColumns } from './markdown-table.ts';
import { codeSpansOf, type Phrase } from './phrase.ts';
import type { Section } from './sections.ts';

export const CHECKS_HEADING =
  /^((final|automated|overall) )?(verification|validation|checks|test plan)( commands| steps)?$/;

const MOVE_CHECK = 'this would never be checked where it stands. Move it into "Acceptance criteria".';

/** Refuses criteria, checks and bounds that stand in a section where they would have no effect. */
export function refuseStrays(sections: Section[], knownIds: string[]): void {
  for (const section of sections.filter(({ topic }) => topic !== 'criteria')) {
    for (const block of section.heading ? [section.heading, ...section.blocks] : section.blocks) {
      if (holdsCommands(section, block) || phrasesOf(block).some((phrase) => statesCriterion(phrase, knownIds))) {
        throw new Fault(block.line, MOVE_CHECK);
      }
      for (const field of readFields(block.type === 'text' ? block.phrases : [])) {
        if (isProof(field)) throw new Fault(field.value.line, MOVE_CHECK);
        if (section.topic === 'scope' || !isBound(field)) continue;
        throw new Fault(
          field.value.line,
          'this bound would not be enforced where it stands. Move it to "Scope bounds".',
        );
      }
    }
  }
}

function holdsCommands({ heading }: Section, block: Block): boolean {
  const columns = block.type === 'table' ? readColumns(block.rows[0]) : [];
  if (columns.includes('check') && columns.includes('id')) return true;
  if (!CHECKS_HEADING.test(plainName(heading?.title.text ?? ''))) return false;
  return block.type === 'code' || phrasesOf(block).some(({ prose }) => /^(run:? )?`/i.test(prose));
}

function statesCriterion(phrase: Phrase, knownIds: string[]): boolean {
  return /^[*_]*AC-?[\d.]+[*_]*:/.test(phrase.prose) && !knownIds.includes(splitId(phrase).id ?? '');
}

function isProof({ label, value }: Field): boolean {
  if (label === 'check') return value.text === '' || value.prose.startsWith('`');
  if (label === 'expect') return /^(exit|output contains)/i.test(value.text);
  return label === 'assert' || label === 'manual';
}

function isBound({ label, value }: Field): boolean {
  return isScopeLabel(label) && (codeSpansOf(value).length > 0 || /^$|[/*]/.test(value.text));
}
