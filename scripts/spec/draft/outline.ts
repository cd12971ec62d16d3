import type { Block, BlockOf } from '../blocks.ts';
import { plainName } from '../labels.ts';
import { promoteLabels, type Topic, topicOf } from '../sections.ts';
import { CHECKS_HEADING } from '../strays.ts';

export type Purpose = Topic | 'checks' | 'task' | 'scenario';

/** A heading and the blocks up to the next one. */
export interface Passage {
  /** Its own, or else that of the nearest heading above it that has one. */
  purpose: Purpose | null;
  /** From the outermost heading to its own. */
  headings: BlockOf<'heading'>[];
  blocks: Block[];
}

const PURPOSES: [Purpose, RegExp][] = [
  ['scenario', /^scenario /],
  ['task', /^(task|phase) \d/],
  ['checks', CHECKS_HEADING],
  ['goal', /^(summary|overview|introduction|purpose|why|problem|description|input)$/],
  ['criteria', /^(acceptance scenarios|([\w ]+ )?requirements|expected behaviou?r|requirement .*)$/],
  ['scope', /^((global )?constraints|boundaries|not in scope)$/],
  ['risk', /^edge cases$/],
  ['other', /^(user story|key entities|assumptions|glossary|notes|steps to reproduce|.*checklist$|execution status)/],
];

export function readOutline(blocks: Block[]): Passage[] {
  const title = findTitle(blocks);
  let passage: Passage = { purpose: null, headings: [], blocks: [] };
  const passages = [passage];
  for (const block of blocks.flatMap((each) => promoteLabels(each, (label) => purposeOf(label) !== null))) {
    if (block.type !== 'heading') {
      passage.blocks.push(block);
      continue;
    }
    const headings = [...passage.headings.filter(({ level }) => level < block.level), block];
    passage = {
      purpose:
        headings.map((heading) => (heading === title ? null : purposeOf(heading.title.text))).findLast(Boolean) ?? null,
      headings,
      blocks: [],
    };
    passages.push(passage);
  }
  return passages;
}

// A title such as "Fuel requirements" names the whole document, and says nothing about each part of it.
function findTitle(blocks: Block[]): Block | undefined {
  const [first, ...others] = blocks.filter((block) => block.type === 'heading');
  return first?.level === 1 && others.length > 0 && others.every(({ level }) => level > 1) ? first : undefined;
}

export function purposeOf(title: string): Purpose | null {
  const name = plainName(title);
  return topicOf(title) ?? PURPOSES.find(([, pattern]) => pattern.test(name))?.[0] ?? null;
}

export function titlesOf({ headings }: Passage): string[] {
  return headings.map(({ title }) => title.text);
}
