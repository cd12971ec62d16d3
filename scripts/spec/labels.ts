import { Fault } from './fault.ts';
import { joinPhrases, type Phrase, slicePhrase } from './phrase.ts';

export type ProofLabel = 'check' | 'expect' | 'assert' | 'manual';
export type ScopeLabel = 'protected' | 'allowed' | 'testsThatMayChange';
export type Label = ProofLabel | ScopeLabel;

/** A label and what follows it, up to the next label. Text before any label has none. */
export interface Field {
  label: Label | null;
  value: Phrase;
}

const SPELLINGS: Record<Label, string> = {
  check: 'checks?|check commands?|commands?',
  expect: 'expect(?:s|ed)?(?: results?| output| exit(?: code| status)?)?',
  assert: 'assert(?:s|ions?)?',
  manual: 'manual(?:ly| checks?)?',
  protected: 'protect(?:ed)?(?: paths?| files?| globs?)?',
  allowed: 'allowed(?: paths?| files?| globs?)?',
  testsThatMayChange: 'tests? (?:that )?(?:may|can) change',
};
const NAMES = Object.entries(SPELLINGS).map(
  ([label, names]) => [label as Label, new RegExp(`^(?:${names})$`, 'i')] as const,
);
const LABEL = new RegExp(
  `(?<![\\w*])(\\*{0,3}|_{1,2})(${Object.values(SPELLINGS).join('|')})(?:\\s?[:：]\\1|\\1\\s?[:：])`,
  'gi',
);

const MISSPELT_CHECK = /^[*_]*(((verif|validat)\w*( with| by)?|run|tests?|cmd)[*_]*:[*_\s]*`|check[*_\s=–—-]*`+\.?$)/i;
const MISSPELT_EXPECT = /^[*_]*(expects?[*_\s=–—-]+(exit|output)|exit( code| status)?[*_]*:|exits? \d+\.?$)/i;

/** Splits the lines of one paragraph at their labels. A wrapped line continues the field before it. */
export function readFields(phrases: Phrase[]): Field[] {
  const fields: { label: Label | null; parts: Phrase[] }[] = [];
  for (const phrase of phrases) {
    const marks = [...phrase.prose.matchAll(LABEL)].filter(startsField);
    const lead = slicePhrase(phrase, 0, marks[0]?.index);
    if (lead.text !== '' && !continuesField(fields.at(-1), lead)) fields.push({ label: null, parts: [] });
    fields.at(-1)?.parts.push(lead);
    for (const [index, mark] of marks.entries()) {
      const value = slicePhrase(phrase, mark.index + mark[0].length, marks[index + 1]?.index);
      fields.push({ label: labelNamed(mark[2] ?? ''), parts: [value] });
    }
  }
  return fields.map(({ label, parts }) => ({ label, value: joinPhrases(parts) }));
}

// In "the health check: `/ping`" and "prints Usage and Commands: ..." the word is prose.
function startsField({ index, input, 1: emphasis, 2: name = '' }: RegExpExecArray): boolean {
  const before = input.slice(0, index).trimEnd();
  if (emphasis || before === '' || /[.;!?`。—–]$/.test(before)) return true;
  return /^(Check|Expect|Assert|Manual|Protected|Allowed)$/.test(name);
}

// A new sentence after a line of globs is prose again.
function continuesField(field: { label: Label | null; parts: Phrase[] } | undefined, { prose }: Phrase): boolean {
  if (!field) return false;
  return !(
    isScopeLabel(field.label) &&
    /`\.?$/.test(field.parts.at(-1)?.prose ?? '') &&
    /^\p{Lu}[^`/*]*$/u.test(prose)
  );
}

/** Refuses a line that is nearly a label, and would otherwise pass for prose. */
export function refuseMisspeltLabel({ line, prose }: Phrase, follows: Label | null): void {
  if (MISSPELT_CHECK.test(prose)) throw new Fault(line, 'is this a command to run? Label it "Check:".');
  if (follows === 'expect' || !MISSPELT_EXPECT.test(prose)) return;
  throw new Fault(line, 'is this what the check must give? Label it "Expect:".');
}

export function labelNamed(name: string): Label | null {
  return NAMES.find(([, pattern]) => pattern.test(name))?.[0] ?? null;
}

export function isScopeLabel(label: Label | null): label is ScopeLabel {
  return label === 'protected' || label === 'allowed' || label === 'testsThatMayChange';
}

/** A heading or column title without its numbering, emphasis, emoji, closing colon or remark in brackets. */
export function plainName(title: string): string {
  return title
    .replace(/[*_`]/g, '')
    .replace(/^[^\p{L}]*(?:(?:[IVX]+|[A-Za-z])[.)]\s+)?/u, '')
    .replace(/\([^()]*\)/g, '')
    .replace(/[\s:：.-]+/g, ' ')
    .trim()
    .toLowerCase();
}
