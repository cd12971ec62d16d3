import type { Verdict } from '../schema/types.ts';

/** How a call ended, from transport data alone. `setup` is what only the user can mend: a login, a model, a flag. */
export type TransportStatus =
  'completed' | 'timeout' | 'cancelled' | 'context_limit' | 'tool_failure' | 'missing_result' | 'unavailable' | 'setup';

export type ModelError = NonNullable<Verdict['review_model_error']>;

export interface Transport {
  status: TransportStatus;
  /** What went wrong and, for `setup`, what to do about it. */
  message?: string;
  modelError?: ModelError;
  session?: string;
  /** The model that answered, where the agent says. */
  model?: string;
  /** Of this call alone. Absent where unknown. */
  costMicros?: number;
  tokens?: { input: number; output: number };
  /** Commands or tools that the host refused the agent. */
  denied?: string[];
}
