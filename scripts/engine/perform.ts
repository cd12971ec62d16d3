import { setTimeout as sleep } from 'node:timers/promises';
import { fingerprintPaths, fingerprintRecords } from '../store/fingerprints.ts';
import type { Step, StepKind, Steps } from '../workflow/steps.ts';
import { diffHunks } from '../workspace/diff.ts';
import type { Context, Performers } from './context.ts';
import { acceptReply } from './steps/accept.ts';
import { archiveRun } from './steps/archive.ts';
import { EVIDENCE_PERFORMERS } from './steps/evidence.ts';
import { freezeWorktree } from './steps/freeze.ts';
import { inspectAgents } from './steps/inspect.ts';
import { launchCall } from './steps/launch.ts';
import { prepareCall } from './steps/prepare.ts';
import { archiveStage, STAGE_PERFORMERS } from './steps/stage-records.ts';
import { WARMING_PERFORMERS } from './steps/warm.ts';

const PERFORMERS: Performers = {
  inspect: (_, context) => inspectAgents(context),
  snapshot: freezeWorktree,
  ...WARMING_PERFORMERS,
  fingerprint: async (paths, { root, start }) =>
    paths ? fingerprintPaths(root, paths) : fingerprintRecords(root, start.contract.path, start.records),
  hunks: ({ from, to }, { repository }) => diffHunks(repository, from, to),
  ...EVIDENCE_PERFORMERS,
  prepare: prepareCall,
  launch: launchCall,
  accept: acceptReply,
  async pause({ retryAt = '' }, { signal }) {
    await sleep(Math.max(0, Date.parse(retryAt) - Date.now()), null, { signal });
    return { answer: 'resume' };
  },
  ...STAGE_PERFORMERS,
  archive: (closing, context) => ('record' in closing ? archiveRun(closing, context) : archiveStage(closing, context)),
};

export function performStep<Kind extends StepKind>(
  step: Step<Kind>,
  context: Context,
): Promise<Steps[Kind]['outcome']> {
  return PERFORMERS[step.kind](step.input, context);
}
