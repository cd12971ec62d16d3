import type { LedgerEntry } from '../schema/types.ts';
import { UsageError } from '../usage-error.ts';
import { isEstablished } from './classify.ts';

const MAX_LISTED = 10;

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
export function findNamed(entries: LedgerEntry[], name: string): LedgerEntry[] {
  const bySlug = entries.filter(({ slug }) => slug === name);
  const found = bySlug.length > 0 ? bySlug : entries.filter(({ title }) => fold(title) === fold(name));
  if (new Set(found.map(({ slug }) => slug)).size > 1)
    throw new UsageError(`Several findings are titled "${name}". Name one by its slug:\n${listChoices(found)}`);
  return found;
}

export function fold(title: string): string {
  return title.trim().replace(/\s+/g, ' ').toLowerCase();
}

function listChoices(entries: LedgerEntry[]): string {
  const lines = [...new Set(entries.map(({ slug, title }) => `  ${slug}  ${title}`))];
  const more = lines.length - MAX_LISTED;
  return [...lines.slice(-MAX_LISTED), ...(more > 0 ? [`  and ${more} older`] : [])].join('\n');
}
