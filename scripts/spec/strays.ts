import { type Block, phrasesOf } from './blocks.ts';
import { Fault } from './fault.ts';
import { isScopeLabel, plainName, readFields } from './labels.ts';
import { codeSpansOf } from './phrase.ts';
import type { Section } from './sections.ts';
import { readColumns } from './table.ts';

export const CHECKS_HEADING = /^(\w+ )?(verification|validation|checks|test plan)( commands| steps)?$/;

const GAP = /\[NEEDS CLARIFICATION:?([^\]]*)/i;
const PLACEHOLDER = /^[\W_]*(TODO|TBD|FIXME)\b(\W*$|:)|^(\.{3}|…|\?+)$/;
const MOVE_CHECK = 'this would never be checked where it stands. Move it under a criterion in "Acceptance criteria".';

/** Refuses a document that still holds a question or a placeholder. */
export function refuseGaps(sections: Section[]): void {
  for (const { topic, heading, blocks } of sections) {
    for (const phrase of (heading ? [heading, ...blocks] : blocks).flatMap(phrasesOf)) {
      const gap = GAP.exec(phrase.prose);
      if (gap) {
        const question = phrase.text.slice(
          gap.index + gap[0].length - (gap[1]?.length ?? 0),
          gap.index + gap[0].length,
        );
        throw new Fault(
          phrase.line,
          `a gap is still open. ${question.trim() || 'What belongs here?'} Replace the mark with the answer.`,
        );
      }
      const values = topic === 'other' ? [] : readFields([phrase]);
      if (values.some(({ value }) => PLACEHOLDER.test(value.text)))
        throw new Fault(phrase.line, 'this is a placeholder. What belongs here?');
    }
  }
}

/** Refuses checks and bounds that stand in a section where they would have no effect. */
export function refuseStrays(sections: Section[]): void {
  for (const section of sections.filter(({ topic }) => topic !== 'criteria')) {
    for (const block of section.blocks) {
      if (holdsCommands(section, block)) throw new Fault(block.line, MOVE_CHECK);
      for (const { label, value } of readFields(block.type === 'text' ? block.phrases : [])) {
        const isMarked = codeSpansOf(value).length > 0 || value.text === '';
        if (isScopeLabel(label) && section.topic !== 'scope' && (isMarked || /[/*]/.test(value.text))) {
          throw new Fault(value.line, 'this bound would not be enforced where it stands. Move it to "Scope bounds".');
        }
        if (
          label === 'assert' ||
          label === 'manual' ||
          (label === 'check' && isMarked) ||
          (label === 'expect' && /^(exit|output)/i.test(value.text))
        ) {
          throw new Fault(value.line, MOVE_CHECK);
        }
      }
    }
  }
}

function holdsCommands({ heading }: Section, block: Block): boolean {
  if (block.type === 'table') {
    const columns = readColumns(block.rows[0]);
    return columns.includes('check') && columns.includes('id');
  }
  if (!CHECKS_HEADING.test(plainName(heading?.title.text ?? ''))) return false;
  return block.type === 'code' || phrasesOf(block).some(({ prose }) => /^(run:? )?`/i.test(prose));
}
