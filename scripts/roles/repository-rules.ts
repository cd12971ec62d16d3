import { posix } from 'node:path';
import { redact } from '../evidence/redact.ts';
import { gitForPaths, splitRecords } from '../workspace/git.ts';
import type { Repository } from '../workspace/repository.ts';
import { readTreeFile } from '../workspace/trees.ts';
import { quotedSection } from './brief-text.ts';

const RULE_FILES = ['AGENTS.md', 'CLAUDE.md'];
const LINK_MODE = '120000';
const CODE = /^ *(`{3,}|~{3,})[\s\S]*?^ *\1|`[^`\n]*`/gm;
const IMPORT = /(?<!\S)@((?:\\ |\S)+?)[.,;:)]*(?!\S)/g;

/**
 * The rule files above the changed paths, with the files that they link to or import with `@`, each once. They are
 * read from the base, so a change cannot rewrite the rules that it is judged by, nor point them at a file outside.
 */
export async function ruleSections(
  repository: Repository,
  base: string,
  changed: string[],
): Promise<(string | null)[]> {
  const folders = changed.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)));
  const sections: (string | null)[] = [];
  const seen = new Set<string>();
  let wanted = ['', ...new Set(folders)].flatMap((folder) => RULE_FILES.map((name) => folder + name));
  while (wanted.length > 0) {
    for (const path of wanted) seen.add(path);
    const next: string[] = [];
    for (const { path, isLink } of await findFiles(repository, base, wanted)) {
      const text = (await readTreeFile(repository, base, path)) ?? '';
      if (text.includes('\0')) continue;
      if (!isLink) sections.push(quotedSection(`The repository's rules (${path}, as on the base)`, redact(text)));
      const targets = (isLink ? [text] : importsOf(text)).filter((target) => !posix.isAbsolute(target));
      next.push(...targets.map((target) => posix.join(posix.dirname(path), target)));
    }
    wanted = [...new Set(next)].filter((path) => !seen.has(path) && !/^\.\.(?:\/|$)/.test(path));
  }
  return sections;
}

async function findFiles(
  repository: Repository,
  tree: string,
  paths: string[],
): Promise<{ path: string; isLink: boolean }[]> {
  const wanted = new Set(paths);
  return splitRecords(await gitForPaths(repository, ['ls-tree', '-r', '-z', tree], paths.toSorted()))
    .map((entry) => ({ path: entry.slice(entry.indexOf('\t') + 1), isLink: entry.startsWith(LINK_MODE) }))
    .filter(({ path }) => wanted.has(path));
}

function importsOf(text: string): string[] {
  return [...text.trimStart().replace(CODE, '').matchAll(IMPORT)].map(([, path = '']) => path.replaceAll('\\ ', ' '));
}
