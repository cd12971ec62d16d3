import { openLab } from '../evidence/lab.ts';
import { syncCheckout } from '../workspace/checkout.ts';
import { type Context, labOf } from './context.ts';

/** Makes the scratch checkouts ahead of time, so that the steps that need them have only the change to add. */
export async function warmCheckouts(context: Context): Promise<null> {
  const target = { base: context.start.base.tree, candidate: context.start.snapshot.tree };
  const reading = labOf(context, target, 'reading');
  // A worker may be changing the dependencies meanwhile. Whatever fails here is done again when it is needed.
  await Promise.allSettled([
    syncCheckout(reading.repository, reading.cwd, target),
    openLab(labOf(context, target, 'lab')),
    openLab(labOf(context, target, 'running')),
  ]);
  return null;
}
