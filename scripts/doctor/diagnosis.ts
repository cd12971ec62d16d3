import { UsageError } from '../usage-error.ts';

/** One line of `doctor`. With `fail` a run cannot work; with `warn` it works but lacks a feature. */
export type Diagnosis = { name: string; detail: string } & (
  | { status: 'ok' }
  /** There is no remedy if the detail is an error message that already says what to do. */
  | { status: 'warn' | 'fail'; remedy?: string }
);

/** Tries one step of a run. If it throws, the diagnosis fails with the error message that the run would print. */
export async function diagnoseBy(name: string, act: () => string | Promise<string>): Promise<Diagnosis> {
  try {
    return { name, status: 'ok', detail: await act() };
  } catch (error) {
    if (!(error instanceof UsageError || 'code' in (error as Error))) throw error;
    return { name, status: 'fail', detail: (error as Error).message };
  }
}
