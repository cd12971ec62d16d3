import { lstat, readFile, realpath } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { digestOf } from '../digest.ts';
import type { Problem } from '../schema/problems.ts';
import type { Artifact, WorkerResult } from '../schema/types.ts';

/** Checks each declared artifact against the file in `folder`. */
export async function artifactProblems({ artifacts }: WorkerResult, folder: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [index, artifact] of artifacts.entries()) {
    const repeats = artifacts
      .slice(0, index)
      .some(({ path }) => resolve(folder, path) === resolve(folder, artifact.path));
    const fault = repeats ? 'must not repeat an earlier artifact' : await findFault(artifact, folder);
    if (fault) problems.push({ path: `$.artifacts[${index}]`, message: fault });
  }
  return problems;
}

async function findFault({ path, bytes, sha256 }: Artifact, folder: string): Promise<string | null> {
  const file = resolve(folder, path);
  const inside = relative(folder, file);
  if (inside.split(sep)[0] === '..') return `must be inside ${folder}`;
  const stats = await lstat(file).catch(() => null);
  if (!stats) return 'must exist';
  if (!stats.isFile() || (await realpath(file)) !== resolve(await realpath(folder), inside)) {
    return 'must be a regular file, reached through no symbolic link';
  }
  if (stats.size !== bytes) return `has ${stats.size} bytes, not ${bytes}`;
  const digest = digestOf(await readFile(file));
  return digest === sha256 ? null : `has the SHA-256 digest ${digest}, not the declared one`;
}
