// The detached process of a host-driven run. It lives only while the controller has steps to perform.
import { openSession } from '../engine/session.ts';
import { workOff } from '../engine/work-off.ts';

await workOff(openSession());
