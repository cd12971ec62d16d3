import { setTimeout as sleep } from 'node:timers/promises';
import { fingerprintRecords } from '../store/fingerprints.ts';
import type { Step, StepKind, Steps } from '../workflow/steps.ts';
import { diffHunks } from '../workspace/diff.ts';
import type { Context, Performers } from './context.ts';
import { findHarm } from './owners/harm.ts';
import { asWorker } from './owners/keep.ts';
import { acceptReply } from './steps/accept.ts';
import { archiveRun } from './steps/archive.ts';
import { archiveReworks, saveAttempt, saveVerdict } from './steps/attempts.ts';
import { inspectAgents } from './steps/inspect.ts';
import { launchCall } from './steps/launch.ts';
import { prepareCall, warmCheckouts, warmGate } from './steps/prepare.ts';
import { SCRATCH_PERFORMERS } from './steps/scratch.ts';
import { freezeWorktree, reclaimProbes } from './steps/worktree.ts';

const PERFORMERS: Performers = {
  inspect: (_, context) => inspectAgents(context),
  snapshot: freezeWorktree,
  warmCheckouts,
  warmGate,
  fingerprint: async (_, { root, start }) => fingerprintRecords(root, start.contract.path, start.records),
  hunks: ({ from, to }, { repository }) => diffHunks(repository, from, to),
  ...SCRATCH_PERFORMERS,
  harm: findHarm,
  reclaim: reclaimProbes,
  prepare: prepareCall,
  launch: (call, context) =>
    call.label ? asWorker(call, context, () => launchCall(call, context)) : launchCall(call, context),
  accept: acceptReply,
  async pause({ retryAt = '' }, { signal }) {
    await sleep(Math.max(0, Date.parse(retryAt) - Date.now()), null, { signal });
    return { answer: 'resume' };
  },
  verdict: saveVerdict,
  attempt: saveAttempt,
  archive: (archive, context) =>
    'record' in archive ? archiveRun(archive, context) : archiveReworks(archive, context),
};

export function performStep<Kind extends StepKind>(
  step: Step<Kind>,
  context: Context,
): Promise<Steps[Kind]['outcome']> {
  return PERFORMERS[step.kind](step.input, context);
}
