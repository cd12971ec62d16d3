import { carryDependencies } from '../../workspace/carry.ts';
import { syncCheckout } from '../../workspace/checkout.ts';
import { labOf, type Performers } from '../context.ts';

/** These do early what a later step would wait for. That step does again whatever failed here, and reports it. */
export const WARMING_PERFORMERS: Pick<Performers, 'warmCheckouts' | 'warmGate'> = {
  async warmCheckouts(target, context) {
    const names = ['reading', 'lab', 'running'] as const;
    await Promise.allSettled(
      names.map((name) => syncCheckout(context.repository, labOf(context, target, name).cwd, target)),
    );
    return null;
  },
  async warmGate(target, context) {
    await Promise.allSettled([
      carryDependencies(context.repository, labOf(context, target, 'running').cwd, context.config.carry),
    ]);
    return null;
  },
};
