import { isAssertion } from '../findings/finding.ts';
import type { CriterionResult, Finding } from '../schema/types.ts';
import { countOf } from '../wording.ts';

/** A check's evidence, in the order in which a reader wants it. */
export interface CheckOutput {
  result: string;
  failingTests: string[];
  /** What the controller added to the result. */
  remark?: string;
  output: string;
}

const MAX_TELLING_LINES = 8;
const NAMED_TESTS = /^(Exit \d+, expected \d+\.) Failed: ((?:"(?:[^"\\]|\\.)*"(?:, )?)+(?:and \d+ more)?)\.(.*)$/;
const TEST_NAME = /"((?:[^"\\]|\\.)*)"|and \d+ more$/g;
// Blank lines, rules, a runner's rows of dots, and stack frames.
const NOISE = /^[^\p{L}\p{N}]*$|^(?:\S+ )?[.FEsxX·]*[.·][.FEsxX·]* *\[ *\d+%\]$|^[.·FEsx]{3,}$|^\s+at .*:\d+/u;
const COMPLAINT =
  /^E {2}|\w*(?:Error|Exception): |^\s*(?:expected|actual|received):|^\s*\S+_test\.go:\d+: |panicked at/i;

export function isRedCheck(finding: Finding): boolean {
  return finding.source === 'check' && !isAssertion(finding);
}

/** The evidence of a red check begins with a line that says why it is red. */
export function readRedCheck(evidence: string): CheckOutput {
  const [first = '', ...rest] = evidence.split('\n');
  const [, result = first, names = '', remark = ''] = NAMED_TESTS.exec(first) ?? [];
  const failingTests = [...names.matchAll(TEST_NAME)].map(([more, name = more]) => name.replace(/\\(["\\])/g, '$1'));
  return { result, failingTests, remark: remark.trim(), output: rest.join('\n') };
}

export function readCheck({ result, exit_code, tests_passed, evidence }: CriterionResult): CheckOutput {
  if (result === 'fail') return readRedCheck(evidence);
  const tests = tests_passed ? ` ${countOf(tests_passed, 'test')} passed.` : '';
  return { result: `Exit ${exit_code}.${tests}`, failingTests: [], output: evidence };
}

/** The few lines that say most: from the first complaint of a failing test, or else the end of the output. */
export function tellingLines({ failingTests, output }: CheckOutput): string[] {
  const lines = output.split('\n').filter((line) => !NOISE.test(line));
  const first = failingTests.length > 0 ? lines.findIndex((line) => COMPLAINT.test(line)) : -1;
  return first < 0 ? lines.slice(-MAX_TELLING_LINES) : lines.slice(first, first + MAX_TELLING_LINES);
}
