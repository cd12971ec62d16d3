import type { Finding, Ledger, Severity } from '../schema/types.ts';
import type { FindingDraft } from './draft.ts';
import { isAtLeast, worstFirst } from './severity.ts';
import { slugOf } from './slug.ts';

/** Names each finding and decides whether it blocks. The result has one finding per slug, Failed and worst first. */
export function classify(drafts: FindingDraft[], fixLevel: Severity, ledger: Ledger): Finding[] {
  // Several tasks may have accepted one finding, and the highest severity among them counts.
  const acceptances = ledger.findings.filter(({ status }) => status === 'accepted').sort(worstFirst);
  const accepted = new Map(acceptances.reverse().map((entry) => [entry.slug, entry.severity]));
  const findings = drafts.map((draft) => identify(draft, fixLevel, accepted));
  findings.sort((a, b) => Number(b.failed) - Number(a.failed) || worstFirst(a, b));

  const distinct = new Map<string, Finding>();
  for (const finding of findings) {
    const kept = distinct.get(finding.slug);
    if (kept) mergeInto(kept, finding);
    else distinct.set(finding.slug, finding);
  }
  return [...distinct.values()];
}

export function failedOf({ findings }: { findings: Finding[] }): Finding[] {
  return findings.filter(({ failed }) => failed);
}

export function verdictOf(findings: Finding[]): 'pass' | 'pass_with_warnings' | 'fail' {
  if (findings.some(({ failed }) => failed)) return 'fail';
  return findings.length > 0 ? 'pass_with_warnings' : 'pass';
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
  const finding = { slug, file: null, line: null, trigger: '', ...draft };
  if (isEstablished(draft)) return { ...finding, failed: true };

  const acceptedLevel = acceptedLevels.get(slug);
  if (acceptedLevel && isAtLeast(acceptedLevel, draft.severity)) return { ...finding, accepted: true, failed: false };
  return { ...finding, failed: draft.source !== 'guard' && !draft.pre_existing && isAtLeast(draft.severity, fixLevel) };
}

/** The same fault at another line still has to reach the fixer. */
function mergeInto(kept: Finding, { line, trigger }: Finding): void {
  if (line === kept.line && trigger === kept.trigger) return;
  const where = line === null || line === kept.line ? 'Also' : `Also at line ${line}`;
  kept.trigger = `${kept.trigger}\n${where}${trigger && `: ${trigger}`}`.trim();
}
