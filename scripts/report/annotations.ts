import { posix } from 'node:path';
import type { ApprovalRequest, Finding } from '../schema/types.ts';
import { describeOrigin, detailsOf, ORIGINS, titleOf } from './finding-text.ts';
import type { View } from './view.ts';

/** Something still open, as plain text at a place in the repository. */
export interface Annotation {
  rule: { id: string; description: string };
  level: 'error' | 'warning';
  title: string;
  detail: string;
  file: string | null;
  line: number | null;
  /** The same from run to run, wherever the line moves. */
  fingerprint: string;
  accepted: boolean;
}

/** What code-scanning formats show: whatever blocks, then the warnings. */
export function annotationsOf({ standing, matters, spec }: View): Annotation[] {
  const undecided = matters.filter(({ decision }) => decision === 'open');
  return [
    ...standing.failed.map((finding) => annotateFinding(finding, spec)),
    ...undecided.map((matter) => annotateRequest(matter, spec)),
    ...[...standing.warnings, ...standing.accepted].map((finding) => annotateFinding(finding, spec)),
  ];
}

function annotateFinding(finding: Finding, spec: string | null): Annotation {
  const { source, guard, failed, file, line, slug, accepted = false } = finding;
  const details = detailsOf(finding).map(({ label, text }) => `${label}: ${text.trim()}`);
  return {
    rule: { id: guard ? `${source}/${guard}` : source, description: ORIGINS[source] },
    level: failed ? 'error' : 'warning',
    title: titleOf(finding),
    detail: [...details, describeOrigin(finding)].join('\n'),
    ...locate(file, line, spec),
    // Every specification has its own AC-1.
    fingerprint: source === 'check' ? `${spec}#${slug}` : slug,
    accepted,
  };
}

function annotateRequest({ guard, title, evidence, file, slug }: ApprovalRequest, spec: string | null): Annotation {
  return {
    rule: { id: `matter/${guard}`, description: 'A matter for a person' },
    level: 'error',
    title,
    detail: `${evidence.trim()}\nA person has to decide whether this is intended.`,
    ...locate(file, null, spec),
    fingerprint: slug,
    accepted: false,
  };
}

/** What names no file of the repository is shown on the specification. */
function locate(file: string | null, line: number | null, spec: string | null): Pick<Annotation, 'file' | 'line'> {
  const path = file && posix.normalize(file);
  if (!path || /^(\/|\.\.\/)/.test(path)) return { file: spec, line: null };
  return { file: path, line: line && line > 0 ? line : null };
}
