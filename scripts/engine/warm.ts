import { openLab } from '../evidence/lab.ts';
import type { Steps } from '../workflow/steps.ts';
import { syncCheckout } from '../workspace/checkout.ts';
import { type Context, labOf } from './context.ts';

/** Does ahead of time what a later step would wait for. That step does again whatever failed here, and reports it. */
export async function warmCheckouts({ target, scope }: Steps['warm']['input'], context: Context): Promise<null> {
  const sync = (name: 'reading' | 'lab' | 'running'): Promise<void> =>
    syncCheckout(context.repository, labOf(context, target, name).cwd, target);
  await Promise.allSettled(
    scope === 'gate' ? [openLab(labOf(context, target, 'running'))] : [sync('reading'), sync('lab'), sync('running')],
  );
  return null;
}
