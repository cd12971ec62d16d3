import type { SchemaName } from '../schema/names.ts';
import type { AgentChoice } from '../schema/types.ts';
import type { Role } from '../workflow/assignment.ts';
import type { Transport } from '../workflow/transport.ts';
import type { AgentCliName } from './agent-cli.ts';

/** The longest reply that is read from any role. A worker's reply has a much lower limit of its own. */
export const MAX_REPLY_BYTES = 1024 * 1024;

/** An agent as it is launched, with any short name spelt out. */
export type Agent = AgentCliName | Exclude<AgentChoice, string>;

/** How a role is launched. A null model or effort leaves the agent's own. */
export interface AgentSettings {
  agent: Agent;
  model: string | null;
  effort: string | null;
  timeoutSecs: number;
  execArgs: string[];
}

/** One call of an agent. */
export interface Launch extends AgentSettings {
  role: Role;
  brief: string;
  schema: SchemaName;
  /** The worktree for a worker, a scratch checkout for the other roles. */
  cwd: string;
  /** Holds the brief's attachments. Every role may read it, and a worker may write it. */
  staging: string;
  /** The brief's data, as a JSON file. */
  task: string;
  /** Set on the format-only retry, which continues this session and has no tools. */
  retry: { session: string | null } | null;
  /** What earlier calls of the continued session used, since agents report a session's running total. */
  spent: Usage;
  /** Where the transcript goes, as `<log>.jsonl` and `<log>.stderr.log`. Its folder is the launcher's to use. */
  log: string;
  signal: AbortSignal;
  onActivity(text: string): void;
  /** Whether this text is a whole reply. It only decides when an agent that does not exit is ended. */
  isWhole(reply: string): boolean;
}

export type Usage = Pick<Transport, 'costMicros' | 'tokens'>;

export type Launcher = (launch: Launch) => Promise<Transport & { reply?: string }>;
