import type { Decision } from '../workflow/decide.ts';
import { asController } from './controller.ts';
import { execute } from './execute.ts';
import type { Session } from './session.ts';

/** Performs the controller's pending steps, without sleeping through any pause. */
export function workOff(session: Session): Promise<Decision> {
  return asController(session, (signal) => execute(session, { signal, wait: false }));
}
