import { digestOfJson } from '../digest.ts';
import type { Basis, Finding, Ledger, Severity } from '../schema/types.ts';
import { DIGEST_DIGITS, slugOf } from './naming.ts';

/** A finding as its source states it, before it is identified. */
export type FindingDraft = Pick<Finding, 'source' | 'severity' | 'title'> & Partial<Omit<Finding, 'slug' | 'failed'>>;

const RANKS: Record<Severity, number> = { minor: 0, major: 1, critical: 2 };

/** Names each finding and decides whether it blocks. The result has one finding per slug, Failed and worst first. */
export function classify(drafts: FindingDraft[], fixLevel: Severity, ledger: Ledger): Finding[] {
  // Several tasks may have accepted one finding, and the highest severity among them counts.
  const acceptances = ledger.findings.filter(({ status }) => status === 'accepted').sort(worstFirst);
  const accepted = new Map(acceptances.reverse().map((entry) => [entry.slug, entry.severity]));
  return mergeBySlug(drafts.map((draft) => identify(draft, fixLevel, accepted)));
}

/** One finding per slug, Failed and worst first. No Failed finding's red command is lost: a second gets a slug of its own. */
export function mergeBySlug(findings: Finding[]): Finding[] {
  const distinct = new Map<string, Finding>();
  for (const given of findings.toSorted((a, b) => Number(b.failed) - Number(a.failed) || worstFirst(a, b))) {
    const finding = setApart(given, distinct.get(given.slug)) ?? given;
    const kept = distinct.get(finding.slug);
    distinct.set(finding.slug, kept ? merge(kept, finding) : finding);
  }
  return [...distinct.values()];
}

/** The finding under a slug that names its command, where `other` has its slug and another red command. */
export function setApart(finding: Finding, other: Finding | undefined): Finding | null {
  if (!other || ![finding, other].every((each) => each.failed && hasRedCommand(each))) return null;
  const [command, taken] = [finding, other].map(({ repro, probe }) => digestOfJson([repro, probe?.files]));
  return command === taken ? null : { ...finding, slug: `${finding.slug}-${command?.slice(0, DIGEST_DIGITS)}` };
}

/** Findings that are known to block, whatever their level, less those that the user has accepted. */
export function unaccepted(drafts: FindingDraft[], ledger: Ledger): Finding[] {
  return classify(drafts, 'minor', ledger).filter(({ failed }) => failed);
}

export function failedOf({ findings }: { findings: Finding[] }): Finding[] {
  return findings.filter(({ failed }) => failed);
}

/** What a finding rests on. A record that does not say has what it takes to tell. */
export function basisOf(finding: FindingDraft): Basis {
  const { rests_on, source, repro, reproduction } = finding;
  if (rests_on) return rests_on;
  if (reproduction?.candidate === 'fail') return reproduction.base === 'pass' ? 'regression' : 'reproduced';
  return source === 'guard' || (source === 'check' && repro) ? 'reproduced' : 'judged';
}

/** Whether the controller saw the command that a model wrote for this finding go red. */
export function hasRedCommand({ source, repro, reproduction }: Finding): boolean {
  return source !== 'check' && repro !== undefined && reproduction?.candidate === 'fail';
}

/** Whether it comes from an `Assert:` criterion, which the reviewer judges in every round. */
export function isAssertion({ source, repro }: Finding): boolean {
  return source === 'check' && !repro;
}

/** What the controller, a gate or a person established blocks at any level, and cannot be accepted. */
export function isEstablished({
  source,
  severity,
}: Partial<Pick<Finding, 'source'>> & Pick<Finding, 'severity'>): boolean {
  return source !== undefined && source !== 'review' && source !== 'report' && severity !== 'minor';
}

function identify(draft: FindingDraft, fixLevel: Severity, acceptedLevels: Map<string, Severity>): Finding {
  const slug = slugOf(draft.file ?? null, draft.title);
  const finding = { slug, file: null, line: null, trigger: '', ...draft, rests_on: basisOf(draft) };
  if (isEstablished(draft)) return { ...finding, failed: true };

  // One that was set apart has a slug of its own.
  const levels = [slug, finding.slug].flatMap((each) => acceptedLevels.get(each) ?? []);
  if (levels.some((level) => isAtLeast(level, draft.severity))) return { ...finding, accepted: true, failed: false };
  return { ...finding, failed: draft.source !== 'guard' && !draft.pre_existing && isAtLeast(draft.severity, fixLevel) };
}

/** The same fault at another line still has to reach the fixer, and the harder way to close it counts. */
function merge(kept: Finding, other: Finding): Finding {
  const { line, trigger, source, repro, reproduction, probe, rests_on } = other;
  const where = line === null || line === kept.line ? 'Also' : `Also at line ${line}`;
  const isNews = line !== kept.line || trigger !== kept.trigger;
  const bindsModel = other.failed && (kept.source === 'review' || kept.source === 'gate');
  return {
    ...kept,
    ...(isNews && { trigger: `${kept.trigger}\n${where}${trigger && `: ${trigger}`}`.trim() }),
    ...(bindsModel && source === 'gate' && { source }),
    ...(bindsModel && hasRedCommand(other) && !hasRedCommand(kept) && { repro, reproduction, probe, rests_on }),
  };
}

/** The same order, except that findings at one line follow the first of them: several judges often see one fault. */
export function byPlace(findings: Finding[]): Finding[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const { file, line, slug, failed } = finding;
    const place = JSON.stringify(line === null ? [slug] : [failed, file, line]);
    groups.set(place, [...(groups.get(place) ?? []), finding]);
  }
  return [...groups.values()].flat();
}

export function isAtLeast(severity: Severity, level: Severity): boolean {
  return RANKS[severity] >= RANKS[level];
}

export function worstFirst(a: { severity: Severity }, b: { severity: Severity }): number {
  return RANKS[b.severity] - RANKS[a.severity];
}

type Described = Pick<Finding, 'severity' | 'file' | 'line' | 'title' | 'trigger'>;

/** One line: `[severity] path:line title — trigger`, without the parts that the finding lacks. */
export function findingLine({ severity, file, line, title, trigger }: Described): string {
  const place = file && (line ? `${file}:${line}` : file);
  const shown = trigger.trim().replace(/\s*[\r\n]\s*/g, ' ');
  return [`[${severity}]`, place, title, shown && `— ${shown}`].filter(Boolean).join(' ');
}

export function findingLines(findings: Described[]): string {
  return findings.toSorted(worstFirst).map(findingLine).join('\n');
}
