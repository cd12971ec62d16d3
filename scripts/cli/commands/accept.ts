import { asController } from '../../engine/controller.ts';
import { currentRun } from '../../engine/current-run.ts';
import { isWorkerWatched } from '../../engine/pending.ts';
import { openSession } from '../../engine/session.ts';
import { findAcceptable, linkEntries, withAcceptances } from '../../findings/acceptances.ts';
import { worstFirst } from '../../findings/finding.ts';
import { ACCEPTED, ledgerPath } from '../../record-paths.ts';
import type { LedgerEntry } from '../../schema/types.ts';
import { readAcceptances, writeAcceptance } from '../../store/acceptance-files.ts';
import { formatDocument } from '../../store/documents.ts';
import { listLedgerFolders, readLedger, writeRecord } from '../../store/records.ts';
import { UsageError } from '../../usage-error.ts';
import { defineCommand, EXIT } from '../command.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('finding', { type: 'string', demandOption: true, describe: 'Its slug, or its title' })
      .option('reason', { type: 'string', requiresArg: true, describe: 'Why, for whoever reads the acceptance' })
      .option('same-as', {
        type: 'string',
        requiresArg: true,
        describe: 'The slug or title of the accepted finding that this one rewords',
      })
      .example('$0 accept "An empty list throws" --reason "Callers check first"', '')
      .example('$0 accept "No items crash it" --same-as "An empty list throws"', ''),
  async run({ finding, reason, sameAs }) {
    const session = openSession();
    const { slug, severity, title, path, ledgers } = await asController(session, () => {
      if (isWorkerWatched(currentRun(session)?.steps ?? []))
        throw new UsageError(
          'A worker has not finished, and the edit would count as its own. Accept it once the run has moved on or ended.',
        );
      return enterAcceptance(session.root, finding, reason, sameAs);
    });
    return {
      exit: EXIT.success,
      data: { accepted: slug, severity, title, acceptance: path, ledgers },
      text: [
        `Accepted in ${path}: [${severity}] ${title}`,
        'From the next run or review on, it blocks only at a higher severity.',
        'Commit that file to share it. Once committed, it counts from when it reaches the base branch.',
      ].join('\n'),
    };
  },
});

async function enterAcceptance(
  root: string,
  name: string,
  reason?: string,
  sameAs?: string,
): Promise<LedgerEntry & { path: string; ledgers: string[] }> {
  const filed = readAcceptances(root);
  const all = listLedgerFolders(root).map((folder) => ({
    path: ledgerPath(folder),
    ledger: withAcceptances(readLedger(root, folder), filed),
  }));
  const ledgers = all.map(({ ledger }) => ledger);
  const named = findAcceptable(
    ledgers.flatMap(({ findings }) => findings),
    name,
  );
  const acceptances =
    sameAs === undefined ? named.map((entry) => ({ entry, reason })) : linkEntries(ledgers, named, sameAs, reason);
  const entries = acceptances.map(({ entry, reason }) => {
    // One that needs no file does not come to depend on this one.
    const mark = entry.status !== 'accepted' && { status: 'accepted', by_file: true };
    return Object.assign(entry, mark, reason && { reason });
  });
  const worst = entries.toSorted(worstFirst)[0] as LedgerEntry;
  const { slug, severity, title, file } = worst;
  const accepted_at = new Date().toISOString();
  const path = await writeAcceptance(root, { slug, severity, title, file, reason: worst.reason, accepted_at });

  const changed = all.flatMap(({ path, ledger }) => {
    const findings = ledger.findings.filter(({ spec }) => spec !== ACCEPTED);
    return entries.some((entry) => findings.includes(entry)) ? [{ path, findings }] : [];
  });
  for (const { path, findings } of changed) await writeRecord(root, path, formatDocument({ findings }));
  return { ...worst, path, ledgers: changed.map(({ path }) => path) };
}
