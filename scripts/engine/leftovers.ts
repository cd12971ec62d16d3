import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { fingerprint } from '../store/fingerprints.ts';
import type { RunStart } from '../workflow/events.ts';
import { queryGit, splitRecords } from '../workspace/git.ts';
import type { Repository } from '../workspace/repository.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';

/** The snapshot that a command starts from. What earlier checks left is no change, while it is untouched and untracked. */
export async function takeFirstSnapshot(
  repository: Repository,
): Promise<Required<Pick<RunStart, 'snapshot' | 'leftovers'>>> {
  const { root, stateDir } = repository;
  const known: Record<string, string> = existsSync(fileIn(stateDir))
    ? JSON.parse(readFileSync(fileIn(stateDir), 'utf8'))
    : {};
  const untouched = Object.keys(known).filter(
    (path) => existsSync(join(root, path)) && fingerprint(join(root, path)) === known[path],
  );
  const tracked = new Set(untouched.length > 0 ? splitRecords(await queryGit(root, ['ls-files', '-z'])) : []);
  const leftovers = untouched.filter((path) => !tracked.has(path));
  return { snapshot: await takeSnapshot(repository, leftovers), leftovers };
}

export async function rememberLeftovers(
  { root, stateDir }: Pick<Repository, 'root' | 'stateDir'>,
  paths: Set<string>,
): Promise<void> {
  if (paths.size === 0 && !existsSync(fileIn(stateDir))) return;
  await writeFileAtomic(
    fileIn(stateDir),
    JSON.stringify(Object.fromEntries([...paths].map((path) => [path, fingerprint(join(root, path))]))),
  );
}

function fileIn(stateDir: string): string {
  return join(stateDir, 'leftovers.json');
}
