import type { ArgumentsCamelCase, Argv } from 'yargs';

export const EXIT = { success: 0, failure: 1, usage: 2, paused: 3 } as const;

/** What a command prints: `data` with `--json`, and otherwise `text`. Without `text`, it is always `data`. */
export interface Output {
  exit: (typeof EXIT)[keyof typeof EXIT];
  data: object;
  text?: string;
  /** Set where `text` is a report in a format that does its own escaping. */
  isDocument?: boolean;
}

export type TextOutput = Output & { text: string };

export interface Command<Args = object> {
  options(yargs: Argv<{ json: boolean }>): Argv<Args>;
  run(args: ArgumentsCamelCase<Args>): Promise<Output>;
}

/** Infers a command's arguments from its options. */
export function defineCommand<Args>(command: Command<Args>): Command<Args> {
  return command;
}
