import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ledgerPath } from '../../record-paths.ts';
import { readContract } from '../../spec/read.ts';
import { formatDocument } from '../../store/documents.ts';
import { recordsOf } from '../../store/programs.ts';
import { readConfig, readLedger } from '../../store/records.ts';
import { writeRecord } from '../../store/write-record.ts';
import type { HostAbilities, RunStart } from '../../workflow/events.ts';
import { openRepository } from '../../workspace/repository.ts';
import { requireAgents } from '../obstacles.ts';
import { closingContract } from '../program/closing-contract.ts';
import type { Session } from '../session.ts';
import { openRun } from './open-run.ts';
import { reviewPolicy } from './review-policy.ts';
import { findStartingPoint, type StartingChoices } from './starting-point.ts';

export interface LoopRequest extends StartingChoices {
  /** Relative to the repository root. */
  spec: string;
  program?: string;
  prd: boolean;
  hint: string | null;
  host: HostAbilities | null;
}

/** Reads and freezes all that a run needs, and opens its journal. Any refusal comes before the first write. Needs the lock. */
export async function beginLoop(session: Session, request: LoopRequest): Promise<RunStart> {
  const { root } = session;
  const { program, prd, hint, host } = request;
  const records = recordsOf(root, request.spec);
  const written = readContract(root, request.spec);
  const contract = request.closes ? closingContract(written, request.closes) : written;
  const config = readConfig(root);
  const ledger = readLedger(root, records);
  const review = await reviewPolicy({ config, readPrompt: (path) => readFile(join(root, path), 'utf8') }, contract);
  const point = await findStartingPoint(await openRepository(root, session.stateDir), { contract, records }, request);
  const start = { contract, program, config, host, records, ledger, review, prd, hint, ...point };
  requireAgents({ config, host, start });

  if (!existsSync(join(root, ledgerPath(records))))
    await writeRecord(root, ledgerPath(records), formatDocument(ledger));
  await openRun(session, start);
  return start;
}
