import type { Problem } from '../schema/problems.ts';
import type { PrdResult } from '../schema/types.ts';
import type { Repository } from '../workspace/repository.ts';
import { listFiles } from '../workspace/trees.ts';
import { lineCounter } from './places.ts';

const IN_BACKTICKS = /`([^`\n]{1,400}?):(\d+)(?:[-–](\d+))?`/g;
const BARE = /(?<![^\s([])([\p{L}\p{N}_.@/-]{1,400}):(\d+)(?:[-–](\d+))?(?![\w:/])/gu;
const FENCED = /^(```+|~~~+)[\s\S]*?^\1/gm;
const HOST = /^localhost$|^[\d.]+$|\.(com|org|net|io|dev|local|test|example)$/;

/** Checks every `path:line` of the chapters against the snapshot. */
export async function citationProblems(
  { chapters }: PrdResult,
  repository: Repository,
  tree: string,
): Promise<Problem[]> {
  const files = new Set(await listFiles(repository, tree));
  const countLines = lineCounter(repository, tree);
  const problems: Problem[] = [];
  for (const [chapter, markdown] of Object.entries(chapters)) {
    for (const [, cited = '', from, to = from] of citationsIn(markdown)) {
      const file = cited.replace(/^\.\//, '');
      const path = `$.chapters.${chapter}`;
      if (!files.has(file)) {
        if (looksLikeFile(file))
          problems.push({ path, message: `cites ${cited}:${from}, but the snapshot has no such file` });
        continue;
      }
      const lines = await countLines(file);
      if (Number(from) < 1 || Math.max(Number(from), Number(to)) > lines) {
        problems.push({ path, message: `cites ${cited}:${to}, but that file has ${lines} lines` });
      }
    }
  }
  return problems;
}

/** Fenced blocks hold examples, whose `path:line` may be anything. */
function citationsIn(markdown: string): RegExpExecArray[] {
  const prose = markdown.replace(FENCED, '');
  return [...prose.matchAll(IN_BACKTICKS), ...prose.replace(/`[^`\n]*`/g, '').matchAll(BARE)];
}

/** Tells a wrong citation from a time, a ratio or a host and port. */
function looksLikeFile(text: string): boolean {
  return /^[^\s:]+\.[A-Za-z]\w*$/.test(text) && !HOST.test(text);
}
