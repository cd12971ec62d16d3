import type { FileChange } from '../workflow/facts.ts';
import { readTreeFile } from '../workspace/trees.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

/** A whole test, with its decorators and comments, as the language's usual layout has it. */
const WHOLE_TESTS: Record<string, RegExp> = {
  py: /^( *)(?:[@#].*\n(?:\1[ )\]].*\n)*\1){0,20}(?:async )?def (test\w*)\(.*\n(?:(?:\1[ )].*)?\n)*/gm,
  go: /^()(?:\/\/.*\n){0,20}func (Test(?!Main\b)\w*)\(.*\n(?:(?:\t.*)?\n)*\}\n/gm,
};
const HEADER = /^( *(?:async )?def |func )((?:test|Test(?!Main\b))\w*)(?=\()/gm;

/** The files of Go and Python that are new, or whose only change is new tests, with the names of those. */
export async function findGainedTests(
  { repository, target }: ScratchCheckout,
  changes: FileChange[],
): Promise<Map<string, string[]>> {
  const gained = new Map<string, string[]>();
  for (const { path, status } of changes) {
    const wholeTest = WHOLE_TESTS[path.slice(path.lastIndexOf('.') + 1)];
    if (!wholeTest || status === 'deleted') continue;
    const read = async (tree: string) => `${await readTreeFile(repository, tree, path)}\n`.replaceAll('\r\n', '\n');
    const after = await read(target.candidate);
    // A fixture of pytest's may be named like a test, and one that applies itself reaches the old tests.
    if (after.includes('autouse')) continue;
    const names = status === 'added' ? namesIn(after) : listInserted(await read(target.base), after, wholeTest);
    if (names) gained.set(path, names);
  }
  return gained;
}

function namesIn(text: string): string[] {
  return [...text.matchAll(HEADER)].map(([, , name = '']) => name);
}

/** Null unless the new tests stand in one place: two insertions could make a string or a comment of what lies between. */
function listInserted(before: string, after: string, wholeTest: RegExp): string[] | null {
  const old = new Set(namesIn(before));
  const names: string[] = [];
  const marked = after.replace(wholeTest, (test, _, name) => {
    if (old.has(name)) return test;
    names.push(name);
    return '\0';
  });
  const squeeze = (text: string) => text.replace(/\n+/g, '\n').trim();
  return names.length > 0 && squeeze(marked.replace(/\0[\0\n]*/, '')) === squeeze(before) ? names : null;
}

/** Gives a function that renames a file's tests so that no runner finds them, but for those that `callers` name. */
export function testMuter(callers: string): (text: string) => string {
  const named = new Set(callers.replace(HEADER, '').match(/\w+/g));
  return (text) => text.replace(HEADER, (header, keyword, name) => (named.has(name) ? header : `${keyword}_${name}`));
}
