import type { SchemaName } from '../schema/names.ts';
import type { CallFiles } from '../store/call-files.ts';
import type { Assignment, Results } from '../workflow/assignment.ts';
import type { Contract } from '../workflow/contract.ts';
import type { Repository } from '../workspace/repository.ts';

/** A role turns an assignment into a brief, and a reply into a validated result. */
export interface RoleDefinition<Given extends Assignment> {
  schema: SchemaName;
  /** Where it works: in the user's worktree, or in a scratch checkout that it only reads or in which it runs commands. */
  place: 'worktree' | 'reading' | 'running';
  brief(assignment: Given, context: BriefContext): Promise<Brief>;
  /** Throws `InvalidReply`. */
  accept(reply: string, assignment: Given, context: BriefContext): Promise<Results[Given['role']]>;
}

/** What a role has at hand. It holds nothing of the run's history. */
export interface BriefContext {
  contract: Contract;
  /** Whether the contract only stands in for a specification, with a branch's brief or commit messages. */
  unspecified?: boolean;
  /** The text of the reviewer's `prompt_file`. */
  prompt: string | null;
  /** A sentence for each edit that the controller wants the reviewer to look at, such as a weakened test. */
  suspiciousEdits?: string[];
  repository: Repository;
  cwd: string;
  files: CallFiles;
  /** The folder that holds a gate's kept `.probes/`, or null where it is gone. */
  findProbes(name: string): string | null;
}

export interface Brief {
  /** Markdown. Empty ones are left out. */
  sections: (string | null)[];
  /** The brief's data, for an agent that is a program. */
  task: Record<string, unknown>;
  /** What went amiss in writing it, for the user. */
  note?: string;
}

export class InvalidReply extends Error {
  /** Whether the reply, invalid as it was, reported something other than success. */
  admitsTrouble = false;
}
