import { writeFence } from '../backticks.ts';
import { type Block, phrasesOf, readBlocks } from '../blocks.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { findGaps, markGap } from '../gaps.ts';
import { plainName } from '../labels.ts';
import { writeBlocks } from '../markdown.ts';
import { joinPhrases } from '../phrase.ts';
import type { Statement } from '../statements.ts';
import { findOutcomes } from './outcomes.ts';
import { type Passage, type Purpose, purposeOf, readOutline } from './outline.ts';
import { writeCriteria } from './write-criteria.ts';

const GOAL_GAP = markGap('What should be true when the work is done?');
const OUTCOME_GAP = markGap('What can be observed once the goal is met?');
const SCOPE_GAP = markGap('What must stay as it is?');
const MAX_TITLE_LENGTH = 72;

/** Rewrites a request or a planning document as an unconfirmed IA.md. What fits no section is kept as background. */
export function convertDocument(source: string, commands: string[]): string {
  const passages = readOutline(readBlocks(splitFrontMatter(source)));
  const outcomes = findOutcomes(passages);
  const taken = new Set<Block>(outcomes.flatMap(({ blocks }) => blocks));
  const take = (blocks: Block[]): string => {
    const fresh = blocks.filter((block) => !taken.has(block));
    for (const block of fresh) taken.add(block);
    return writeBlocks(fresh);
  };
  const goal = take(findGoal(passages, taken)).replace(/^User description: "(.*)"$/s, '$1');
  const scope = take(blocksAbout('scope', passages));
  const risk = take(blocksAbout('risk', passages));
  const background = findBackground(passages, taken);
  const title = findTitle(passages);
  const criteria = writeCriteria(outcomes.length > 0 ? outcomes : [blankOutcome()], commands[0]);

  const sections = [
    ['Goal', goal || title || GOAL_GAP],
    ['Acceptance criteria', listCommands(commands) + criteria],
    ['Scope bounds', scope || SCOPE_GAP],
    ['Risk focus', risk],
    [
      'Open questions',
      findGaps(background)
        .map(({ question }) => `- ${markGap(question)}`)
        .join('\n'),
    ],
    // Fenced, so that nothing in it is taken for a heading, a criterion or a command.
    ['Background', background.length > 0 ? writeFence('markdown', writeBlocks(background)) : ''],
  ].flatMap(([heading, text]) => (text ? `## ${heading}\n\n${text}` : []));
  return `${[`# ${title || shorten(goal) || 'Specification'}`, ...sections].join('\n\n')}\n`;
}

// The first paragraph that is called a goal or a summary, or else the document's opening paragraph.
function findGoal(passages: Passage[], taken: Set<Block>): Block[] {
  const named = passages.filter(({ purpose }) => purpose === 'goal');
  const opening = passages.filter(({ purpose, headings }) => purpose === null && headings.length <= 1);
  const isProse = (block: Block): boolean =>
    block.type === 'text' && !taken.has(block) && !/^\*\*[^*]+(:\*\*|\*\*:)/.test(joinPhrases(phrasesOf(block)).text);
  const blocks = [...named, ...opening].find((passage) => passage.blocks.some(isProse))?.blocks ?? [];
  const rest = blocks.slice(blocks.findIndex(isProse));
  const end = rest.findIndex(({ depth }, index) => index > 0 && depth === 0);
  return end === -1 ? rest : rest.slice(0, end);
}

function blocksAbout(purpose: Purpose, passages: Passage[]): Block[] {
  return passages
    .filter((passage) => passage.purpose === purpose && passage.blocks.length > 0)
    .flatMap(({ headings, blocks }) => {
      const heading = headings.at(-1);
      return heading && !/^(scope|risk)/.test(plainName(heading.title.text)) ? [heading, ...blocks] : blocks;
    });
}

function findBackground(passages: Passage[], taken: Set<Block>): Block[] {
  const blocks = passages.flatMap((passage) => {
    const left = passage.blocks.filter((block) => !taken.has(block));
    const headings = passage.headings.filter(({ level, title }) => level > 1 && purposeOf(title.text) !== 'goal');
    return left.length > 0 ? [...headings, ...left] : [];
  });
  return [...new Set(blocks)];
}

function findTitle(passages: Passage[]): string {
  const heading = passages[1]?.headings[0];
  if (!heading || passages[1]?.purpose !== null || /^requirements document$/i.test(heading.title.text)) return '';
  return heading.title.text.replace(/^Feature Specification:\s*/i, '');
}

function blankOutcome(): Statement {
  return { id: null, line: 1, batch: null, text: [OUTCOME_GAP], fields: [] };
}

function listCommands(commands: string[]): string {
  const lines = commands.filter((command) => !command.includes('-->')).map((command) => `  ${command}\n`);
  return lines.length > 0 ? `<!-- Commands that this repository offers:\n${lines.join('')}-->\n\n` : '';
}

function shorten(goal: string): string {
  const [sentence = ''] = goal.split(/\.(?:\s|$)|\n/);
  return sentence.length <= MAX_TITLE_LENGTH
    ? sentence
    : `${sentence.slice(0, MAX_TITLE_LENGTH).replace(/\s\S*$/, '')}…`;
}
