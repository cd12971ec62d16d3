import type { FindingDraft } from '../../findings/finding.ts';
import type { Contract } from '../../workflow/contract.ts';
import type { FileChange } from '../../workflow/facts.ts';
import { diffText } from '../../workspace/diff.ts';
import { areGreen, type CheckRun } from '../check-runs.ts';
import { isInert, isTestCase, listsDependencies } from '../paths.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import { swapTests } from '../test-changes.ts';
import { requestApproval } from './approval-request.ts';
import type { GreenChange, Guard } from './guard-input.ts';

/** Rust's unit and documentation tests, Python's doctests, and vitest's in-source tests. */
const INLINE_TEST = /^\+\s*(?:#\[[\w:]*test\b|\/\/[/!] ```|>>> |.*import\.meta\.vitest)/m;
const TITLE = 'The checks pass without the change';

/** Runs the checks on the base's source with the candidate's tests. If none goes red, they prove nothing. */
export const guardProof: Guard<GreenChange> = async ({ scratch, changes, tests, runner, onCandidate }, earlier) => {
  if (!changesBehaviour(scratch.contract)) return {};
  const source = changes.filter(({ path }) => !tests.some((test) => test.path === path && !test.grafts));
  const hasCode = source.some(({ path }) => !isInert(path));
  const { allowed } = scratch.contract.scope;
  const asksForTests = allowed.length > 0 && allowed.every((glob) => isTestCase(glob.replaceAll('*', 'x')));
  if (!hasCode && asksForTests) return {};

  const withoutChange = await runner.runUntilRed(await swapTests(scratch, 'base', tests));
  if (!areGreen(withoutChange)) return {};
  const commands = withoutChange.map(({ ran }) => `\`${ran.command}\``).join(', ');
  const evidence = `With the base's source and the change's tests, every check is green: ${commands}.`;
  if (countPassed(withoutChange) < countPassed(onCandidate) && (await addsInlineTests(scratch, source))) {
    const trigger = `${evidence} Fewer tests ran there, since some live in source files, and those were not tried on the base.`;
    return { findings: [draft('minor', 'Tests in source files could not be tried without the change', trigger)] };
  }
  // Running cannot tell a task that is only tests or an upgrade from one whose code was never written.
  const paths = changes.map(({ path }) => path);
  if (!hasCode && (tests.length > 0 || paths.some(listsDependencies)) && earlier.matters.length === 0) {
    const advice =
      'Approve if that is all that was asked for; `kind: refactor` in the specification says so in advance.';
    const matter = {
      guard: 'proof',
      title: 'Only tests or dependencies changed',
      file: null,
      evidence: `${evidence} ${advice}`,
    };
    return { matters: [await requestApproval(scratch, matter, paths)] };
  }
  const advice =
    'Make the change that the specification asks for, with a test that a check runs and that fails without it.';
  return { findings: [draft('major', TITLE, `${evidence} ${advice}`)] };
};

export function changesBehaviour({ kind, allowNoop }: Contract): boolean {
  return kind === 'change' && !allowNoop;
}

async function addsInlineTests({ repository, target }: ScratchCheckout, source: FileChange[]): Promise<boolean> {
  const paths = source.map(({ path }) => path).filter((path) => !isInert(path));
  return INLINE_TEST.test(await diffText(repository, target.base, target.candidate, { paths, context: 0 }));
}

function countPassed(runs: CheckRun[]): number {
  return runs.reduce((sum, { tally }) => sum + (tally?.passed ?? 0), 0);
}

function draft(severity: 'major' | 'minor', title: string, trigger: string): FindingDraft {
  return { source: 'guard', guard: 'proof', severity, title, trigger };
}
