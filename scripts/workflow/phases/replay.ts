import { type FindingDraft, hasRedCommand } from '../../findings/finding.ts';
import type { Closure, Finding } from '../../schema/types.ts';
import type { Replay, Target } from '../facts.ts';
import { type Flow, perform } from '../flow.ts';

/** The open findings after their commands have been run again, and what would close those that are green. */
export interface Replayed {
  open: Finding[];
  closures: Map<string, Closure>;
}

/** Runs the command of each open finding that has one. On the snapshot where it was seen red, nothing can have changed. */
export function* replayOpen(target: Target, open: Finding[]): Flow<Replayed> {
  const tree = target.candidate;
  const replayed: Replayed = { open: [], closures: new Map() };
  const due = open.filter((finding) => hasRedCommand(finding) && finding.seen_on !== tree);
  const replays = yield* rerun(target, tree, due);
  for (const finding of open) {
    const result = replays[due.indexOf(finding)]?.result;
    const isFixed = result === 'pass' && (yield* isNoFlake(target, finding));
    if (isFixed) replayed.closures.set(finding.slug, { by: 'command', evidence: finding.repro ?? '' });
    if (result === 'fail') replayed.open.push({ ...finding, seen_on: tree });
    else if (result === 'blocked') replayed.open.push({ ...finding, disputed: true });
    else replayed.open.push(result === 'pass' && !isFixed ? withoutCommand(finding) : finding);
  }
  return replayed;
}

/** Runs each `repro` of a review on the candidate and on the base. */
export function* reproduce(target: Target, drafts: FindingDraft[]): Flow<FindingDraft[]> {
  const shown = [...new Map(drafts.flatMap((draft) => (draft.repro ? [[draft.repro, draft]] : []))).values()];
  const onCandidate = yield* rerun(target, target.candidate, shown);
  const onBase = yield* rerun(target, target.base, shown);
  return drafts.map((draft) => {
    const index = shown.findIndex(({ repro }) => repro === draft.repro);
    const [candidate, base] = [onCandidate[index]?.result, onBase[index]?.result];
    return candidate && base ? { ...draft, reproduction: { candidate, base } } : draft;
  });
}

export function* rerun(target: Target, tree: string, findings: FindingDraft[]): Flow<Replay[]> {
  if (findings.length === 0) return [];
  const commands = findings.map(({ repro = '', probe }) => ({ command: repro, files: probe?.files ?? null }));
  return yield* perform('rerun', { target, tree, commands });
}

/** Green is the edit's doing if it is green again, and is not also green by now on the files where it was red. */
function* isNoFlake(target: Target, finding: Finding): Flow<boolean> {
  const [again] = yield* rerun(target, target.candidate, [finding]);
  if (again?.result !== 'pass') return false;
  const [before] = finding.seen_on ? yield* rerun(target, finding.seen_on, [finding]) : [];
  return before?.result !== 'pass';
}

/** A flaky command shows nothing either way, so a recheck decides. */
function withoutCommand({ reproduction: _, disputed: __, ...finding }: Finding): Finding {
  return { ...finding, rests_on: 'judged' };
}
