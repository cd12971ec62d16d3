import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckResult } from '../report/views/check.ts';
import { journalInMemory } from '../store/journal.ts';
import { recordsOf } from '../store/programs.ts';
import { decideCheck } from '../workflow/check.ts';
import type { RunStart } from '../workflow/events.ts';
import type { Pause } from '../workflow/steps.ts';
import { resolveBase } from '../workspace/base.ts';
import { adoptProcesses } from '../workspace/process.ts';
import { removeFolder } from '../workspace/remove.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { asController } from './controller.ts';
import { drive } from './drive.ts';
import { rememberLeftovers, takeFirstSnapshot } from './leftovers.ts';
import { pendingPause } from './pending.ts';
import type { Session } from './session.ts';
import { measureChange } from './starting-point.ts';
import { readTrusted } from './trusted.ts';

const INTERRUPTED: Pause = { reason: 'interrupted', message: 'The checks were interrupted.' };

export interface CheckRequest {
  spec: string;
  base: string | undefined;
  trustBranch: boolean;
}

/** Drives `check` with a lock of its own and a journal in memory, so that a hook can call it beside a run. */
export async function checkChange(session: Session, request: CheckRequest): Promise<CheckResult | Pause> {
  const repository = await openRepository(session.root, session.stateDir);
  const { start, notes } = await readStart(repository, request);
  const stateDir = join(session.stateDir, 'check');
  const journal = journalInMemory(join(stateDir, 'work'));
  const clear = (): Promise<void> => removeFolder(journal.folder);
  return asController({ ...session, stateDir }, async (signal) => {
    await adoptProcesses(stateDir);
    await clear();
    await mkdir(journal.folder);
    journal.append({ type: 'started', start });
    try {
      const driving = { session: { ...session, journal }, repository, signal, wait: false };
      const { run, steps, result } = await drive(decideCheck, driving);
      if (!result) return pendingPause(steps)?.input ?? INTERRUPTED;
      await rememberLeftovers(repository, run.leftovers);
      return { ...result, notes: [...notes, ...result.notes] };
    } finally {
      await clear();
    }
  });
}

async function readStart(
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
