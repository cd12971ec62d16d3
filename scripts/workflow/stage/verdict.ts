import type { Verdict } from '../../schema/types.ts';
import type { Snapshot } from '../facts.ts';
import { type Flow, perform } from '../flow.ts';
import type { Steps } from '../steps.ts';
import type { StageRun } from './state.ts';

type Binding = Pick<Verdict, 'sha' | 'main_sha' | 'candidate_sha' | 'profile'>;

export type Unbound = Omit<Verdict, keyof Binding | 'passed'>;

export function saveVerdict(
  run: StageRun,
  snapshot: Snapshot,
  { stage, reason, ...rest }: Unbound,
  review: Steps['verdict']['input']['review'] = null,
): Flow<null> {
  const verdict = { stage, passed: reason === null, reason, ...bindingOf(run, snapshot), ...rest };
  return perform('verdict', { number: run.stage.number, verdict, review });
}

/** What ties a verdict to the snapshot that it is about. */
export function bindingOf({ start }: StageRun, { commit, tree }: Snapshot): Binding {
  return {
    sha: commit,
    main_sha: start.base.commit,
    candidate_sha: tree,
    profile: start.contract.profile ?? 'default',
  };
}
