import type { Step, StepKind, Steps } from './steps.ts';

/** A decider, written as straight-line code. It does no I/O: it names a step and is handed that step's outcome. */
export type Flow<Result> = Generator<Request, Result, unknown>;

type Request = { step: Omit<Step, 'key'> } | { branches: Flow<unknown>[] };

export type Replayed<Result> = { done: true; result: Result } | { done: false; steps: Step[] };

export function* perform<Kind extends StepKind>(kind: Kind, input: Steps[Kind]['input']): Flow<Steps[Kind]['outcome']> {
  return (yield { step: { kind, input } }) as Steps[Kind]['outcome'];
}

/** Runs two flows at the same time. Neither may read state that the other writes, or a replay would depend on timing. */
export function* together<First, Second>(first: Flow<First>, second: Flow<Second>): Flow<[First, Second]> {
  return (yield { branches: [first, second] }) as [First, Second];
}

export interface Observer {
  before(step: Step): Flow<void>;
  after(step: Step, outcome: unknown): void;
}

/** Runs a flow as it is, and shows an observer each of its steps. The observer may put steps of its own first. */
export function* observe<Result>(flow: Flow<Result>, observer: Observer): Flow<Result> {
  for (let next = flow.next(); ; ) {
    if (next.done) return next.value;
    const step = 'step' in next.value ? (next.value.step as Step) : null;
    if (step) yield* observer.before(step);
    const outcome = yield next.value;
    if (step) observer.after(step, outcome);
    next = flow.next(outcome);
  }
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

function replayBranches(flows: Flow<unknown>[], outcomes: Map<string, unknown>, prefix: string): Replayed<unknown> {
  const branches = flows.map((flow, index) => replay(flow, outcomes, `${prefix}.${index + 1}.`));
  if (branches.every((branch) => branch.done)) return { done: true, result: branches.map(({ result }) => result) };
  return { done: false, steps: branches.flatMap((branch) => (branch.done ? [] : branch.steps)) };
}
