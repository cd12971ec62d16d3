import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { CONFIG_FILE, ledgerPath, RECORDS } from '../../record-paths.ts';
import type { Base, Config, Ledger, LedgerEntry } from '../../schema/types.ts';
import { confirmedContract, readContract, readUnlessDraft } from '../../spec/read.ts';
import { parseDocument } from '../../store/documents.ts';
import { readConfig, readLedger } from '../../store/records.ts';
import { unlessRefused } from '../../usage-error.ts';
import type { Contract } from '../../workflow/contract.ts';
import { findCommit } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { readTreeFile } from '../../workspace/trees.ts';

const USUAL_SPEC = 'IA.md';

export interface TrustRequest {
  /** Relative to the root. Without it, IA.md applies if it is confirmed. */
  spec?: string;
  trustBranch: boolean;
  /** The folder of the ledger, where that is a piece's. */
  records?: string;
}

/** What a change is judged by. */
export interface Trusted {
  config: Config;
  /** Whether that is the base's, in place of the file on disk. */
  hasBaseConfig: boolean;
  ledger: Ledger;
  contract: Contract | null;
  /** The text of a `prompt_file`. */
  readPrompt(path: string): Promise<string>;
  /** What was set aside, for the user to see. `readPrompt` may add to it. */
  notes: string[];
}

/** The texts of a file that the commits under review changed. Null where a side lacks it. */
type Changed = { base: string | null; head: string | null };

/**
 * A branch cannot grade itself: where its commits change a file that it is judged by, the base's version applies.
 * What is not committed is the user's own doing, and counts.
 */
export async function readTrusted(repository: Repository, base: Base, request: TrustRequest): Promise<Trusted> {
  const { root } = repository;
  const { spec, trustBranch, records = RECORDS } = request;
  const head = trustBranch ? null : await findCommit(root, 'HEAD');
  const notes: string[] = [];
  const setAside = (path: string): number =>
    notes.push(`This branch changes ${path}, so it applies as on the base, ${base.ref}. --trust-branch overrides.`);
  const findChange = async (path: string): Promise<Changed | null> => {
    if (!head || !base.commit || head === base.commit) return null;
    return findChangeIn(repository, base.commit, head, path);
  };

  const [specFile, ledgerFile] = [spec ?? USUAL_SPEC, ledgerPath(records)];
  const [ofConfig, ofLedger, ofSpec] = await Promise.all([CONFIG_FILE, ledgerFile, specFile].map(findChange));
  if (ofConfig) setAside(CONFIG_FILE);
  const config = ofConfig
    ? parseDocument('config', ofConfig.base ?? '{}', `${base.ref}:${CONFIG_FILE}`)
    : readConfig(root);

  const onDisk = readLedger(root, records);
  const ledger = ofLedger ? withoutOwnAcceptances(onDisk, ofLedger, ledgerFile) : onDisk;
  if (JSON.stringify(ledger) !== JSON.stringify(onDisk)) setAside(ledgerFile);

  // A specification that the branch brings, or is the first to confirm, replaces no earlier promise.
  const promised = ofSpec?.base ? unlessRefused(() => confirmedContract(ofSpec.base ?? '', specFile)) : null;
  if (promised) setAside(specFile);
  const contract = promised ?? (spec === undefined ? usualContract(root, notes) : readContract(root, spec));

  const readPrompt = async (path: string): Promise<string> => {
    const changed = await findChange(path);
    if (!changed) return readFileSync(join(root, path), 'utf8');
    setAside(path);
    return changed.base ?? '';
  };
  return { config, hasBaseConfig: Boolean(ofConfig), ledger, contract, readPrompt, notes };
}

/** The file may be reached through a symbolic link, so the path that it really has counts too. */
async function findChangeIn(repository: Repository, from: string, to: string, path: string): Promise<Changed | null> {
  const file = join(repository.root, path);
  const names = [file, existsSync(file) ? realpathSync(file) : file].map((each) => relative(repository.root, each));
  for (const name of new Set(names)) {
    const [base, head] = await Promise.all([readTreeFile(repository, from, name), readTreeFile(repository, to, name)]);
    if (base !== head) return { base, head };
  }
  return null;
}

/** Only an acceptance bears on a verdict, so the rest of the ledger stays as it is on disk. */
function withoutOwnAcceptances({ findings }: Ledger, changed: Changed, file: string): Ledger {
  const acceptedIn = (text: string | null, side: string): LedgerEntry[] =>
    text === null ? [] : parseDocument('ledger', text, `${side}:${file}`).findings.filter(isAccepted);
  const [onBase, onHead] = [acceptedIn(changed.base, 'base'), acceptedIn(changed.head, 'HEAD')];
  const holds = (entries: LedgerEntry[], entry: LedgerEntry): boolean =>
    entries.some(({ slug, severity }) => slug === entry.slug && severity === entry.severity);
  return {
    findings: findings.map((entry) => {
      if (!isAccepted(entry) || !holds(onHead, entry) || holds(onBase, entry)) return entry;
      return onBase.find(({ slug }) => slug === entry.slug) ?? { ...entry, status: 'open' };
    }),
  };
}

function isAccepted({ status }: LedgerEntry): boolean {
  return status === 'accepted';
}

function usualContract(root: string, notes: string[]): Contract | null {
  if (!existsSync(join(root, USUAL_SPEC))) return null;
  const contract = readUnlessDraft(root, USUAL_SPEC);
  if (!contract) notes.push(`${USUAL_SPEC} is not confirmed, so it was left out and no check ran.`);
  return contract;
}
