import { classify } from '../findings/classify.ts';
import type { ApprovalRequest, Finding } from '../schema/types.ts';
import { type Flow, perform } from './flow.ts';
import type { Run } from './run.ts';

const SIGN_OFF: ApprovalRequest = {
  slug: 'sign-off',
  guard: 'profile',
  title: 'The profile asks a person to sign off the change',
  file: null,
  evidence: '',
  diff: '',
  decision: 'open',
};

/** Pauses on what only a person may settle. Gives what they rejected as Failed findings, or null if nobody was asked. */
export function* askPerson(run: Run): Flow<Finding[] | null> {
  if (run.start.review.human) run.matters.push({ ...SIGN_OFF });
  const open = run.matters.filter(({ decision }) => decision === 'open');
  if (open.length === 0) return null;

  const message = `Everything else has passed. A person has to decide: ${open.map(({ title }) => title).join('; ')}`;
  const detail = open
    .map(({ title, evidence, diff }) => [title, evidence, diff].filter(Boolean).join('\n'))
    .join('\n\n');
  for (;;) {
    const answer = yield* perform('pause', { reason: 'human', message, detail });
    if (answer.answer === 'reject') return reject(run, open, answer.reason);
    if (answer.answer !== 'approve') continue;
    for (const matter of open) matter.decision = 'approved';
    return [];
  }
}

function reject(run: Run, matters: ApprovalRequest[], reason: string): Finding[] {
  const drafts = matters.map((matter) => {
    Object.assign(matter, { decision: 'rejected', reason });
    const trigger = `A person rejected this: ${reason}\n${matter.evidence}`.trim();
    return { source: 'person' as const, severity: 'major' as const, title: matter.title, file: matter.file, trigger };
  });
  return classify(drafts, run.start.review.fixLevel, run.start.ledger);
}
