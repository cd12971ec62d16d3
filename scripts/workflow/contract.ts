import type { Severity } from '../schema/types.ts';

/** What an IA.md commits to. */
export interface Contract {
  /** Relative to the repository root. */
  path: string;
  /** The whole document, without its front matter. */
  text: string;
  title: string;
  goal: string;
  criteria: Criterion[];
  /** Batch names, in order. */
  batches: string[];
  scope: Scope;
  riskFocus: string;
  kind: 'change' | 'refactor' | 'docs';
  fixLevel: Severity | null;
  profile: string | null;
  after: string[];
  allowNoop: boolean;
}

/** At least one of `command`, `assertion` and `manual` is set. */
export interface Criterion {
  id: string;
  text: string;
  line: number;
  batch: string | null;
  command: string | null;
  expect: { exit: number; contains: string[] };
  /** Tests or diagnostics that may fail without making the command red, as the user named them. */
  knownFailures?: string[];
  /** Those that fail on the base too, by their exact names. */
  oldFailures?: string[];
  /** Whether it is one of the repository's own checks, whose old failures are not the change's. */
  isOwn?: boolean;
  assertion: string | null;
  manual: string | null;
}

export interface Scope {
  /** The whole section, in Markdown. */
  text: string;
  protected: string[];
  allowed: string[];
  testsThatMayChange: string[];
}

/** Each command once, in the order of the criteria. */
export function commandsOf(criteria: Criterion[]): string[] {
  return [...new Set(criteria.flatMap(({ command }) => command ?? []))];
}
