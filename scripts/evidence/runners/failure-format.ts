import type { Step } from './steps.ts';

/** How one tool names what failed. */
export interface FailureFormat {
  /** A word of the step that runs it. */
  program: RegExp;
  /** Whether, as it is set up, a failure may keep some of its work from being done. */
  stopsEarly?(step: Step): boolean;
  /** A line that shows a failure with no name, or work that was left undone. */
  incomplete: RegExp;
  /** A line with the number of failures in its groups. Without it, the format has no such line. */
  count?: RegExp;
  /** Whether it names the tests that the tally counts as broken, such as those whose fixture failed. */
  namesErrors?: boolean;
  /** The option with which its warnings fail it too. */
  failsOnWarnings?: RegExp;
  /** The first that matches a line is called with its groups. */
  lines: [RegExp, (list: FailureList, ...groups: string[]) => unknown][];
}

/** What has been read of one tool's failures. */
export interface FailureList {
  /** Each as its file, suites and title. */
  names: string[][];
  /** Failures that the tool has counted. */
  counted: number;
  /** Failed groups of tests, which have no name here and which the tool may have counted. */
  groups: number;
  isIncomplete: boolean;
  includesWarnings: boolean;
  /** The file, suites or heading under which the next failure stands. */
  context: string[];
  /** The part of the output that is being read. */
  section: string;
  /** The line before this one, on the same stream. */
  previous: string;
  /** The depth of the last test, and of the last that failed. */
  depth: number;
  failedDepth: number;
}

export const enter = (section: string) => (list: FailureList) => Object.assign(list, { section });
export const setContext = (list: FailureList, ...context: string[]) => Object.assign(list, { context });
/** The parts are copied, since a slice would keep alive the whole chunk that it was cut from. */
export const name = (list: FailureList, ...parts: string[]) => list.names.push(structuredClone(parts));
export const nameInContext = (list: FailureList, title: string) => name(list, ...list.context, ...title.split(' › '));
export const hasOption = (pattern: RegExp) => (step: Step) => pattern.test(step.text);
