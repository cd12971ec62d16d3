import { asController } from '../../engine/controller.ts';
import { currentRun } from '../../engine/current-run.ts';
import { isWorkerWatched } from '../../engine/pending.ts';
import { openSession } from '../../engine/session.ts';
import { findAcceptable, linkEntries } from '../../findings/acceptances.ts';
import { ledgerPath } from '../../record-paths.ts';
import type { LedgerEntry } from '../../schema/types.ts';
import { formatDocument } from '../../store/documents.ts';
import { listLedgerFolders, readLedger, writeRecord } from '../../store/records.ts';
import { UsageError } from '../../usage-error.ts';
import { defineCommand, EXIT } from '../command.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('finding', { type: 'string', demandOption: true, describe: 'Its slug, or its title' })
      .option('reason', { type: 'string', requiresArg: true, describe: 'Why, for the ledger' })
      .option('same-as', {
        type: 'string',
        requiresArg: true,
        describe: 'The slug or title of the accepted finding that this one rewords',
      })
      .example('$0 accept "An empty list throws" --reason "Callers check first"', '')
      .example('$0 accept "No items crash it" --same-as "An empty list throws"', ''),
  async run({ finding, reason, sameAs }) {
    const session = openSession();
    const { slug, severity, title, ledgers } = await asController(session, () => {
      if (isWorkerWatched(currentRun(session)?.steps ?? []))
        throw new UsageError(
          'A worker has not finished, and the edit would count as its own. Accept it once the run has moved on or ended.',
        );
      return enterAcceptance(session.root, finding, reason, sameAs);
    });
    return {
      exit: EXIT.success,
      data: { accepted: slug, severity, title, ledgers },
      text: `Accepted in ${ledgers.join(', ')}: [${severity}] ${title}\nFrom the next run or review on, it blocks only at a higher severity.`,
    };
  },
});

async function enterAcceptance(
  root: string,
  name: string,
  reason?: string,
  sameAs?: string,
): Promise<LedgerEntry & { ledgers: string[] }> {
  const all = listLedgerFolders(root).map((folder) => ({
    path: ledgerPath(folder),
    ledger: readLedger(root, folder),
  }));
  const ledgers = all.map(({ ledger }) => ledger);
  const named = findAcceptable(
    ledgers.flatMap(({ findings }) => findings),
    name,
  );
  const acceptances =
    sameAs === undefined ? named.map((entry) => ({ entry, reason })) : linkEntries(ledgers, named, sameAs, reason);
  for (const { entry, reason } of acceptances) Object.assign(entry, { status: 'accepted' }, reason && { reason });
  const entries = acceptances.map(({ entry }) => entry);
  const changed = all.filter(({ ledger }) => entries.some((entry) => ledger.findings.includes(entry)));
  for (const { path, ledger } of changed) await writeRecord(root, path, formatDocument(ledger));
  return { ...(entries[0] as LedgerEntry), ledgers: changed.map(({ path }) => path) };
}
