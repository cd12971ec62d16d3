import { setTimeout as sleep } from 'node:timers/promises';
import { runInSeries } from '../evidence/check-runs.ts';
import { guardChange } from '../evidence/guard.ts';
import { replayProbes } from '../evidence/probes.ts';
import { rerunCommands } from '../evidence/rerun.ts';
import { explainRed } from '../evidence/setup-problem.ts';
import { fingerprintRecords } from '../store/fingerprints.ts';
import type { Step, StepKind, Steps } from '../workflow/steps.ts';
import { listWrites } from '../workspace/checkout-files.ts';
import { diffHunks } from '../workspace/diff.ts';
import { type Context, findProbes, type Performers, scratchOf } from './context.ts';
import { findHarm } from './owners/harm.ts';
import { asWorker } from './owners/keep.ts';
import { assignScope } from './owners/user-edits.ts';
import { acceptReply } from './steps/accept.ts';
import { archiveRun } from './steps/archive.ts';
import { archiveReworks, saveAttempt, saveVerdict } from './steps/attempts.ts';
import { inspectAgents } from './steps/inspect.ts';
import { launchCall } from './steps/launch.ts';
import { prepareCall, warmCheckouts, warmGate } from './steps/prepare.ts';
import { freezeWorktree, reclaimProbes } from './steps/worktree.ts';

const PERFORMERS: Performers = {
  inspect: (_, context) => inspectAgents(context),
  snapshot: freezeWorktree,
  warmCheckouts,
  warmGate,
  fingerprint: async (_, { root, start }) => fingerprintRecords(root, start.contract.path, start.records),
  hunks: ({ from, to }, { repository }) => diffHunks(repository, from, to),
  check: async ({ target, command, isFirst }, context) =>
    (await runInSeries(scratchOf(context, target), command, isFirst)).ran,
  writes: (target, context) => listWrites(context.repository, scratchOf(context, target).cwd, target.candidate),
  explain: ({ target, ran, created }, context) => explainRed(scratchOf(context, target), ran, created),
  guard: async ({ target, green }, context) =>
    assignScope(await guardChange(scratchOf(context, target), green), target, context),
  harm: findHarm,
  rerun({ target, tree, commands }, context) {
    const located = commands.map(({ command, files }) => ({ command, files: files && findProbes(context, files) }));
    return rerunCommands(scratchOf(context, target), tree, located);
  },
  probe: ({ target, probes, files }, context) =>
    replayProbes(scratchOf(context, target), probes, files && findProbes(context, files)),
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
