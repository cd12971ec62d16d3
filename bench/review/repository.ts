import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { confirmSpec } from '../../scripts/spec/confirm.ts';
import type { Case, Edit, Twin } from './cases.ts';

/** npm resolves development dependencies even when told to omit them, which takes minutes and may need GitHub. */
const FETCH = `tar xzf "$(npm pack --silent "$1")" --strip-components=1 && rm ./*.tgz
  git init -qb main && echo node_modules >> .git/info/exclude
  git add -A && git -c user.name=Study -c user.email=study@localhost commit -qm Base
  npm pkg delete devDependencies
  npm install --silent --ignore-scripts --no-package-lock
  git checkout -q package.json`;

/** The package as a repository, with the confirmed specification and the twin's change uncommitted. */
export async function createRepository(subject: Case, twin: Twin, root: string, cache: string): Promise<void> {
  cpSync(await fetchPackage(subject.package, cache), root, { recursive: true, verbatimSymlinks: true });
  applyEdits(root, subject.change);
  if (twin === 'faulty') applyEdits(root, subject.plant);
  writeFileSync(join(root, 'IA.md'), subject.spec);
  await confirmSpec(root, 'IA.md');
}

async function fetchPackage(name: string, cache: string): Promise<string> {
  const folder = join(cache, name);
  if (existsSync(folder)) return folder;
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  await execa('sh', ['-ec', FETCH, 'fetch', name], { cwd: partial });
  renameSync(partial, folder);
  return folder;
}

function applyEdits(root: string, edits: Edit[]): void {
  for (const { file, line, remove, insert } of edits.toSorted((a, b) => b.line - a.line)) {
    const path = join(root, file);
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split(/(?<=\n)/) : [];
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, lines.toSpliced(line - 1, remove, insert).join(''));
  }
}
