import { Fault } from './fault.ts';
import { type Phrase, slicePhrase } from './phrase.ts';

const ID = String.raw`\p{L}{1,8}[-_.]?\d+(?:[.-]\d+)*[a-z]?`;
const USUAL_ID = String.raw`(?:AC|SC|FR|NFR|REQ)[-_ ]?\d+(?:[.-]\d+)*[a-z]?`;
const SEPARATOR = String.raw`(?:\s*[:：)]|\.(?!\S)|\s+[-–—](?!\S)|$)`;
// "UTF-8 is accepted" has no id: an unusual one needs a separator or brackets.
const SPELLINGS = [
  new RegExp(String.raw`^(?:\*\*|__|\[|\(|\x60)(${USUAL_ID})[:.]?(?:\*\*|__|\]|\)|\x60)${SEPARATOR}?`, 'iu'),
  new RegExp(String.raw`^(?:\*\*|__|\[)(${ID})[:.]?(?:\*\*|__|\](?!\())${SEPARATOR}?`, 'iu'),
  new RegExp(String.raw`^(?:\*\*|__)?(${USUAL_ID})(?:${SEPARATOR}|\s)`, 'iu'),
  new RegExp(String.raw`^(?:\*\*|__)?(${ID})${SEPARATOR}`, 'iu'),
];

export function splitId(phrase: Phrase): { id: string | null; rest: Phrase } {
  for (const spelling of SPELLINGS) {
    const [written, id] = spelling.exec(phrase.text) ?? [];
    if (!written || !id) continue;
    const rest = slicePhrase(phrase, written.length);
    // In `**AC-1: Title** text`, the emphasis opened before the id.
    const open = written.split(/\*\*|__/).length === 2 ? written.slice(0, 2) : '';
    return { id: id.replace(' ', '-'), rest: { line: rest.line, text: open + rest.text, prose: open + rest.prose } };
  }
  return { id: null, rest: phrase };
}

/** Gives `AC-<position>` to whatever has no id, or the next free number. */
export function assignIds<Item extends { id: string | null; line: number }>(items: Item[]): (Item & { id: string })[] {
  const lines = new Map<string, number>();
  for (const { id, line } of items) {
    if (id === null) continue;
    const first = lines.get(id.toUpperCase());
    if (first !== undefined) throw new Fault(line, `the id ${id} is already used on line ${first}. Renumber one.`);
    lines.set(id.toUpperCase(), line);
  }
  return items.map((item, index) => {
    if (item.id !== null) return { ...item, id: item.id };
    let number = index + 1;
    while (lines.has(`AC-${number}`)) number += 1;
    lines.set(`AC-${number}`, item.line);
    return { ...item, id: `AC-${number}` };
  });
}
