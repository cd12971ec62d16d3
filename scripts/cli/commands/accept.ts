import { asController } from '../../engine/controller.ts';
import { isWorkerWatched } from '../../engine/pending.ts';
import { openSession } from '../../engine/session.ts';
import { findAcceptable } from '../../findings/accept.ts';
import { ledgerPath } from '../../record-paths.ts';
import type { LedgerEntry } from '../../schema/types.ts';
import { formatDocument } from '../../store/documents.ts';
import { listLedgerFolders, readLedger } from '../../store/records.ts';
import { writeRecord } from '../../store/write-record.ts';
import { UsageError } from '../../usage-error.ts';
import { defineCommand, EXIT } from '../command.ts';
import { currentRun } from '../current-run.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('finding', { type: 'string', demandOption: true, describe: 'Its slug, or its title' })
      .option('reason', { type: 'string', requiresArg: true, describe: 'Why, for the ledger' })
      .example('$0 accept "An empty list throws" --reason "Callers check first"', ''),
  async run({ finding, reason }) {
    const session = openSession();
    const { slug, severity, title, ledgers } = await asController(session, () => {
      if (isWorkerWatched(currentRun(session)?.steps ?? []))
        throw new UsageError(
          'A worker has not finished, and the edit would count as its own. Accept it once the run has moved on or ended.',
        );
      return enterAcceptance(session.root, finding, reason);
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
): Promise<LedgerEntry & { ledgers: string[] }> {
  const all = listLedgerFolders(root).map((folder) => ({
    path: ledgerPath(folder),
    ledger: readLedger(root, folder),
  }));
  const entries = findAcceptable(
    all.flatMap(({ ledger }) => ledger.findings),
    name,
  );
  for (const entry of entries) Object.assign(entry, { status: 'accepted' }, reason && { reason });
  const changed = all.filter(({ ledger }) => entries.some((entry) => ledger.findings.includes(entry)));
  for (const { path, ledger } of changed) await writeRecord(root, path, formatDocument(ledger));
  return { ...(entries[0] as LedgerEntry), ledgers: changed.map(({ path }) => path) };
}
