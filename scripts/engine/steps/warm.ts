import { carryDependencies } from '../../workspace/carry.ts';
import { syncCheckout } from '../../workspace/checkout.ts';
import { type Performers, scratchOf } from '../context.ts';

/** These do early what a later step would wait for. That step does again whatever failed here, and reports it. */
export const WARMING_PERFORMERS: Pick<Performers, 'warmCheckouts' | 'warmGate'> = {
  async warmCheckouts(target, context) {
    const names = ['reading', 'scratch', 'running'] as const;
    await Promise.allSettled(
      names.map((name) => syncCheckout(context.repository, scratchOf(context, target, name).cwd, target)),
    );
    return null;
  },
  async warmGate(target, context) {
    await Promise.allSettled([
      carryDependencies(context.repository, scratchOf(context, target, 'running').cwd, context.config.carry),
    ]);
    return null;
  },
};
