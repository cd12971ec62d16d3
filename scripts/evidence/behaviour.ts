import type { FileChange } from '../workflow/facts.ts';
import { readTreeFile } from '../workspace/trees.ts';
import { isCode } from './paths.ts';
import type { ChangeSource } from './test-changes.ts';

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/.source;
const HASH_COMMENTS = /\.(?:py|rb|pl|exs?|(?:ba)?sh)$/;
const TOKENS = {
  hash: new RegExp(`(#.*|^[ \\t]*"""[^]*?""")|${STRING}|[\\w$]+|->|\\S`, 'gm'),
  slash: new RegExp(`(//.*|/\\*[^]*?\\*/)|${STRING}|[\\w$]+|=>|\\S`, 'g'),
};
const ONLY_TYPES = /\.d\.[cm]?ts$|\.pyi$/;
const ANNOTATED = /\.(?:[cm]?tsx?|py)$/;
/** A declaration at the margin, with the indented lines and closing brackets that continue it. */
const TYPE_DECLARATION =
  /^(?:(?:export )?(?:declare |type \w|interface \w)|(?:im|ex)port type |from typing import ).*(?:\r?\n(?:[ \t}\])>|&].*)?$)*/gm;

/** Whether anything but documents, comments, layout and types differs in the code among these files. It reads tokens and can err, so it decides only a warning. */
export async function mayChangeBehaviour(
  { repository, target }: ChangeSource,
  changes: FileChange[],
): Promise<boolean> {
  for (const { path } of changes.filter(({ path }) => isCode(path) && !ONLY_TYPES.test(path))) {
    const read = async (tree: string) => essenceOf(path, (await readTreeFile(repository, tree, path)) ?? '');
    if ((await read(target.base)) !== (await read(target.candidate))) return true;
  }
  return false;
}

function essenceOf(path: string, text: string): string {
  const isAnnotated = ANNOTATED.test(path);
  const code = isAnnotated ? text.replace(TYPE_DECLARATION, '') : text;
  const tokens = [...code.matchAll(TOKENS[HASH_COMMENTS.test(path) ? 'hash' : 'slash'])]
    .filter(([, comment]) => !comment)
    .map(([token]) => token.replace(/^'(.*)'$/, '"$1"'));
  return (isAnnotated ? dropAnnotations(tokens) : tokens)
    .filter((token, index, all) => token !== ';' && !(token === ',' && /^[)\]}]$/.test(all[index + 1] ?? '')))
    .join(' ');
}

/** Those of parameters, of results and of declared variables. */
function dropAnnotations(tokens: string[]): string[] {
  const kept: string[] = [];
  const open: string[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    const name = kept.at(-1) === '?' ? -2 : -1;
    const isParameter = open.at(-1) === '(' && /^[(,.*] [\w$]+$/.test(`${kept.at(name - 1)} ${kept.at(name)}`);
    const isVariable = /^(?:const|let|var)$/.test(kept.at(-2) ?? '');
    const end = token === '->' || token === ':' ? endOfType(tokens, index + 1) : index;
    const isResult = kept.at(-1) === ')' && (token === '->' || /^(?:\{|=>)$/.test(tokens[end] ?? ''));
    if (end > index && (isParameter || isVariable || isResult)) {
      if (name === -2) kept.pop();
      index = end - 1;
      continue;
    }
    if (/^[([{]$/.test(token)) open.push(token);
    else if (/^[)\]}]$/.test(token)) open.pop();
    kept.push(token);
  }
  return kept;
}

function endOfType(tokens: string[], start: number): number {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    if (depth === 0 && index > start && /^(?:[,;:={)\]}]|=>)$/.test(token)) return index;
    if (/^[([{<]$/.test(token)) depth++;
    else if (/^[)\]}>]$/.test(token)) depth--;
  }
  return start - 1;
}
