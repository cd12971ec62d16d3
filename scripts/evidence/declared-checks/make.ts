import { findProgram } from '../../workspace/find-program.ts';
import { type DeclaredCheck, type Kind, onlyChecks, type Project } from './project.ts';

const TARGETS: Record<Kind, string[]> = {
  test: ['test', 'tests', 'check'],
  types: ['typecheck', 'type-check'],
  lint: ['lint', 'vet'],
};
const RULE = /^([^\s:=#][^:=#\n]*)::?(?![:=])([^;#\n]*)(;.*)?((?:\n(?:\t.*|#.*|(?=\n)))*)/gm;
const SHELL_WORDS = /^(?:cd|echo|exit|export|set|if|for|while|command|source|\.)$/;

/** A target for each of `kinds`, if its recipes only check and the programs that they start are installed. */
export async function findMakeTargets(project: Project, kinds: Kind[]): Promise<DeclaredCheck[]> {
  const file = ['GNUmakefile', 'makefile', 'Makefile'].find(project.has);
  const makefile = expandVariables((file ? await project.read(file) : '').replace(/\r/g, '').replace(/\\\n/g, ' '));
  const chosen = kinds.flatMap((kind) => {
    const name = TARGETS[kind].find((target) => isCheck(recipesOf(makefile, target)));
    return name ? [{ name, kind, recipes: recipesOf(makefile, name) }] : [];
  });
  return chosen
    .filter(({ recipes }) => !chosen.some((other) => isWithin(recipes, other.recipes)))
    .map(({ name, kind }) => ({ command: `make ${name}`, kinds: [kind] }));
}

/** Only plain assignments, and one level of them: enough to see which program a recipe starts. */
function expandVariables(makefile: string): string {
  const assignments = [...makefile.matchAll(/^(\w+) *[:?]?= *(.*)$/gm)];
  const values = new Map(assignments.map(([, name, value]) => [name, value])).set('MAKE', 'make');
  return makefile.replace(/\$[({](\w+)[)}]/g, (reference, name) => values.get(name) ?? reference);
}

/** The lines that making `target` runs, with those of the targets that it needs or makes. */
function recipesOf(makefile: string, target: string, seen = new Set<string>()): string[] {
  if (seen.has(target)) return [];
  seen.add(target);
  return [...makefile.matchAll(RULE)].flatMap(([, targets = '', needs = '', inline = '', body = '']) => {
    if (!targets.split(/\s+/).includes(target)) return [];
    const lines = `${inline}${body}`.split('\n').map((line) => line.replace(/^[;\s@+-]+/, ''));
    const recipes = lines.filter((line) => /^[^#]/.test(line));
    const others = [needs, ...recipes.filter((line) => line.startsWith('make '))].join(' ').match(/\S+/g) ?? [];
    return [...others.flatMap((other) => recipesOf(makefile, other, seen)), ...recipes];
  });
}

function isCheck(recipes: string[]): boolean {
  const programs = recipes.flatMap((line) => /^(?:\w+=\S* +)*([\w.+-]+)(?:\s|$)/.exec(line)?.[1] ?? []);
  return (
    recipes.some((line) => !/^(?:echo|exit|true)\b[^&|;]*$/.test(line)) &&
    recipes.every(onlyChecks) &&
    programs.every((program) => SHELL_WORDS.test(program) || findProgram(program) !== null)
  );
}

function isWithin(recipes: string[], others: string[]): boolean {
  return others.length > recipes.length && recipes.every((line) => others.includes(line));
}
