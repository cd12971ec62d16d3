import { redact } from '../../evidence/redact.ts';
import { isFromModel } from '../../findings/life-cycle.ts';
import { excerptOf } from '../../report/finding-text.ts';
import type { AttemptRecord, Excerpt, Finding, Probe } from '../../schema/types.ts';
import { clip, firstFew } from '../../wording.ts';
import { diffText } from '../../workspace/diff.ts';
import { readFolder } from '../../workspace/folder.ts';
import { parseDiff, pathsOf } from '../../workspace/parse-diff.ts';
import type { Repository } from '../../workspace/repository.ts';
import { hasTree, readTreeFile } from '../../workspace/trees.ts';

const LINES_AROUND = 2;
const MAX_LINE_CHARACTERS = 240;
const MAX_FIX_LINES = 80;
const MAX_PROBE_FILES = 8;
const MAX_PROBE_FILE_CHARACTERS = 20_000;

type Code = Pick<Excerpt, 'first_line' | 'lines'>;

interface JudgedTree {
  tree: string;
  findings: Finding[];
  closed?: Finding[];
}

/** The code at each finding, and the edit that closed it. A record keeps these, since it outlives its snapshots. */
export async function readExcerpts(
  repository: Repository,
  rounds: JudgedTree[],
  previous?: Pick<AttemptRecord, 'findings' | 'excerpts'> | null,
): Promise<Excerpt[]> {
  // A model's finding keeps its line number while edits move the code, so it keeps the code of which it was said.
  const statementOf = ({ slug, line, trigger }: Finding): string => JSON.stringify([slug, line, trigger]);
  const stated = new Map<string, Code | undefined>(
    previous?.findings.map((finding) => [statementOf(finding), excerptOf(finding, previous.excerpts)]),
  );
  const excerpts = new Map<string, Excerpt>();
  for (const { tree, findings, closed = [] } of rounds) {
    for (const finding of [...findings, ...closed]) {
      const kept = isFromModel(finding) ? stated.get(statementOf(finding)) : undefined;
      const { first_line, lines } = kept ?? (await readCode(repository, finding, finding.seen_on ?? tree));
      stated.set(statementOf(finding), { first_line, lines });
      const fix = await readFix(repository, finding, tree);
      const excerpt = {
        slug: finding.slug,
        closed: Boolean(finding.closed_by),
        first_line,
        lines,
        ...(fix && { fix }),
      };
      excerpts.set(`${excerpt.slug} ${excerpt.closed}`, excerpt);
    }
  }
  return [...excerpts.values()].filter(({ lines, fix }) => lines.length > 0 || fix);
}

/** Gives each probe the text of its files: its own folder, what its command names, and what all probes share. */
export function withSources(probes: Probe[], folder: string): Probe[] {
  const files = Object.entries(readFolder(folder)).filter(([, bytes]) => !bytes.includes(0));
  return probes.map((probe, index) => {
    const named = [...probe.check.matchAll(/\.probes\/(\d+)\b/g)].map(([, number]) => number);
    const own = files.filter(([path]) => [String(index + 1), ...named].includes(path.split('/')[0]));
    const shared = files.filter(([path]) => !/^\d+\//.test(path));
    const sources = [...own, ...shared].slice(0, MAX_PROBE_FILES).map(([path, bytes]) => ({
      path: `.probes/${path}`,
      text: clip(redact(bytes.toString()), MAX_PROBE_FILE_CHARACTERS),
    }));
    return sources.length > 0 ? { ...probe, sources } : probe;
  });
}

async function readCode(repository: Repository, { file, line }: Finding, tree: string): Promise<Code> {
  const text = file && line ? await readTreeFile(repository, tree, file) : null;
  if (!text || !line) return { first_line: 1, lines: [] };
  const all = redactedLines(text.replace(/^\uFEFF/, ''));
  const first_line = Math.max(1, line - LINES_AROUND);
  return { first_line, lines: line > all.length ? [] : all.slice(first_line - 1, line + LINES_AROUND) };
}

/** The edits to the finding's own file or, where it has none or that is unchanged, all the edits. */
async function readFix(repository: Repository, { file, seen_on, closed_by }: Finding, tree: string): Promise<string> {
  if (!closed_by || closed_by.by === 'person' || !seen_on || !(await hasTree(repository, seen_on))) return '';
  const diff = await diffText(repository, seen_on, tree);
  const lines = redactedLines([...parseDiff(diff)].find((patch) => pathsOf(patch).file === file)?.text ?? diff);
  return firstFew(lines, MAX_FIX_LINES, ` … ${lines.length - MAX_FIX_LINES} more lines`).join('\n');
}

/** A secret may span lines, so the text is redacted before it is cut. */
function redactedLines(text: string): string[] {
  const lines = redact(text.replace(/\r?\n$/, '')).split(/\r?\n/);
  return lines.map((line) => clip(line, MAX_LINE_CHARACTERS));
}
