import type { Finding, Ledger, LedgerEntry } from '../schema/types.ts';
import { reopenedOn, type Settled } from './life-cycle.ts';

/** Whose findings a command works on. */
export interface TaskIdentity {
  /** The specification's path, or `branch <name>` without one. */
  spec: string;
  branch: string;
  /** The specification's title, which tells a new task from an earlier one at the same path. */
  title: string | null;
}

/** What a command has learnt, to be written over the ledger. */
export interface LedgerDraft {
  task: TaskIdentity;
  at: string;
  /** The findings that were open when it began. */
  carried: Finding[];
  rounds: Settled[];
}

/** The Failed findings that earlier commands left for a task whose snapshot is now `tree`. One may be accepted by now. */
export function openFindingsIn({ findings }: Ledger, { spec, branch, title }: TaskIdentity, tree: string): Finding[] {
  const open = findings.flatMap(({ finding, status, task, ...entry }) => {
    if (!finding || entry.spec !== spec || task?.title !== title) return [];
    // A new branch name does not change what was found in these very files.
    if (task.branch !== branch && finding.seen_on !== tree) return [];
    const { closed_by, recurred: _, ...unclosed } = finding;
    // An acceptance that closed it may no longer count, as when the branch has committed it.
    const isOpen = !closed_by || (closed_by.by === 'person' && status === 'open');
    return isOpen ? [unclosed] : reopenedOn(tree, [finding]);
  });
  return [...new Map(open.map((finding) => [finding.slug, finding])).values()];
}

/** Writes a draft over the ledger as it is `now`. `before` is how the command found it, so doing this twice changes nothing. */
export function applyDraft(draft: LedgerDraft, before: Ledger, now: Ledger): Ledger {
  const touched = entriesOf(draft, before);
  const updated = now.findings.map((entry) => {
    const own = belongsTo(entry, draft.task) ? touched.get(entry.slug) : undefined;
    if (!own) return entry;
    touched.delete(entry.slug);
    const wasAcceptedMeanwhile = entry.status === 'accepted' && entry.severity === own.severity;
    return wasAcceptedMeanwhile ? { ...own, ...acceptanceIn(entry), reason: entry.reason ?? own.reason } : own;
  });
  return { findings: [...updated, ...touched.values()] };
}

function entriesOf({ task, at, carried, rounds }: LedgerDraft, before: Ledger): Map<string, LedgerEntry> {
  const known = new Map(before.findings.filter((entry) => belongsTo(entry, task)).map((entry) => [entry.slug, entry]));
  const touched = new Map<string, LedgerEntry>();
  const enter = (finding: Finding, isSighting: boolean): void => {
    const { slug, severity, title, file, source, failed } = finding;
    const earlier = touched.get(slug) ?? known.get(slug);
    const status = statusOf(finding, earlier, isSighting);
    const kept = failed ? finding : earlier?.finding;
    touched.set(slug, {
      ...{ slug, severity, title, file, first_seen: earlier?.first_seen ?? at },
      ...{ last_seen: isSighting ? at : (earlier?.last_seen ?? at), status, spec: task.spec, source },
      // An acceptance covers the severity that the user saw, so a milder sighting does not narrow it.
      ...(status === 'accepted' && (earlier?.status === 'accepted' ? acceptanceIn(earlier) : { by_file: true })),
      task: { branch: task.branch, title: task.title },
      ...(kept && { finding: kept }),
    });
  };
  for (const finding of carried.filter(({ disputed }) => disputed)) enter(finding, false);
  for (const { findings, closed } of rounds) {
    for (const finding of findings) enter(finding, true);
    for (const finding of closed) enter(finding, false);
  }
  return touched;
}

function acceptanceIn({ status, severity, reason, by_file }: LedgerEntry): Partial<LedgerEntry> {
  return { status, severity, reason, by_file };
}

function statusOf(finding: Finding, earlier: LedgerEntry | undefined, isSighting: boolean): LedgerEntry['status'] {
  if (finding.accepted || (!isSighting && earlier?.status === 'accepted')) return 'accepted';
  if (finding.closed_by) return 'pass';
  return earlier?.status === 'pass' || earlier?.status === 'recurred' ? 'recurred' : 'open';
}

/** An entry of format 1 names no branch, and is taken over by the first that sees it. */
function belongsTo(entry: LedgerEntry, { spec, branch }: TaskIdentity): boolean {
  return entry.spec === spec && (entry.task?.branch ?? branch) === branch;
}
