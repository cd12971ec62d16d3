import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckResult } from '../report/views/check.ts';
import { recordsOf } from '../store/programs.ts';
import { check } from '../workflow/check.ts';
import type { RunStart } from '../workflow/events.ts';
import { replay } from '../workflow/flow.ts';
import { newRun } from '../workflow/run.ts';
import type { Pause, Step } from '../workflow/steps.ts';
import { resolveBase } from '../workspace/base.ts';
import { adoptProcesses } from '../workspace/process.ts';
import { removeFolder } from '../workspace/remove.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { asController } from './controller.ts';
import { rememberLeftovers, takeFirstSnapshot } from './leftovers.ts';
import { performStep } from './perform.ts';
import type { Session } from './session.ts';
import { measureChange } from './starting-point.ts';
import { readTrusted } from './trusted.ts';

export interface CheckRequest {
  spec: string;
  base: string | undefined;
  trustBranch: boolean;
}

/** Plays the `check` flow with no journal, under a lock of its own, so that a hook can call it beside a run. */
export async function checkChange(session: Session, request: CheckRequest): Promise<CheckResult | Pause> {
  const repository = await openRepository(session.root, session.stateDir);
  const { start, notes } = await readStart(repository, request);
  const stateDir = join(session.stateDir, 'check');
  const folder = join(stateDir, 'work');
  const clear = (): Promise<void> => removeFolder(folder);

  return asController({ ...session, stateDir }, async (signal) => {
    await adoptProcesses(stateDir);
    await clear();
    await mkdir(folder);
    const context = {
      ...session,
      ...start,
      start,
      journal: { ...session.journal, folder },
      events: [],
      repository,
      signal,
      onActivity() {},
    };
    const outcomes = new Map<string, unknown>();
    try {
      while (!signal.aborted) {
        const run = newRun({ ...start, at: '' });
        const played = replay(check(run), outcomes);
        if (played.done) {
          await rememberLeftovers(repository, run.leftovers);
          return { ...played.result, notes: [...notes, ...played.result.notes] };
        }
        const step = played.steps[0] as Step;
        if (step.kind === 'pause') return step.input;
        outcomes.set(step.key, await performStep(step, context));
      }
      return { reason: 'interrupted', message: 'The checks were interrupted.' };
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
