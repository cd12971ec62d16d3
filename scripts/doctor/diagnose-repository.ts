import { accessSync, constants } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../usage-error.ts';
import { resolveBase } from '../workspace/base.ts';
import { unreproducible } from '../workspace/limits.ts';
import { openRepository } from '../workspace/repository.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { type Diagnosis, diagnoseBy } from './diagnosis.ts';

/** Finds the base as a run does, in a folder of its own, since a run may be in progress. */
export async function diagnoseRepository(root: string): Promise<Diagnosis[]> {
  const name = 'repository';
  let limits: string[] = [];
  const diagnosis = await diagnoseBy(name, async () => {
    requireWritable(root);
    const scratch = await mkdtemp(join(tmpdir(), 'veriloop-doctor-'));
    try {
      const repository = await openRepository(root, scratch);
      const base = await resolveBase(repository, undefined);
      limits = await unreproducible(repository, (await takeSnapshot(repository)).tree);
      return `${root}, compared with ${base.ref}`;
    } finally {
      await rm(scratch, { recursive: true });
    }
  });
  return [diagnosis, ...limits.map((detail): Diagnosis => ({ name, status: 'warn', detail }))];
}

function requireWritable(root: string): void {
  try {
    accessSync(root, constants.W_OK);
  } catch {
    throw new UsageError(`${root} cannot be written. In a sandbox, start the agent in that folder, not below it.`);
  }
}
