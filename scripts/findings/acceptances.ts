import { ACCEPTED } from '../record-paths.ts';
import type { Acceptance, Finding, Ledger, LedgerEntry, Severity } from '../schema/types.ts';
import { UsageError } from '../usage-error.ts';
import { isAtLeast, isEstablished, worstFirst } from './finding.ts';

const MAX_LISTED = 10;

/** The ledger as it reads beside the acceptance files that count. An acceptance that 0.1.0 made in it needs no file. */
export function withAcceptances({ findings }: Ledger, acceptances: Acceptance[]): Ledger {
  const filed = acceptances
    .toSorted((a, b) => worstFirst(a, b) || Date.parse(b.accepted_at) - Date.parse(a.accepted_at))
    .map(entryOf);
  const given = [...filed, ...findings.filter(({ by_file }) => !by_file)];
  const entries = findings.map((entry): LedgerEntry => {
    if (!entry.by_file) return entry;
    const { by_file: _, reason: __, ...bare } = entry;
    const cover = findCover(given, entry);
    return cover ? { ...entry, reason: cover.reason } : { ...bare, status: 'open' };
  });
  for (const entry of filed) if (!findCover(entries, entry)) entries.push(entry);
  return { findings: entries };
}

function entryOf({ accepted_at: at, ...finding }: Acceptance): LedgerEntry {
  return { ...finding, first_seen: at, last_seen: at, status: 'accepted', spec: ACCEPTED, by_file: true };
}

function findCover(entries: LedgerEntry[], { slug, severity }: LedgerEntry): LedgerEntry | undefined {
  const ofFinding = entries.filter((entry) => entry.slug === slug);
  return acceptancesAt(ofFinding, severity)[0];
}

/** The entries, one for each task that saw it, of the one finding with this slug or title. It must be acceptable. */
export function findAcceptable(entries: LedgerEntry[], name: string): LedgerEntry[] {
  const found = findNamed(entries, name);
  if (found.length === 0) {
    const open = entries.filter((entry) => ['open', 'recurred'].includes(entry.status) && !isEstablished(entry));
    const advice =
      open.length > 0 ? `Name one of these:\n${listChoices(open)}` : 'None is open; `veriloop review` finds them.';
    throw new UsageError(`No finding has the slug or title "${name}". ${advice}`);
  }

  const acceptable = found.filter((entry) => !isEstablished(entry));
  if (acceptable.length > 0) return acceptable;
  const what = found[0]?.source === 'check' ? 'a red check' : `a failure that a ${found[0]?.source} established`;
  throw new UsageError(
    `"${name}" is ${what}, which cannot be accepted. Repair it with \`veriloop fix\`, or change the specification and confirm it again.`,
  );
}

/** The entries of the one finding with this slug or title, or none. */
function findNamed(entries: LedgerEntry[], name: string): LedgerEntry[] {
  const bySlug = entries.filter(({ slug }) => slug === name);
  const found = bySlug.length > 0 ? bySlug : entries.filter(({ title }) => fold(title) === fold(name));
  if (new Set(found.map(({ slug }) => slug)).size > 1)
    throw new UsageError(`Several findings are titled "${name}". Name one by its slug:\n${listChoices(found)}`);
  return found;
}

function fold(title: string): string {
  return title.trim().replace(/\s+/g, ' ').toLowerCase();
}

function listChoices(entries: LedgerEntry[]): string {
  const lines = [...new Set(entries.map(({ slug, title }) => `  ${slug}  ${title}`))];
  const more = lines.length - MAX_LISTED;
  return [...lines.slice(-MAX_LISTED), ...(more > 0 ? [`  and ${more} older`] : [])].join('\n');
}

/** The acceptance that a finding is most likely to reword. It is a guess for the user, and decides nothing. */
export function likelyAcceptance(finding: Finding, { findings }: Ledger): LedgerEntry | undefined {
  if (isEstablished(finding)) return undefined;
  const others = findings.filter(({ file, slug }) => file === finding.file && slug !== finding.slug);
  const closeness = ({ title }: LedgerEntry): number => similarity(finding.title, title);
  return acceptancesAt(others, finding.severity).sort((a, b) => closeness(b) - closeness(a))[0];
}

/**
 * Those of a finding's entries that the earlier finding's acceptance covers in their own ledger, with the reason to record.
 * Its current entry must be among them, or the link would succeed and leave the finding blocking.
 */
export function linkEntries(
  ledgers: Ledger[],
  entries: LedgerEntry[],
  earlierName: string,
  reason?: string,
): { entry: LedgerEntry; reason: string }[] {
  const beside = (entry: LedgerEntry): LedgerEntry[] =>
    ledgers.find(({ findings }) => findings.includes(entry))?.findings ?? [];
  const current = currentEntry(ledgers, entries);
  findAcceptable([current], current.slug);
  const earlier = findNamed(entries.flatMap(beside), earlierName);
  if (earlier.some((entry) => entries.includes(entry))) throw new UsageError('A finding cannot be linked to itself.');

  const earlierBeside = (entry: LedgerEntry): LedgerEntry[] => beside(entry).filter((other) => earlier.includes(other));
  const links = entries.flatMap((entry) => {
    const [accepted] = acceptancesAt(earlierBeside(entry), entry.severity);
    if (!accepted) return [];
    return { entry, reason: [`Same as ${accepted.slug}`, reason || accepted.reason].filter(Boolean).join(': ') };
  });
  if (links.some(({ entry }) => entry === current)) return links;
  const why = whyNoLink(earlierBeside(current), earlierName);
  throw new UsageError(`${why} Name another, or accept this one without --same-as.`);
}

/** Of all of a finding's entries, acceptable or not, the unresolved one seen last, or else the one seen last. */
function currentEntry(ledgers: Ledger[], [named]: LedgerEntry[]): LedgerEntry {
  const all = ledgers
    .flatMap(({ findings }) => findings.filter(({ slug }) => slug === named?.slug))
    .sort((a, b) => Date.parse(b.last_seen) - Date.parse(a.last_seen));
  return all.find(({ status }) => status === 'open' || status === 'recurred') ?? (all[0] as LedgerEntry);
}

function whyNoLink(earlier: LedgerEntry[], name: string): string {
  if (earlier.length === 0) return `No finding in the same ledger has the slug or title "${name}".`;
  const accepted = earlier.find(({ status }) => status === 'accepted');
  return accepted ? `"${name}" is accepted at a lower severity, ${accepted.severity}.` : `"${name}" is not accepted.`;
}

/** Those with a reason come first: a later task that sees an accepted finding enters it again, without one. */
function acceptancesAt(entries: LedgerEntry[], level: Severity): LedgerEntry[] {
  return entries
    .filter(({ status, severity }) => status === 'accepted' && isAtLeast(severity, level))
    .sort((a, b) => Number(!a.reason) - Number(!b.reason));
}

/** From 0 to 1. Runs of three characters match across inflections, and in scripts without spaces. */
function similarity(a: string, b: string): number {
  const [ofA, ofB] = [trigramsOf(a), trigramsOf(b)];
  return [...ofA].filter((trigram) => ofB.has(trigram)).length / new Set([...ofA, ...ofB]).size;
}

function trigramsOf(title: string): Set<string> {
  const characters = [...` ${fold(title)} `];
  return new Set(characters.slice(2).map((_, index) => characters.slice(index, index + 3).join('')));
}
