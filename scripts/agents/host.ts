import type { AgentChoice } from '../schema/types.ts';
import type { Role } from '../workflow/role.ts';
import type { Transport } from '../workflow/transport.ts';
import type { Launch } from './launcher.ts';

export type HostName = Extract<AgentChoice, string>;

/** All that is particular to one agent CLI. `Event` is one line of its JSON output. */
export interface Host<Event = object> {
  /** The npm package that installs it. */
  package: string;
  /**
   * The folders in whose `skills/` it looks, in the project at `root` or, without one, for the user.
   * `install` writes to the first.
   */
  skillFolders(root: string | null): [string, ...string[]];
  /** The arguments that print its help, and the flags that the help has to list. */
  help: string[];
  flags: string[];
  /** The command with which a user logs in. */
  login: string;
  /** Variables that make it bill an API key. */
  keyVariables: string[];
  /** Why it may not report a cost, or null if it always does. */
  costGap: string | null;
  /** The flags that `exec_args` may hold, each with the values that it may take, or null where it takes none. */
  safeArguments: Record<string, RegExp | null>;
  invoke(launch: Launch, path: string): Promise<Invocation>;
  /** What this event adds to what has been heard. */
  hear(event: Event, heard: Heard, launch: Launch): Partial<Heard>;
  /** After a timeout: the failure that the last line of its output shows it to have been waiting out, if any. */
  explainSilence?(lastLine: string): CallEnding | undefined;
}

export interface Invocation {
  args: string[];
  env?: NodeJS.ProcessEnv;
  /** In place of the launch's own. A session belongs to its folder, so a worker's that began here is not continued. */
  cwd?: string;
  brief?: string;
}

export interface Heard extends Pick<Transport, 'session' | 'model' | 'costMicros' | 'tokens' | 'denied'> {
  reply?: string;
  ending?: CallEnding;
  /** The agent has said that it has no more to do. */
  over?: boolean;
}

/** For `setup`, `fault` says what the user has to mend, and `message` is what the agent said. */
export type CallEnding = Pick<Transport, 'status' | 'message' | 'modelError'> & { fault?: SetupFault };

export type SetupFault = 'login' | 'model' | 'billing' | 'settings';

/** The agent stopped before it began a session. The message is what it said. */
export class FailedStart extends Error {}

/** What a call may do: nothing, read, also run commands and write `.probes/`, or also edit. */
export type Access = 'none' | 'read' | 'probe' | 'edit';

const ROLE_ACCESS: Record<Role, Access> = {
  developer: 'edit',
  fixer: 'edit',
  reviewer: 'read',
  gate: 'probe',
  writer: 'read',
};

export function accessOf({ role, retry }: Launch): Access {
  return retry ? 'none' : ROLE_ACCESS[role];
}
