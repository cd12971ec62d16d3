import { UsageError } from '../usage-error.ts';

/** `fail` stops a run. `warn` takes something away from it. */
export type Diagnosis = { name: string; detail: string } & (
  | { status: 'ok' }
  /** The remedy is missing where the detail is an error that gives its own. */
  | { status: 'warn' | 'fail'; remedy?: string }
);

/** Does what a run would do. A refusal is reported in the words that the run would use. */
export async function diagnoseBy(name: string, act: () => string | Promise<string>): Promise<Diagnosis> {
  try {
    return { name, status: 'ok', detail: await act() };
  } catch (error) {
    if (!(error instanceof UsageError || 'code' in (error as Error))) throw error;
    return { name, status: 'fail', detail: (error as Error).message };
  }
}
