import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { Contract } from '../workflow/contract.ts';
import { Fault } from './fault.ts';

export interface Parts {
  /** The lines between the two `---` lines; the first is line 2 of the file. */
  frontMatter: string[] | null;
  body: string;
  bodyLine: number;
}

export interface FrontMatterEntry {
  key: string;
  value: unknown;
  line: number;
  lastLine: number;
}

export type SpecSettings = Pick<Contract, 'kind' | 'fixLevel' | 'profile' | 'after' | 'allowNoop'>;

const MAX_FRONT_MATTER_CHARACTERS = 8000;
const KEYS = 'kind, fix_level, profile, after, allow_noop and confirmed';

/** Separates the front matter from the body. Both come without a BOM and with LF line ends. */
export function splitFrontMatter(source: string): Parts {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const start = lines.findIndex((line) => line.trim() !== '');
  if (start > 0 && lines[start]?.trimEnd() === '---' && /^\w+:/.test(lines[start + 1] ?? '')) {
    throw new Fault(start + 1, 'front matter counts only on the first line. Remove the blank lines above it.');
  }
  if (lines[0]?.trimEnd() !== '---') return { frontMatter: null, body: lines.join('\n'), bodyLine: 1 };
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === '---');
  if (end === -1) throw new Fault(1, 'the front matter is never closed. End it with a line of `---`.');
  return { frontMatter: lines.slice(1, end), body: lines.slice(end + 1).join('\n'), bodyLine: end + 2 };
}

export function readEntries({ frontMatter }: Parts): FrontMatterEntry[] {
  const text = frontMatter?.join('\n') ?? '';
  if (text.length > MAX_FRONT_MATTER_CHARACTERS) {
    throw new Fault(1, `the front matter is over ${MAX_FRONT_MATTER_CHARACTERS} characters. It takes only ${KEYS}.`);
  }
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line + 1;
  const { contents, errors } = parseDocument(text, { lineCounter, prettyErrors: false });
  if (errors[0]) throw new Fault(lineAt(errors[0].pos[0]), `the front matter is not valid YAML: ${errors[0].message}`);
  if (contents === null) return [];
  if (!isMap(contents) || contents.flow) throw new Fault(2, 'write the front matter as `key: value` lines.');
  return contents.items.map(({ key, value }) => {
    const [start, end] = isNode(key) ? key.range : [0, 0];
    const lastLine = lineAt(Math.max(end, value?.range[1] ?? 0) - 1);
    return { key: String(key), value: plainValue(value), line: lineAt(start), lastLine };
  });
}

// No setting takes a map or an alias, and expanding aliases is unbounded, so neither is looked into.
function plainValue(node: unknown): unknown {
  if (isScalar(node)) return node.value;
  return isSeq(node) ? node.items.map(plainValue) : node && {};
}

export function readSettings(parts: Parts): SpecSettings {
  const settings: SpecSettings = { kind: 'change', fixLevel: null, profile: null, after: [], allowNoop: false };
  for (const entry of readEntries(parts)) {
    const { key, value, line } = entry;
    if (key === 'kind') settings.kind = choose(entry, ['change', 'refactor', 'docs']);
    else if (key === 'fix_level') settings.fixLevel = choose(entry, ['critical', 'major', 'minor']);
    else if (key === 'allow_noop') settings.allowNoop = choose(entry, [true, false]);
    else if (key === 'profile') settings.profile = readName(entry);
    else if (key === 'after') settings.after = [value ?? []].flat().map((name) => readName({ ...entry, value: name }));
    else if (key !== 'confirmed') throw new Fault(line, `unknown front matter key \`${key}\`. The keys are ${KEYS}.`);
  }
  return settings;
}

function choose<const Choice>({ key, value, line }: FrontMatterEntry, choices: Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw new Fault(line, `\`${key}\` must be one of ${choices.join(', ')}, but is ${JSON.stringify(value)}.`);
}

function readName({ key, value, line }: FrontMatterEntry): string {
  if (typeof value === 'string' && value.trim() !== '') return value;
  throw new Fault(line, `\`${key}\` takes a name, but got ${JSON.stringify(value)}. Put a numeric name in quotes.`);
}
