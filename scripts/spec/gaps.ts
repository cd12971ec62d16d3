import { type Block, phrasesOf } from './blocks.ts';
import { Fault } from './fault.ts';
import { readFields } from './labels.ts';
import type { Section } from './sections.ts';

/** A question that the document leaves open. */
export interface Gap {
  line: number;
  question: string;
}

const GAP = /\[NEEDS CLARIFICATION:?([^\]]*)/dgi;
const PLACEHOLDER = /^[*_[<(]*(TODO|TBD|FIXME|[Tt]odo|tbd)(\W*$|:)|^(\.{3}|…|\?+)$/;

/** Refuses a document that still holds a question or a placeholder. */
export function refuseGaps(sections: Section[]): void {
  for (const { topic, heading, blocks } of sections) {
    const [gap] = findGaps(heading ? [heading, ...blocks] : blocks);
    if (gap) throw new Fault(gap.line, `a gap is still open. ${gap.question} Replace the mark with the answer.`);
    if (topic === 'other') continue;
    const fields = blocks.flatMap((block) => readFields(phrasesOf(block)));
    const placeholder = fields.find(({ value }) => PLACEHOLDER.test(value.text));
    if (placeholder) throw new Fault(placeholder.value.line, 'this is a placeholder. What belongs here?');
  }
}

export function findGaps(blocks: Block[]): Gap[] {
  return blocks.flatMap(phrasesOf).flatMap(({ line, text, prose }) =>
    [...prose.matchAll(GAP)].map(({ indices }) => ({
      line,
      question: text.slice(...(indices?.[1] ?? [])).trim() || 'What belongs here?',
    })),
  );
}

export function markGap(question: string): string {
  return `[NEEDS CLARIFICATION: ${question}]`;
}
