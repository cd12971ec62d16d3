import { digestOfJson } from '../../digest.ts';
import { redact } from '../../evidence/redact.ts';
import { CONFIG_FILE, RECORDS } from '../../record-paths.ts';
import type { Base } from '../../schema/types.ts';
import { contractDigest } from '../../spec/digest.ts';
import { recordsOf } from '../../store/programs.ts';
import { taskOfBranch, taskOfSpec } from '../../store/tasks.ts';
import { UsageError } from '../../usage-error.ts';
import type { HostAbilities, RunStart } from '../../workflow/events.ts';
import type { StageStart } from '../../workflow/stage/state.ts';
import { resolveBase } from '../../workspace/base.ts';
import type { Repository } from '../../workspace/repository.ts';
import { takeFirstSnapshot } from '../leftovers.ts';
import { branchContract, currentBranch } from './branch-contract.ts';
import { reviewPolicy } from './review-policy.ts';
import { readPast } from './stage-past.ts';
import { measureChange } from './starting-point.ts';
import { readTrusted } from './trusted.ts';

export interface StageRequest extends Pick<StageStart, 'mode' | 'brief' | 'commands'> {
  /** Relative to the repository root. */
  spec: string | undefined;
  base: string | undefined;
  trustBranch: boolean;
  again: boolean;
  host: HostAbilities | null;
}

export type StageRunStart = RunStart & { stage: StageStart };

/** Reads and freezes all that `review` needs, and writes nothing. */
export async function startOfReview(repository: Repository, request: StageRequest): Promise<StageRunStart> {
  const start = await startOfStage(repository, await resolveBase(repository, request.base), request);
  const { base, snapshot, contract, review } = start;
  if (base.tree === snapshot.tree && !contract.allowNoop) {
    throw new UsageError(
      `Nothing differs from ${base.ref}, and an empty change is not a pass. Name an earlier commit with --base.`,
    );
  }
  const unjudged = contract.criteria.find(({ assertion }) => assertion !== null);
  if (unjudged && !review.stages?.includes('review')) {
    throw new UsageError(
      `${contract.path}:${unjudged.line}: only a review can judge ${unjudged.id}. Add "review" to the profile's stages in ${CONFIG_FILE}.`,
    );
  }
  return start;
}

export async function startOfStage(repository: Repository, from: Base, request: StageRequest): Promise<StageRunStart> {
  const { mode, commands, host, trustBranch, again } = request;
  const brief = request.brief && redact(request.brief);
  const records = request.spec ? recordsOf(repository.root, request.spec) : RECORDS;
  const [trusted, { snapshot, leftovers }, branch] = await Promise.all([
    readTrusted(repository, from, { spec: request.spec, trustBranch, records }),
    takeFirstSnapshot(repository),
    currentBranch(repository.root),
  ]);
  const { config, baseConfig, ledger, notes, contract: specified } = trusted;
  const contract = specified ?? (await branchContract(repository, { branch, base: from, brief }));
  const review = await reviewPolicy(trusted, contract);
  const { base } = await measureChange(repository, from, snapshot, contract);

  const terms = {
    task: specified ? taskOfSpec(specified.path) : taskOfBranch(branch),
    spec: specified?.path ?? null,
    spec_digest: specified && contractDigest(specified),
    terms_digest: digestOfJson([base.tree, specified, brief, review, config]),
  };
  const past = await readPast(repository, { ...terms, base, snapshot, ledger, review, again });
  return {
    ...{ workflow: 'stage', contract, config, host, records, ledger, base, snapshot, leftovers, review },
    ...{ develop: false, prd: false, inherited: [], hint: null },
    stage: { ...terms, mode, commands, brief: specified && brief, baseConfig, notes, past, order: null },
  };
}
