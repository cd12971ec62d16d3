import type { Step, StepKind, Steps } from './steps.ts';

/** The decider, written as straight-line code. It does no I/O: it names a step and is handed that step's outcome. */
export type Flow<Result> = Generator<Request, Result, unknown>;

/** A flow that runs beside the one that forked it. */
export interface Branch<Result> {
  played: Replayed<Result>;
}

export type Replayed<Result> = { done: true; result: Result } | { done: false; steps: Step[] };

type Request =
  { step: Omit<Step, 'key'> } | { fork: Flow<unknown> } | { join: Branch<unknown> } | { abandon: Branch<unknown> };

export function* perform<Kind extends StepKind>(kind: Kind, input: Steps[Kind]['input']): Flow<Steps[Kind]['outcome']> {
  return (yield { step: { kind, input } }) as Steps[Kind]['outcome'];
}

/**
 * Starts a flow beside this one. It changes nothing outside itself and returns what it learnt, for `join` to give:
 * otherwise a replay would depend on which of the two was quicker.
 */
export function* fork<Result>(flow: Flow<Result>): Flow<Branch<Result>> {
  return (yield { fork: flow }) as Branch<Result>;
}

export function* join<Result>(branch: Branch<Result>): Flow<Result> {
  return (yield { join: branch }) as Result;
}

/** Stops whatever these branches are still doing. */
export function* abandon(...branches: (Branch<unknown> | null)[]): Flow<void> {
  for (const branch of branches) if (branch) yield { abandon: branch };
}

/** Runs any number of flows at the same time, and gives their results in order. */
export function* together<Result>(flows: Flow<Result>[]): Flow<Result[]> {
  const branches: Branch<Result>[] = [];
  for (const flow of flows) branches.push(yield* fork(flow));
  const results: Result[] = [];
  for (const branch of branches) results.push(yield* join(branch));
  return results;
}

/** Feeds a flow the outcomes on record, until it ends or needs one that is missing. A step's key is its position. */
export function replay<Result>(flow: Flow<Result>, outcomes: Map<string, unknown>, prefix = ''): Replayed<Result> {
  const forked = new Set<Branch<unknown>>();
  const waitFor = (...own: Step[]): Replayed<Result> => ({
    done: false,
    steps: [...[...forked].flatMap(({ played }) => (played.done ? [] : played.steps)), ...own],
  });
  let answer: unknown;
  for (let position = 1; ; ) {
    const { done, value } = flow.next(answer);
    if (done) return { done, result: value };
    if ('step' in value) {
      const key = `${prefix}${position++}-${value.step.kind}`;
      if (!outcomes.has(key)) return waitFor({ ...value.step, key } as Step);
      answer = outcomes.get(key);
    } else if ('fork' in value) {
      answer = { played: replay(value.fork, outcomes, `${prefix}${position++}.`) };
      forked.add(answer as Branch<unknown>);
    } else if ('join' in value) {
      const { played } = value.join;
      if (!played.done) return waitFor();
      answer = played.result;
    } else forked.delete(value.abandon);
  }
}
