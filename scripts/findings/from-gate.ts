import type { GateFinding, Probe } from '../schema/types.ts';
import type { FindingDraft } from './draft.ts';
import { makeTitle } from './title.ts';

export interface GateDraft {
  draft: FindingDraft;
  /** The red probe that shows it, counted from 1. */
  probe: number | null;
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
