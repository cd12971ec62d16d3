import type { GateFinding, JudgedFinding, Ledger, Probe, ReportItem, ReviewResult, Severity } from '../schema/types.ts';
import { classify, type FindingDraft } from './finding.ts';
import { MAX_TITLE_CHARACTERS, makeTitle } from './naming.ts';

export interface GateDraft {
  draft: FindingDraft;
  /** The red probe that shows it, counted from 1. */
  probe: number | null;
}

/** Takes only what a reviewer may state. Whether a finding blocks, or is old, is the controller's to say. */
export function draftsOfReview({ findings }: ReviewResult): FindingDraft[] {
  return findings.map(({ severity, summary, file, line, trigger, spec, caused_by, repro, fix }) => ({
    source: 'review',
    severity,
    title: makeTitle(summary, severity),
    file: file || null,
    line: line || null,
    trigger: summary.length > MAX_TITLE_CHARACTERS ? `${summary}\n${trigger ?? ''}`.trim() : (trigger ?? ''),
    ...(spec && { spec }),
    ...(caused_by && { caused_by }),
    ...(repro && { repro }),
    ...(fix && { fix }),
  }));
}

/** A gate's findings, each with the red probe that shows it, and a finding for every red probe that the gate passed over. */
export function draftsOfGate(findings: GateFinding[], probes: Probe[]): GateDraft[] {
  const red = probes.flatMap(({ result }, index) => (result === 'fail' ? [index + 1] : []));
  const unclaimed = red.filter((probe) => !findings.some((finding) => finding.probe === probe));
  const stated = findings.map(({ title, file, line, evidence, probe: named }) => {
    const probe = (named ? red.find((each) => each === named) : unclaimed.shift()) ?? null;
    return withProbe(
      { title: makeTitle(title, 'major'), file: file || null, line: line || null, trigger: evidence },
      probe,
      probes,
    );
  });
  const passedOver = unclaimed.map((probe) => {
    const { category, check } = probes[probe - 1] as Probe;
    return withProbe(
      { title: makeTitle(`A ${category} probe is red: ${check.slice(0, 120)}`, 'major'), trigger: '' },
      probe,
      probes,
    );
  });
  return [...stated, ...passedOver];
}

function withProbe(
  stated: Omit<FindingDraft, 'source' | 'severity'>,
  number: number | null,
  probes: Probe[],
): GateDraft {
  const draft: FindingDraft = { source: 'gate', severity: 'major', ...stated };
  const probe = probes[(number ?? 0) - 1];
  if (probe?.by !== 'controller')
    return { draft: { ...draft, trigger: draft.trigger || (probe?.evidence ?? '') }, probe: null };
  const trigger = [draft.trigger, probe.evidence].filter(Boolean).join('\n');
  const reproduction = { candidate: 'fail' as const, base: probe.on_base ?? 'blocked' };
  return { draft: { ...draft, trigger, repro: probe.check, reproduction }, probe: number };
}

/** The items of one list of a `blocking` and `suggestions` report. `usual` is the level of one that states none. */
export function draftsOfItems(items: ReportItem[], usual: Severity): FindingDraft[] {
  return items.map((item) => {
    const { text, level, file, line }: Exclude<ReportItem, string> = typeof item === 'string' ? { text: item } : item;
    const severity = level ?? usual;
    return { source: 'report', severity, title: makeTitle(text, severity), file: file || null, line: line || null };
  });
}

/** A reviewer's findings as a verdict keeps them: in its order and its words, each with the controller's marks. */
export function asVerdictFindings(drafts: FindingDraft[], fixLevel: Severity, ledger: Ledger): JudgedFinding[] {
  return drafts
    .flatMap((draft) => classify([draft], fixLevel, ledger))
    .map(({ source: _, title, ...finding }) => ({ summary: title, ...finding }));
}

/** What was established about each finding, without whether it blocks, which a later acceptance may change. */
export function draftsOfVerdict(findings: JudgedFinding[]): FindingDraft[] {
  return findings.map(({ summary, slug: _, failed: __, accepted: ___, ...finding }) => ({
    source: 'review',
    title: summary,
    ...finding,
  }));
}
