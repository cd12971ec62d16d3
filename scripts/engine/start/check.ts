import { recordsOf } from '../../store/programs.ts';
import type { RunStart } from '../../workflow/events.ts';
import { resolveBase } from '../../workspace/base.ts';
import type { Repository } from '../../workspace/repository.ts';
import { takeFirstSnapshot } from '../leftovers.ts';
import { measureChange } from './starting-point.ts';
import { readTrusted } from './trusted.ts';

export interface CheckRequest {
  spec: string;
  base: string | undefined;
  trustBranch: boolean;
}

/** Reads and freezes all that `check` needs. `notes` say what of the branch was set aside. */
export async function startOfCheck(
  repository: Repository,
  { spec, base: requested, trustBranch }: CheckRequest,
): Promise<{ start: RunStart; notes: string[] }> {
  const records = recordsOf(repository.root, spec);
  const [target, { snapshot, leftovers }] = await Promise.all([
    resolveBase(repository, requested),
    takeFirstSnapshot(repository),
  ]);
  const { config, ledger, contract, notes } = await readTrusted(repository, target, { spec, trustBranch, records });
  if (!contract) throw new Error(`${spec} was named, yet no contract was read.`);
  const { base } = await measureChange(repository, target, snapshot, contract);
  const review = { reviewer: null, fixLevel: 'major', prompt: null, human: false } as const;
  const unused = { host: null, develop: false, prd: false, inherited: [], hint: null };
  return { start: { contract, config, ledger, records, base, snapshot, leftovers, review, ...unused }, notes };
}
