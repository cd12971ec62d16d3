import { type Block, type BlockOf, LABEL_LEVEL } from './blocks.ts';
import { isScopeLabel, labelNamed, plainName } from './labels.ts';
import { type Phrase, slicePhrase } from './phrase.ts';

export type Topic = 'goal' | 'criteria' | 'scope' | 'risk' | 'other';

export interface Section {
  topic: Topic;
  heading: BlockOf<'heading'> | null;
  blocks: Block[];
}

const TOPICS: [Topic, RegExp][] = [
  ['goal', /^(goals?|objectives?)$/],
  [
    'criteria',
    /^(acceptance( checks| tests)?|(\w+ )?(acceptance|success) criteri(a|on)|criteria|done when|definition of done)$/,
  ],
  ['criteria', /^final( only)?( checks| criteria)?$/],
  ['scope', /^(scope( bounds?| boundaries| limits)?|(in|out of) scope|non ?goals)$/],
  ['risk', /^(risk focus|risks?|risk areas)$/],
];
const BATCH = /^[^\p{L}]*batch(?:\s+(\d+)\b[*_]*\s*[:：.—–-]?|[*_]*\s*[:：]|\s+[—–-])(.*)$/iu;
const LABEL_LINE = /^(\*\*|__|)([\p{L} -]{4,40}?)(?:[:：]\1|\1[:：]|\1$)/u;

/** Divides a document by its headings. A known heading opens its section at any level. */
export function readSections(blocks: Block[]): Section[] {
  let section: Section = { topic: 'other', heading: null, blocks: [] };
  const sections = [section];
  for (const block of blocks.flatMap((each) => promoteLabels(each, (title) => topicOf(title) !== null))) {
    if (block.type === 'heading') {
      const topic = topicOf(block.title.text);
      const isInside = section.topic !== 'other' && block.level > (section.heading?.level ?? 0);
      if (!isInside || (topic !== null && topic !== section.topic)) {
        section = { topic: topic ?? 'other', heading: block, blocks: [] };
        sections.push(section);
        continue;
      }
    }
    section.blocks.push(block);
  }
  return sections;
}

export function topicOf(title: string): Topic | null {
  if (batchNamed(title) !== null) return 'criteria';
  const name = plainName(title);
  if (isScopeLabel(labelNamed(name))) return 'scope';
  return TOPICS.find(([, pattern]) => pattern.test(name))?.[0] ?? null;
}

export function batchNamed(title: string): string | null {
  const match = BATCH.exec(title);
  return match ? match[2]?.replace(/^[*_\s]+|[*_]+$/g, '') || (match[1] ?? '') : null;
}

/** `**Goal:** text` at the start of a line does the work of a heading. */
export function promoteLabels(block: Block, isTitle: (title: string) => boolean): Block[] {
  if (block.type !== 'text' || block.depth > 0) return [block];
  const blocks: Block[] = [];
  for (const phrase of block.phrases) {
    const [title, rest] = splitLabel(phrase, isTitle);
    if (title) blocks.push({ type: 'heading', line: phrase.line, depth: 0, level: LABEL_LEVEL, title });
    if (rest.text === '') continue;
    const last = blocks.at(-1);
    if (last?.type === 'text') last.phrases.push(rest);
    else blocks.push({ ...block, line: phrase.line, phrases: [rest] });
  }
  return blocks;
}

function splitLabel(phrase: Phrase, isTitle: (title: string) => boolean): [Phrase | null, Phrase] {
  const isBatch = /^(\*\*|__)?Batch( \d+)?[*_]*:/.test(phrase.text) && batchNamed(phrase.text) !== null;
  const label = isBatch ? phrase.text : LABEL_LINE.exec(phrase.prose)?.[0];
  // A bare word in lower case is the end of a wrapped sentence.
  if (!label || /^[a-z]+$/.test(label) || !isTitle(label) || labelNamed(plainName(label))) return [null, phrase];
  return [slicePhrase(phrase, 0, label.length), slicePhrase(phrase, label.length)];
}
