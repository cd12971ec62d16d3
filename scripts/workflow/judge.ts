import type { RunResult } from '../schema/types.ts';
import { type GateAssignment, type Results, type ReviewerAssignment, reportsFault } from './assignment.ts';
import { accept, type Called, type CallHooks, callAgent, describeTransport, pauseCall } from './call.ts';
import { type Flow, perform } from './flow.ts';
import type { Pause } from './steps.ts';

export const TRIES = 2;

type JudgeAssignment = ReviewerAssignment | GateAssignment;
type Relaxation = RunResult['relaxation'];

/** An answer that does not count, and why. */
export class Unusable {
  readonly why: string;
  constructor(why: string) {
    this.why = why;
  }
}

export interface Question<Given extends JudgeAssignment, Answer> {
  /** Each try adds the independence, since a leak may change it. */
  assignment: Omit<Given, 'independence'>;
  relaxation: Relaxation;
  assess(result: Results[Given['role']], independence: Given['independence']): Flow<Answer | Unusable>;
  beforePause?(pause: Pause, session: JudgeSession): Flow<unknown> | undefined;
}

/** What happened on the way to an answer, for the round to keep. */
export interface JudgeSession {
  calls: Called[];
  notes: string[];
  relaxation: Relaxation;
}

/** Asks a reviewer or a gate. An unusable answer gets one more try in a new context, and then a pause. */
export function* askJudge<Given extends JudgeAssignment, Answer>(
  question: Question<Given, Answer>,
): Flow<JudgeSession & { answer: Answer }> {
  const { role } = question.assignment;
  const session: JudgeSession = { calls: [], notes: [], relaxation: question.relaxation };
  const hooks: CallHooks = {
    afterLaunch: (called) => void session.calls.push(called),
    beforePause: (pause) => question.beforePause?.(pause, session),
  };
  let leaks = 0;
  for (let tries = 1; ; tries++) {
    const independence = independenceOf(session);
    const assignment = { ...question.assignment, independence } as Given;
    const called = yield* callAgent(assignment, null, hooks);
    if (called.launched.status === 'leaked' && !session.relaxation) {
      tries--;
      if (++leaks === TRIES)
        session.relaxation = yield* askToRelax(`The host twice gave the ${role} more than its brief`);
      continue;
    }

    const result = yield* readReply(assignment, called, session, hooks);
    const answer = result instanceof Unusable ? result : yield* question.assess(result, independence);
    if (!(answer instanceof Unusable)) return { ...session, answer };

    session.notes.push(`A ${role}'s answer was unusable and did not count. ${answer.why}`);
    if (tries % TRIES !== 0) continue;
    const ofReview = called.launched.status === 'timeout' ? 'review_timeout' : 'review_output';
    const message = `Two ${role}s in a row gave no usable answer. ${answer.why}`;
    yield* pauseCall({ reason: role === 'gate' ? 'gate_blocked' : ofReview, message }, hooks);
  }
}

/** Only `--relax` answers this pause; declining is an abort. */
export function* askToRelax(gap: string): Flow<Relaxation> {
  const message = `${gap}, so reviews would not be blind. Allow reduced independence for this run only?`;
  for (;;) {
    const answer = yield* perform('pause', { reason: 'blindness', message });
    if (answer.answer === 'relax') return relaxationFor(answer.reason);
  }
}

export function relaxationFor(reason: string): Relaxation {
  return { reason, authorization: 'The user passed --relax for this run.' };
}

export function independenceOf({ relaxation }: { relaxation: Relaxation }): 'strict' | 'reduced' {
  return relaxation ? 'reduced' : 'strict';
}

/** A reply that cannot be read may still hold a fault, so its words are kept and its author is asked to reformat it. */
function* readReply<Given extends JudgeAssignment>(
  assignment: Given,
  { call, launched }: Called,
  { notes, relaxation }: JudgeSession,
  hooks: CallHooks,
): Flow<Results[Given['role']] | Unusable> {
  const hasReplied = ({ status }: Called['launched']): boolean =>
    status === 'completed' || (status === 'leaked' && relaxation !== null);
  if (!hasReplied(launched)) return new Unusable(`Its call ended as ${describeTransport(launched)}`);
  const first = yield* accept(assignment, call);
  if (first.valid) return first.result;
  if (first.words === '') return new Unusable(first.error);

  notes.push(
    `A ${assignment.role}'s reply could not be read, so it was asked to reformat it. It had said: ${first.words}`,
  );
  // An agent CLI never saves a judge's session, so that no other judge can read it. The retry's brief quotes the reply.
  const session = (call.byHost && launched.session) || null;
  const retry = yield* callAgent(assignment, { folder: call.folder, session, error: first.error }, hooks);
  if (!hasReplied(retry.launched)) return new Unusable(first.error);
  const second = yield* accept(assignment, retry.call);
  if (!second.valid) return new Unusable(second.error);
  if (first.admitsTrouble && !reportsFault(JSON.stringify(second.result)))
    return new Unusable('Its first reply reported a fault, which the reformatted one left out.');
  return second.result;
}
