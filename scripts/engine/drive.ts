import { setTimeout as sleep } from 'node:timers/promises';
import { type Decision, decide } from '../workflow/decide.ts';
import { currentSettings, type Happening, hasBegun, startOf } from '../workflow/events.ts';
import type { Step } from '../workflow/steps.ts';
import type { Repository } from '../workspace/repository.ts';
import { isForController, labelOf } from './pending.ts';
import { performStep } from './perform.ts';
import type { Session } from './session.ts';

/** How soon an event that another process appended, such as a submission or an abort, is noticed. */
const POLL_MS = 100;

export interface Execution {
  signal: AbortSignal;
  /** Whether to sleep through a pause that only needs time. */
  wait: boolean;
  onActivity?(key: string, text: string): void;
}

interface RunningStep {
  cancel: AbortController;
  settled: Promise<void>;
}

interface Driving extends Execution {
  session: Session;
  repository: Repository;
}

/** Performs and journals the steps that `decide` names, until none is the controller's or it is interrupted. */
export async function drive(driving: Driving): Promise<Decision> {
  const { session, signal, wait } = driving;
  const running = new Map<string, RunningStep>();
  try {
    for (;;) {
      const events = session.journal.read();
      const decision = decide(events);
      const steps = signal.aborted ? [] : decision.steps.filter((step) => isForController(step, wait));
      await cancel(running, (key) => !steps.some((step) => step.key === key));
      if (steps.length === 0) return decision;
      for (const step of steps.filter(({ key }) => !running.has(key))) {
        const cancel = new AbortController();
        const settled = record(step, { ...driving, signal: cancel.signal });
        settled.catch(() => {});
        running.set(step.key, { cancel, settled });
      }
      await nextChange(session, running, signal, events.length);
    }
  } finally {
    await cancel(running, () => true);
  }
}

async function record(step: Step, { session, repository, signal, onActivity }: Driving): Promise<void> {
  const { key, kind } = step;
  const events = session.journal.read();
  // A call that a dead controller began is not continued: the decider prepares a new one.
  if (kind === 'launch' && hasBegun(events, key)) {
    session.journal.append({
      type: 'ended',
      key,
      kind,
      outcome: { status: 'interrupted', at: new Date().toISOString() },
    });
    return;
  }
  session.journal.append({ type: 'began', key, kind, ...labelOf(step) });

  const outcome = await performStep(step, {
    ...session,
    ...currentSettings(events),
    key,
    start: startOf(events),
    events,
    repository,
    signal,
    onActivity: (text) => onActivity?.(key, text),
  });
  if (!signal.aborted) session.journal.append({ type: 'ended', key, kind, outcome } as Happening);
}

/** Rejects if a step threw. */
async function nextChange(
  session: Session,
  running: Map<string, RunningStep>,
  signal: AbortSignal,
  known: number,
): Promise<void> {
  const anySettled = Promise.race([...running.values()].map(({ settled }) => settled)).then(() => true);
  const hasNews = (): boolean =>
    session.journal
      .read()
      .slice(known)
      .some(({ type }) => type !== 'began');
  while (!signal.aborted && !hasNews()) {
    if (await Promise.race([anySettled, sleep(POLL_MS, false, { ref: false })])) return;
  }
}

async function cancel(running: Map<string, RunningStep>, isOver: (key: string) => boolean): Promise<void> {
  const over = [...running].filter(([key]) => isOver(key));
  for (const [key, { cancel }] of over) {
    cancel.abort();
    running.delete(key);
  }
  await Promise.allSettled(over.map(([, { settled }]) => settled));
}
