import type { Scope } from '../workflow/contract.ts';
import type { Block } from './blocks.ts';
import { Fault } from './fault.ts';
import { isScopeLabel, labelNamed, plainName, readFields, type ScopeLabel } from './labels.ts';
import { writeBlocks } from './markdown.ts';
import { codeSpansOf, joinPhrases, type Phrase } from './phrase.ts';
import type { Section } from './sections.ts';

type Globs = Record<ScopeLabel, string[]>;

/** A label that stands alone, and takes its globs from the list or fence under it. */
interface OpenLabel {
  label: ScopeLabel;
  line: number;
  depth: number;
  isFilled: boolean;
  /** It has globs on its own line, so a list after it may be about something else. */
  isInline?: boolean;
}

const NO_GLOBS = /^(none|nothing|n\/a|[-–—])\.?$/i;
const AROUND_GLOBS = /\([^()`/*]*\)|\s[—–-]\s[^`/*]*$|`+|\b(and|or)\b|[\s,;.。、，]/g;

export function readScope(sections: Section[]): Scope {
  const globs: Globs = { protected: [], allowed: [], testsThatMayChange: [] };
  // "Out of scope" changes the meaning of what stands under it, so such a heading is kept.
  const blocks = sections.flatMap(({ heading, blocks }) =>
    heading && blocks.length > 0 && !plainName(heading.title.text).startsWith('scope') ? [heading, ...blocks] : blocks,
  );
  let open: OpenLabel | null = null;
  for (const block of blocks) {
    if (open && continues(open, block)) fill(globs, open, block);
    else {
      checkFilled(open);
      open = addLabels(globs, block);
    }
  }
  checkFilled(open);
  return { text: writeBlocks(blocks), ...globs };
}

function continues({ depth, isFilled, isInline }: OpenLabel, block: Block): boolean {
  if (block.type === 'code') return !isFilled;
  if (block.type !== 'text' || readFields(block.phrases).some(({ label }) => label !== null)) return false;
  if (isInline && depth === 0 && joinPhrases(block.phrases).prose.replace(AROUND_GLOBS, '') !== '') return false;
  return block.depth > depth || (!isFilled && block.depth === 0);
}

function fill(globs: Globs, open: OpenLabel, block: Block): void {
  open.isFilled = true;
  if (block.type === 'text') globs[open.label].push(...readGlobs(joinPhrases(block.phrases)));
  if (block.type !== 'code') return;
  const lines = block.value.split('\n').map((line) => line.trim());
  globs[open.label].push(...lines.filter((line) => /^[^#]/.test(line)).map((glob) => checkGlob(glob, block.line)));
}

function checkFilled(open: OpenLabel | null): void {
  if (open && !open.isFilled)
    throw new Fault(open.line, 'which paths does this label cover? List them in backticks, or write "none".');
}

function addLabels(globs: Globs, block: Block): OpenLabel | null {
  if (block.type === 'heading') {
    const label = labelNamed(plainName(block.title.text));
    if (isScopeLabel(label)) return { label, line: block.line, depth: 0, isFilled: false };
  }
  let open: OpenLabel | null = null;
  for (const { label, value } of readFields(labelledLines(block))) {
    if (!isScopeLabel(label)) continue;
    if (label === 'allowed' && NO_GLOBS.test(value.text)) {
      throw new Fault(value.line, 'which paths may change? List them, or remove this line to allow all.');
    }
    checkFilled(open);
    open = { label, line: value.line, depth: block.depth, isFilled: value.text !== '', isInline: value.text !== '' };
    if (open.isFilled) globs[label].push(...readGlobs(value));
  }
  return open;
}

// A label spelt in a way that is not read would leave its paths unguarded without a word.
function labelledLines(block: Block): Phrase[] {
  if (block.type === 'code') return [];
  const phrases =
    block.type === 'table'
      ? block.rows.flatMap(({ cells }) => cells.flat())
      : block.type === 'text'
        ? block.phrases
        : [block.title];
  const missed = phrases.find(
    (phrase) =>
      /^\W*(protected|allowed|tests that may change)\b(\W*$|\W*`|[^.`]*[:=])/i.test(phrase.prose) &&
      (block.type === 'table' || readFields([phrase])[0]?.label === null),
  );
  if (missed)
    throw new Fault(missed.line, 'is this a bound to enforce? Write it as a list item like "Protected: `path/**`".');
  return block.type === 'table' ? [] : phrases;
}

function readGlobs(phrase: Phrase): string[] {
  if (NO_GLOBS.test(phrase.text)) return [];
  const quoted = codeSpansOf(phrase);
  const globs = quoted.length > 0 ? quoted : phrase.text.split(/[,;]\s+|,(?![^{]*\})/).filter(Boolean);
  const isClear =
    quoted.length > 0
      ? phrase.prose.replace(AROUND_GLOBS, '') === ''
      : globs.every((glob) => /^[^\s`"']*[^\s`"'.]$/.test(glob));
  if (isClear) return globs.map((glob) => checkGlob(glob.trim(), phrase.line));
  throw new Fault(
    phrase.line,
    'which paths are meant? Put each glob in backticks, and any remark in (brackets) or its own item.',
  );
}

function checkGlob(glob: string, line: number): string {
  if (!/^$|^[/!~]|^[a-z]:|(^|\/)\.\.(\/|$)|\\[\w*]|^[^{]*,\s/i.test(glob))
    return glob.replace(/^\.\//, '').replace(/(^|\/)$/, '$1**');
  throw new Fault(
    line,
    `\`${glob}\` would not match as meant. Write one glob from the repository root, with / and without a leading / or !.`,
  );
}
