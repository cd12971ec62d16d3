import type { Readable } from 'node:stream';
import type { AgentChoice } from '../schema/types.ts';
import type { Role } from '../workflow/assignment.ts';
import type { Transport } from '../workflow/transport.ts';
import type { Launch } from './launcher.ts';

export type AgentCliName = Exclude<AgentChoice, object | 'gemini'>;

/** Describes one agent CLI: how to start it and how to read its output. `Event` is one line of its JSON output. */
export interface AgentCli<Event = object> {
  /** The npm package that installs it. */
  package: string;
  /** Whether that package needs its install script, which npm 12 runs only when told to. */
  hasInstallScript: boolean;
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
  /** Returns the fields of the parsed output that this event changes. */
  parseEvent(event: Event, parsed: ParsedOutput, launch: Launch): Partial<ParsedOutput>;
  /** Called after a timeout. Returns the failure that the CLI was waiting out, if its last line of output names one. */
  explainSilence?(lastLine: string): CallEnding | undefined;
  /**
   * For a CLI that can leave a failed command out of its events. Called when they held no command, it tries the
   * sandbox without a model, and returns the sandbox's error, or null.
   */
  trySandbox?(trial: SandboxTrial, path: string): Promise<string | null>;
}

export type SandboxTrial = Pick<Launch, 'role' | 'retry' | 'cwd' | 'execArgs'>;

export interface Invocation {
  args: string[];
  env?: NodeJS.ProcessEnv;
  /** Replaces the launch's `cwd`. A CLI ties a session to its folder, so a worker's session here is not resumed. */
  cwd?: string;
  /** Replaces the launch's brief on stdin. */
  brief?: string | Readable;
}

/** What the CLI's events have reported so far in one call. */
export interface ParsedOutput extends Pick<Transport, 'session' | 'model' | 'costMicros' | 'tokens' | 'denied'> {
  reply?: string;
  ending?: CallEnding;
  /** The CLI has reported that the turn is finished, though its process may still be running. */
  over?: boolean;
  /** The sandbox's error if it has failed every command, null once a command has run, and absent before any ends. */
  sandboxError?: string | null;
  /** The ids of the tool calls that are shell commands, for a CLI whose results do not name their tool. */
  commandIds?: string[];
}

/** For `setup`, `fault` says what the user has to correct, and `message` is the CLI's own error text. */
export type CallEnding = Pick<Transport, 'status' | 'message' | 'modelError'> & { fault?: SetupFault };

export type SetupFault = 'login' | 'cloud' | 'account' | 'model' | 'billing' | 'settings' | 'sandbox';

/** The CLI exited before it began a session. The message is its error text. */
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

export function accessOf({ role, retry }: Pick<Launch, 'role' | 'retry'>): Access {
  return retry ? 'none' : ROLE_ACCESS[role];
}
