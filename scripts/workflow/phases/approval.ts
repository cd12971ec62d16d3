import { classify } from '../../findings/finding.ts';
import type { Observations } from '../../findings/life-cycle.ts';
import type { ApprovalRequest, Finding } from '../../schema/types.ts';
import { type Flow, perform } from '../flow.ts';
import type { RunStart } from '../start.ts';

const SIGN_OFF: ApprovalRequest = {
  slug: 'sign-off',
  guard: 'profile',
  title: 'The profile asks a person to sign off the change',
  file: null,
  evidence: '',
  diff: '',
  decision: 'open',
};
const STILL_RED = 'still-red';

/** A person's answer: the requests with their decision, and what that raises or closes. */
export interface Decided extends Omit<Observations, 'tree'> {
  requests: ApprovalRequest[];
}

/** All that a person has to decide: what the guards asked, the sign-off, and the `waiting` findings that only they can close. */
export function listRequests({ plan }: RunStart, ofGuards: ApprovalRequest[], waiting: Finding[]): ApprovalRequest[] {
  const requests = [...ofGuards, ...(plan.person === 'signs off' ? [SIGN_OFF] : [])];
  const isAsked = ({ title, file }: Finding): boolean =>
    requests.some((each) => each.title === title && each.file === file);
  return [...requests, ...waiting.filter((finding) => !isAsked(finding)).map(requestFor)];
}

/** Pauses until a person approves or rejects the requests. */
export function* askPerson(start: RunStart, requests: ApprovalRequest[], waiting: Finding[]): Flow<Decided> {
  const message = `Everything else has passed. A person has to decide: ${requests.map(({ title }) => title).join('; ')}`;
  const detail = requests
    .map(({ title, evidence, diff }) => [title, evidence, diff].filter(Boolean).join('\n'))
    .join('\n\n');
  for (;;) {
    const answer = yield* perform('pause', { reason: 'human', message, detail });
    if (answer.answer === 'reject') return reject(start, requests, waiting, answer.reason);
    if (answer.answer !== 'approve') continue;
    return {
      requests: requests.map((request) => ({ ...request, decision: 'approved' })),
      raised: [],
      closures: new Map(waiting.map(({ slug }) => [slug, { by: 'person', evidence: 'Approved.' }])),
    };
  }
}

function requestFor({ slug, source, guard = 'profile', title, file, repro, trigger }: Finding): ApprovalRequest {
  const request = { slug, guard, title, file, evidence: trigger, diff: '', decision: 'open' as const };
  if (source === 'person') return request;
  if (guard === 'records') return { ...request, evidence: `${trigger} Or approve, to adopt it as it is now.` };
  const doubt = repro
    ? `Its command is not green, so either that command or the fix is wrong.\n$ ${repro}`
    : 'A fixer objected to it.';
  const evidence = `${doubt}\n${trigger}\nApprove to close the finding, or reject to keep it Failed.`;
  return { ...request, guard: STILL_RED, title: `Still ${repro ? 'red' : 'open'} after its fix: ${title}`, evidence };
}

function reject(
  { review, ledger }: RunStart,
  requests: ApprovalRequest[],
  waiting: Finding[],
  reason: string,
): Decided {
  const rejection = `A person rejected this: ${reason}`;
  const drafts = requests.map(({ slug, guard, title, file, evidence }) => {
    const disputed = waiting.find((finding) => finding.disputed && finding.slug === slug);
    if (disputed) return { ...disputed, disputed: undefined, trigger: `${rejection}\n${disputed.trigger}` };
    const trigger = `${rejection}\n${evidence}`.trim();
    return { source: 'person' as const, severity: 'major' as const, guard, title, file, trigger };
  });
  return {
    requests: requests.map((request) => ({ ...request, decision: 'rejected', reason })),
    raised: classify(drafts, review.fixLevel, ledger),
    closures: new Map(),
  };
}
