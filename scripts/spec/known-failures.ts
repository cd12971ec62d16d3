import type { Block } from './blocks.ts';
import { codeSpansOf, joinPhrases, type Phrase, slicePhrase } from './phrase.ts';
import type { Section } from './sections.ts';

const LABEL = /^[*_\s]*known (?:test )?failures?[*_\s]*(?:[:：][*_\s]*|$)/i;
const NONE = /^(none|nothing|n\/a|[-–—])?\.?$/i;

/** The names of the tests that the scope bounds waive: after "Known failures:", or in a list or fence under it. */
export function readKnownFailures(sections: Section[]): string[] {
  const names: string[] = [];
  let label: { depth: number; isFilled: boolean } | null = null;
  for (const block of sections.flatMap(({ blocks }) => blocks)) {
    const rest = afterLabel(block);
    if (rest) {
      label = { depth: block.type === 'text' ? block.depth : 0, isFilled: rest.text.trim() !== '' };
      names.push(...namesIn(rest, /[,;]\s+/));
    } else if (label && !label.isFilled && block.type === 'code') {
      names.push(
        ...block.value
          .split('\n')
          .map((line) => line.trim())
          .filter(Boolean),
      );
      label = null;
    } else if (label && !label.isFilled && block.type === 'text' && block.depth > label.depth) {
      names.push(...namesIn(joinPhrases(block.phrases), /$^/));
    } else label = null;
  }
  return names;
}

function afterLabel(block: Block): Phrase | null {
  const phrases = block.type === 'text' ? block.phrases : block.type === 'heading' ? [block.title] : [];
  const index = phrases.findIndex(({ prose }) => LABEL.test(prose));
  const [line, next] = [phrases[index], phrases.slice(index + 1)];
  if (!line) return null;
  // A wrapped line goes on with a name, and any other is about something else.
  const wrapped = next.slice(
    0,
    [...next, null].findIndex((phrase) => !phrase?.text.startsWith('`')),
  );
  return joinPhrases([slicePhrase(line, LABEL.exec(line.prose)?.[0].length ?? 0), ...wrapped]);
}

function namesIn(phrase: Phrase, separator: RegExp): string[] {
  const quoted = codeSpansOf(phrase);
  if (quoted.length > 0 || NONE.test(phrase.text.trim())) return quoted;
  return phrase.text.split(separator).map((name) => name.trim().replace(/^["“](.*)["”]\.?$/, '$1'));
}
