import type { Step, StepKind, Steps } from './steps.ts';

/** A decider, written as straight-line code. It does no I/O: it names a step and is handed that step's outcome. */
export type Flow<Result> = Generator<Request, Result, unknown>;

type Request = { step: Omit<Step, 'key'> } | { branches: (Flow<unknown> | null)[] };

type ResultOf<Branch> = Branch extends Flow<infer Result> ? Result : null;

type ResultsOf<Branches> = { [Index in keyof Branches]: ResultOf<Branches[Index]> };

export type Replayed<Result> = { done: true; result: Result } | { done: false; steps: Step[] };

export function* perform<Kind extends StepKind>(kind: Kind, input: Steps[Kind]['input']): Flow<Steps[Kind]['outcome']> {
  return (yield { step: { kind, input } }) as Steps[Kind]['outcome'];
}

/**
 * Runs flows at the same time, and gives their results in order. A null is no flow, and gives null. A branch changes
 * nothing outside itself and returns what it learnt, or a replay would depend on which branch was quicker.
 */
export function* together<const Branches extends (Flow<unknown> | null)[]>(
  ...branches: Branches
): Flow<ResultsOf<Branches>> {
  return (yield { branches }) as ResultsOf<Branches>;
}

/** Feeds a flow the outcomes on record, until it ends or needs one that is missing. A step's key is its position. */
export function replay<Result>(flow: Flow<Result>, outcomes: Map<string, unknown>, prefix = ''): Replayed<Result> {
  let answer: unknown;
  for (let position = 1; ; position++) {
    const { done, value } = flow.next(answer);
    if (done) return { done, result: value };
    const reached =
      'step' in value
        ? replayStep({ ...value.step, key: `${prefix}${position}-${value.step.kind}` } as Step, outcomes)
        : replayBranches(value.branches, outcomes, `${prefix}${position}`);
    if (!reached.done) return reached;
    answer = reached.result;
  }
}

function replayStep(step: Step, outcomes: Map<string, unknown>): Replayed<unknown> {
  return outcomes.has(step.key) ? { done: true, result: outcomes.get(step.key) } : { done: false, steps: [step] };
}

function replayBranches(
  flows: (Flow<unknown> | null)[],
  outcomes: Map<string, unknown>,
  prefix: string,
): Replayed<unknown> {
  const branches = flows.map(
    (flow, index): Replayed<unknown> =>
      flow ? replay(flow, outcomes, `${prefix}.${index + 1}.`) : { done: true, result: null },
  );
  if (branches.every((branch) => branch.done)) return { done: true, result: branches.map(({ result }) => result) };
  return { done: false, steps: branches.flatMap((branch) => (branch.done ? [] : branch.steps)) };
}
