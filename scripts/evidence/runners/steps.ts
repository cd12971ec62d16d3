import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

/** One program that a command runs. */
export interface Step {
  text: string;
  /** The text of a file in the folder where it runs; empty where there is none. */
  read(path: string): string;
}

const MAX_STEPS = 100;
const MAX_FILE_BYTES = 1024 * 1024;
const SEPARATOR = /&&|\|\|?|[;\n]| & /;
const SCRIPT_CALL =
  /^(?:\w+=\S* )*(npm|pnpm|yarn|bun(?! test\b))(?: -s| --silent)? (?:run(?:-script)? )?(?:-s |--silent )?(\w[\w:.-]*)(.*)$/;
const MAKE_CALL = /^(?:make|\$[({]MAKE[)}])(?: -s)? (\w[\w-]*)$/;
const SELECTS_PACKAGES = / (?:-ws?|--workspaces?|--prefix)\b/;

/** The programs of a command in the order that they run, with package scripts and Make targets spelt out. */
export function listSteps(command: string, cwd: string | null): Step[] {
  let budget = MAX_STEPS;
  const expand = (script: string, start: string | null): Step[] => {
    let folder = start;
    const texts = script.replaceAll('\\\n', ' ').split(SEPARATOR);
    return texts.flatMap((untrimmed) => {
      const text = untrimmed.trim();
      const target = /^cd (\S+)$/.exec(text)?.[1];
      if (target) folder &&= resolve(folder, target);
      if (target || text === '') return [];
      const here = folder;
      const step = { text, read: (path: string) => (here === null ? '' : readSmallFile(resolve(here, path))) };
      const called = budget-- > 0 ? (scriptsCalled(step) ?? recipesCalled(step)) : null;
      return called?.flatMap((each) => expand(each, here)) ?? [step];
    });
  };
  return expand(command, cwd);
}

function scriptsCalled({ text, read }: Step): string[] | null {
  const [, manager, name, rest = ''] = SCRIPT_CALL.exec(text) ?? [];
  if (!name || (manager === 'npm' && SELECTS_PACKAGES.test(rest.split(' -- ')[0] ?? ''))) return null;
  try {
    const { scripts } = JSON.parse(read('package.json').trim());
    if (typeof scripts[name] !== 'string') return null;
    const main = scripts[name] + rest.replace(/^ -- /, ' ');
    return [scripts[`pre${name}`], main, scripts[`post${name}`]].filter((each) => typeof each === 'string');
  } catch {
    return null;
  }
}

function recipesCalled({ text, read }: Step): string[] | null {
  const target = MAKE_CALL.exec(text)?.[1];
  if (!target) return null;
  const makefile = read('Makefile').replaceAll('\r\n', '\n').replaceAll('\\\n', ' ');
  const rules = [
    ...makefile.matchAll(new RegExp(`^${target} *:([^#\\n]*).*((?:\\n(?:[\\t#].*|$))*)(\\n\\w+\\b(?!.*[:=]))?`, 'gm')),
  ];
  const [, prerequisites = '', recipe = '', conditional] = rules[0] ?? [];
  if (rules.length !== 1 || conditional || /[;:=]/.test(prerequisites)) return null;
  return [
    ...(prerequisites.match(/\S+/g) ?? []).map((name) => `make ${name}`),
    ...recipe.split('\n').flatMap((line) => /^\t[\s@+-]*([^#\s].*)/.exec(line)?.[1] ?? []),
  ];
}

function readSmallFile(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}
