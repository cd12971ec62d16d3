import type { FindingDraft } from '../../findings/finding.ts';
import { matchAny } from '../paths.ts';
import type { Change, Guard } from './guard-input.ts';

const MAX_FINDINGS = 20;

/** Fails each changed path that is protected, or lies outside those allowed. */
export const guardScope: Guard<Change> = async ({ scratch, changes }) => {
  const { protected: forbidden, allowed } = scratch.contract.scope;
  const [isProtected, isAllowed] = [matchAny(forbidden), matchAny(allowed)];
  const findings = changes.flatMap(({ path, status }) => {
    if (isProtected(path))
      return fail(path, 'A protected path was changed', `It was ${status}. Protected: ${forbidden.join(', ')}.`);
    if (allowed.length === 0 || isAllowed(path)) return [];
    return fail(
      path,
      'A path outside the allowed ones was changed',
      `It was ${status}. Allowed: ${allowed.join(', ')}.`,
    );
  });
  const unlisted = findings.length - MAX_FINDINGS;
  return {
    findings: findings.slice(0, MAX_FINDINGS),
    notes: unlisted > 0 ? [`Paths out of scope, beyond those listed: ${unlisted}.`] : [],
  };
};

function fail(file: string, title: string, reason: string): FindingDraft {
  return {
    source: 'guard',
    guard: 'scope',
    severity: 'major',
    title,
    file,
    trigger: `${reason} Put it back as it is on the base.`,
  };
}
