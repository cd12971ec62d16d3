import type { ReviewRun, Verdict } from '../../schema/types.ts';
import { TRIES } from '../judge.ts';
import type { Call, Launched } from '../steps.ts';

/** A call that ended so is made again, and spends no try. */
const REPEATED: Launched['status'][] = ['interrupted', 'unavailable', 'setup', 'leaked'];

export interface ReviewCall {
  call: Call;
  launched: Launched;
}

/** Names an attempt's reviewer calls `<attempt>-review-<run>-<k>`: the try, and the smallest k still free for it. */
export function accountFor(
  attempt: number,
  calls: ReviewCall[],
): Required<Pick<Verdict, 'runs' | 'review_session_ids' | 'review_cost_micros'>> {
  const runs: ReviewRun[] = [];
  let tries = 0;
  for (const { call, launched } of calls) {
    const run = (tries % TRIES) + 1;
    const session_id = `${attempt}-review-${run}-${runs.filter((each) => each.run === run).length + 1}`;
    runs.push({
      run,
      session_id,
      started_at: call.at ?? launched.at,
      ended_at: launched.at,
      metrics: metricsOf(launched),
    });
    if (!REPEATED.includes(launched.status)) tries++;
  }
  const costs = calls.flatMap(({ launched }) => launched.costMicros ?? []);
  return {
    review_session_ids: runs.map(({ session_id }) => session_id),
    review_cost_micros: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : null,
    runs,
  };
}

function metricsOf({ status, costMicros, model, session, tokens }: Launched): ReviewRun['metrics'] {
  return {
    status,
    cost_micros: costMicros ?? null,
    ...(model && { model }),
    ...(session && { agent_session: session }),
    ...(tokens && { input_tokens: tokens.input, output_tokens: tokens.output }),
  };
}
