import type { GateAssignment, Results, ReviewerAssignment } from './assignment.ts';
import { accept, callAgent, describeTransport } from './call.ts';
import { type Flow, perform } from './flow.ts';
import { askToRelax } from './preflight.ts';
import type { Run } from './run.ts';

export const TRIES = 2;

export class Unusable {
  readonly why: string;
  constructor(why: string) {
    this.why = why;
  }
}

export interface Judgement<Given extends ReviewerAssignment | GateAssignment, Verdict> {
  /** Called for each try, since a leak may change the run's independence. */
  assign(): Given;
  weigh(result: Results[Given['role']]): Flow<Verdict | Unusable>;
}

/** The retry policy of reviewer and gate: an unusable answer gets one more try in a new context, and then a pause. */
export function* judge<Given extends ReviewerAssignment | GateAssignment, Verdict>(
  run: Run,
  { assign, weigh }: Judgement<Given, Verdict>,
): Flow<Verdict> {
  let leaks = 0;
  for (let tries = 1; ; tries++) {
    const assignment = assign();
    const { role } = assignment;
    const { call, launched } = yield* callAgent(run, assignment);
    if (launched.status === 'leaked' && !run.relaxation) {
      tries--;
      if (++leaks === TRIES) yield* askToRelax(run, `The host twice gave the ${role} more than its brief`);
      continue;
    }

    const replied = launched.status === 'completed' || launched.status === 'leaked';
    const accepted = replied
      ? yield* accept(assignment, call)
      : { valid: false as const, error: `Its call ended as ${describeTransport(launched)}` };
    const verdict = accepted.valid ? yield* weigh(accepted.result) : new Unusable(accepted.error);
    if (!(verdict instanceof Unusable)) return verdict;

    run.notes.add(`A ${role}'s answer was unusable and did not count. ${verdict.why}`);
    if (tries % TRIES !== 0) continue;
    const ofReview = launched.status === 'timeout' ? 'review_timeout' : 'review_output';
    const message = `Two ${role}s in a row gave no usable answer. ${verdict.why}`;
    yield* perform('pause', { reason: role === 'gate' ? 'gate_blocked' : ofReview, message });
  }
}
