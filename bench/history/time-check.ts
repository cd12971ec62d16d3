// Times `veriloop check` against one plain run of the checks, on each repository's last commit that changes both code and
// a test: first with nothing kept from an earlier call, then after an edit to the source.
import { appendFileSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { isCode, isTestCase } from '../../scripts/evidence/paths.ts';
import { cloneWithDependencies, isSource, listSourceCommits } from './clone.ts';
import { checkCommit, runPlainly } from './replay.ts';

const repositories = process.argv.slice(2);
if (repositories.length === 0) {
  console.error('Usage: tsx bench/history/time-check.ts <local repository>... It runs their code.');
  process.exit(2);
}

console.log('| Project | Commit | One plain run | `check` | After an edit to the source |\n|---|---|---|---|---|');
for (const repository of repositories.map((path) => resolve(path))) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'veriloop-history-')));
  try {
    console.log(`| ${basename(repository)} | ${await timeCheck(repository, folder)} |`);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

async function timeCheck(repository: string, folder: string): Promise<string> {
  const clone = await cloneWithDependencies(repository, folder);
  const isSourceCode = (path: string): boolean => isCode(path) && isSource(path);
  const [commit] = await listSourceCommits(clone, 1, (paths) => paths.some(isSourceCode) && paths.some(isTestCase));
  if (!commit) return 'No commit changes both code and a test.';
  // The first run fills the compilers' caches, which would flatter each ratio.
  await runPlainly(clone, commit);
  const plain = await runPlainly(clone, commit);
  if (plain.checks === 0 || plain.red.length > 0) return `No green checks to compare with. ${plain.red.join(', ')}`;
  const first = await checkCommit(clone, commit);
  const edited = commit.paths.find((path) => isSourceCode(path) && existsSync(join(clone.root, path))) ?? '';
  appendFileSync(join(clone.root, edited), `\n${edited.endsWith('.py') ? '\n#' : '//'} An edit.\n`);
  const ratios = [first, await checkCommit(clone, commit)].map(
    ({ ms, outcome }) => `${(ms / plain.ms).toFixed(1)}×${outcome === 'passed' ? '' : `, ${outcome}`}`,
  );
  return [commit.id.slice(0, 7), `${(plain.ms / 1000).toFixed(1)} s`, ...ratios].join(' | ');
}
