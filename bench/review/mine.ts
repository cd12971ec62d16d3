import { isInert, isTestCase } from '../../scripts/evidence/paths.ts';
import { queryGit } from '../../scripts/workspace/git.ts';

/** A commit that may go into a study. One with a `repair` still needs a command that confirms its fault. */
export interface Candidate {
  commit: string;
  lines: number;
  repair?: string;
}

interface Commit {
  id: string;
  time: number;
  message: string;
  files: { path: string; lines: number }[];
}

const YEAR_S = 365 * 24 * 3600;
const REPAIR_WORDS = /\b(fix|regress|revert|broke)/i;
const MAX_REPAIR_LINES = 60;
const [MIN_LINES, MAX_LINES] = [20, 3000];
const TEST_FOLDER = /(^|\/)(_?tests?|testdata|spec)\//;

/** Applies the rule of docs/review-quality.md to a repository's history. Each list starts with the newest. */
export async function mine(root: string): Promise<{ repaired: Candidate[]; unrepaired: Candidate[] }> {
  const commits = await readHistory(root);
  const reviewable = new Map(commits.filter(isReviewable).map((commit) => [commit.id, commit]));
  const repaired: Candidate[] = [];
  const touched = new Set<string>();
  for (const repair of commits.filter(({ message }) => REPAIR_WORDS.test(message))) {
    const owners = await ownersOfRemovedLines(root, repair);
    for (const owner of owners) touched.add(owner);
    const culprit = reviewable.get(majorityOf(owners) ?? '');
    if (!culprit || repair.time - culprit.time > YEAR_S) continue;
    if (hasTests(repair) && countLines(repair.files.filter(isSource)) <= MAX_REPAIR_LINES)
      repaired.push({ ...candidate(culprit), repair: repair.id });
  }
  const isNamed = ({ id }: Commit): boolean => commits.some(({ message }) => message.includes(id.slice(0, 7)));
  const unrepaired = [...reviewable.values()].filter(
    (commit) =>
      (commits[0]?.time ?? 0) - commit.time > YEAR_S && hasTests(commit) && !touched.has(commit.id) && !isNamed(commit),
  );
  return { repaired, unrepaired: unrepaired.map(candidate) };
}

async function readHistory(root: string): Promise<Commit[]> {
  const format = '--format=%x01%H%x02%ct%x02%B%x02';
  const log = await queryGit(root, ['log', '--no-merges', '--min-parents=1', '--no-renames', '--numstat', format]);
  return log
    .split('\x01')
    .slice(1)
    .map((entry) => {
      const [id = '', time, message = '', counts = ''] = entry.split('\x02');
      const files = [...counts.matchAll(/^(\d+)\t(\d+)\t(.*)$/gm)].map(([, added, removed, path = '']) => ({
        path,
        lines: Number(added) + Number(removed),
      }));
      return { id, time: Number(time), message, files };
    });
}

/** For each source line that a commit removes or rewrites, the commit that wrote it. */
async function ownersOfRemovedLines(root: string, { id, files }: Commit): Promise<string[]> {
  const owners: string[] = [];
  for (const { path } of files.filter(isSource)) {
    const diff = await queryGit(root, ['diff', '-w', '-U0', `${id}^`, id, '--', path]);
    const ranges = [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)]
      .filter(([, , count]) => count !== '0')
      .map(([, start, count = '1']) => `-L${start},+${count}`);
    if (ranges.length === 0) continue;
    const blame = await queryGit(root, ['blame', '-w', '-l', '-s', '--root', ...ranges, `${id}^`, '--', path]);
    owners.push(...(blame.match(/^\w+/gm) ?? []));
  }
  return owners;
}

function majorityOf(ids: string[]): string | undefined {
  return [...new Set(ids)].find((id) => 2 * ids.filter((other) => other === id).length > ids.length);
}

function isReviewable({ files }: Commit): boolean {
  return countLines(files.filter(isSource)) >= MIN_LINES && countLines(files) <= MAX_LINES;
}

function isSource({ path }: { path: string }): boolean {
  return /\.(py|go|[cm]?[jt]s)$/.test(path) && !isInert(path) && !isTest(path);
}

function isTest(path: string): boolean {
  return isTestCase(path) || TEST_FOLDER.test(path);
}

function hasTests({ files }: Commit): boolean {
  return files.some(({ path }) => isTest(path));
}

function countLines(files: Commit['files']): number {
  return files.reduce((sum, { lines }) => sum + lines, 0);
}

function candidate({ id, files }: Commit): Candidate {
  return { commit: id, lines: countLines(files) };
}
