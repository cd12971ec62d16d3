import type { Finding, Ledger, LedgerEntry } from '../schema/types.ts';

/** One run's view of the ledger: the entries of its own specification, by slug. */
export interface Book {
  spec: string;
  at: string;
  entries: Map<string, LedgerEntry>;
  seen: Set<string>;
  /** What turned to `pass` during this run. */
  passed: Set<string>;
}

export function openBook({ findings }: Ledger, spec: string, at: string): Book {
  const own = findings.filter((entry) => entry.spec === spec);
  return {
    spec,
    at,
    entries: new Map(own.map((entry) => [entry.slug, { ...entry }])),
    seen: new Set(),
    passed: new Set(),
  };
}

/** Enters the findings, and marks those that had passed earlier in this run. */
export function recordSightings(book: Book, findings: Finding[]): Finding[] {
  return findings.map((finding) => {
    const { slug, severity, title, file, source } = finding;
    const known = book.entries.get(slug);
    const sighting = { slug, severity, title, file, first_seen: known?.first_seen ?? book.at, last_seen: book.at };
    // An acceptance covers the severity that the user saw, so a milder sighting does not narrow it.
    const kept =
      finding.accepted && known ? { severity: known.severity, ...(known.reason && { reason: known.reason }) } : {};
    book.entries.set(slug, { ...sighting, status: nextStatus(finding, known), spec: book.spec, source, ...kept });
    book.seen.add(slug);
    // A person is asked only when all else has passed, so their silence in between resolved nothing.
    return book.passed.has(slug) && source !== 'person' ? { ...finding, recurred: true } : finding;
  });
}

/** Turns what is no longer found to `pass`. Only a gate can speak for an earlier run's gate finding. */
export function passUnseen(book: Book, findings: Pick<Finding, 'slug'>[], { gated }: { gated: boolean }): void {
  const found = new Set(findings.map(({ slug }) => slug));
  for (const entry of book.entries.values()) {
    if (found.has(entry.slug) || entry.status === 'pass' || entry.status === 'accepted') continue;
    if (!gated && entry.source === 'gate' && !book.seen.has(entry.slug)) continue;
    entry.status = 'pass';
    book.passed.add(entry.slug);
  }
}

/** Writes what a run learnt over the ledger as it is now. Doing so twice changes nothing. */
export function closeBook(book: Book, { findings }: Ledger): Ledger {
  const touched = new Map([...book.entries].filter(([slug]) => book.seen.has(slug) || book.passed.has(slug)));
  const updated = findings.map((entry) => {
    const own = entry.spec === book.spec ? touched.get(entry.slug) : undefined;
    if (!own) return entry;
    touched.delete(entry.slug);
    const acceptedMeanwhile = entry.status === 'accepted' && entry.severity === own.severity;
    return acceptedMeanwhile ? { ...entry, last_seen: own.last_seen } : own;
  });
  return { findings: [...updated, ...touched.values()] };
}

function nextStatus(finding: Finding, known: LedgerEntry | undefined): LedgerEntry['status'] {
  if (finding.accepted) return 'accepted';
  return known?.status === 'pass' || known?.status === 'recurred' ? 'recurred' : 'open';
}
