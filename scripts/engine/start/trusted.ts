import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { withAcceptances } from '../../findings/acceptances.ts';
import { ACCEPTED, CONFIG_FILE, ledgerPath, RECORDS } from '../../record-paths.ts';
import type { Acceptance, Base, Config, Ledger, LedgerEntry } from '../../schema/types.ts';
import { confirmedContract, readContract } from '../../spec/read.ts';
import { listAcceptanceFiles, readAcceptances } from '../../store/acceptance-files.ts';
import { isConfirmedHere } from '../../store/confirmations.ts';
import { parseDocument } from '../../store/documents.ts';
import { programOf, recordsOf, relatedSpecs } from '../../store/programs.ts';
import { readConfig, readLedger } from '../../store/records.ts';
import { unlessRefused } from '../../usage-error.ts';
import type { Contract } from '../../workflow/contract.ts';
import { findCommit } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { changedFiles, readTreeFile } from '../../workspace/trees.ts';
import { chooseSpec } from './choose-spec.ts';
import { isFinishedOn } from './finished.ts';
import type { Request } from './request.ts';

export type TrustRequest = Pick<Request, 'spec' | 'noSpec' | 'isPicked'> & { trustBranch: boolean };

/** What a change is judged by. */
export interface Trusted {
  config: Config;
  /** Whether that is the base's, in place of the file on disk. */
  hasBaseConfig: boolean;
  /** The folder of the ledger and the archives. */
  records: string;
  ledger: Ledger;
  contract: Contract | null;
  /** Whether the user named the specification in this command. Otherwise it was picked for them, or there is none. */
  isSpecNamed: boolean;
  /** Whether every text that it takes a check from was confirmed on this machine, in this worktree. */
  isSpecConfirmedHere: boolean;
  /** What the user should know of how it was picked. */
  choiceNotes: string[];
  /** The text of a `prompt_file`. */
  readPrompt(path: string): Promise<string>;
  /** What was set aside, for the user to see. `readPrompt` may add to it. */
  notes: string[];
}

/** The commits under review. */
type Commits = { from: string; to: string };

/** The texts of a file that the commits under review changed. Null where a side lacks it. */
type Changed = { base: string | null; head: string | null };

/**
 * A branch cannot grade itself: where its commits change a file that it is judged by, the base's version applies.
 * What is not committed is the user's own doing, and counts.
 */
export async function readTrusted(repository: Repository, base: Base, request: TrustRequest): Promise<Trusted> {
  const { root } = repository;
  const head = request.trustBranch ? null : await findCommit(root, 'HEAD');
  const notes: string[] = [];
  const setAside = (path: string): number =>
    notes.push(`This branch changes ${path}, so it applies as on the base, ${base.ref}. --trust-branch overrides.`);
  const commits = head && base.commit && head !== base.commit ? { from: base.commit, to: head } : null;
  const findChange = async (path: string): Promise<Changed | null> =>
    commits && findChangeIn(repository, commits, path);
  // A specification that the branch brings, is the first to confirm or finds finished replaces no earlier promise.
  const findPromise = async (path: string): Promise<Contract | null> => {
    const text = (await findChange(path))?.base;
    const promised = text ? unlessRefused(() => confirmedContract(text, path)) : null;
    return promised && !(await isFinishedOn(repository, base.commit, promised)) ? promised : null;
  };

  const { spec, notes: choiceNotes } =
    request.spec !== undefined || request.noSpec
      ? { spec: request.spec, notes: [] }
      : await chooseSpec(repository, base.commit, async (path) => (await findPromise(path)) !== null);
  const records = spec === undefined ? RECORDS : recordsOf(root, spec);
  const ledgerFile = ledgerPath(records);
  const [ofConfig, ofLedger] = await Promise.all([CONFIG_FILE, ledgerFile].map(findChange));
  if (ofConfig) setAside(CONFIG_FILE);
  const config = ofConfig
    ? parseDocument('config', ofConfig.base ?? '{}', `${base.ref}:${CONFIG_FILE}`)
    : readConfig(root);

  const onDisk = readLedger(root, records);
  const entries = ofLedger ? withoutOwnAcceptances(onDisk, ofLedger, ledgerFile) : onDisk;
  if (JSON.stringify(entries) !== JSON.stringify(onDisk)) setAside(ledgerFile);
  const { acceptances, hasOwn } = await readCountingAcceptances(repository, commits);
  if (hasOwn) setAside(`${ACCEPTED}/`);

  const { contract, sources } =
    spec === undefined ? { contract: null, sources: [] } : await readVersions(root, spec, findPromise, setAside);

  const readPrompt = async (path: string): Promise<string> => {
    const changed = await findChange(path);
    if (!changed) return readFileSync(join(root, path), 'utf8');
    setAside(path);
    return changed.base ?? '';
  };
  return {
    ...{ config, hasBaseConfig: Boolean(ofConfig), records, ledger: withAcceptances(entries, acceptances) },
    ...{ contract, choiceNotes, readPrompt, notes },
    isSpecNamed: request.spec !== undefined && !request.isPicked,
    isSpecConfirmedHere: contract !== null && sources.every((each) => isConfirmedHere(root, each)),
  };
}

/** The contract, with the checks of both versions of a promise that the branch alters, and every text that gives it one. */
async function readVersions(
  root: string,
  spec: string,
  findPromise: (path: string) => Promise<Contract | null>,
  setAside: (path: string) => void,
): Promise<{ contract: Contract; sources: Contract[] }> {
  const readOwn = (path: string): Contract[] => unlessRefused(() => [readContract(root, path)]) ?? [];
  const promised = await findPromise(spec);
  if (promised) setAside(spec);
  const main = promised ?? readContract(root, spec);
  const others = promised ? readOwn(spec).map((version) => ({ name: 'branch', version })) : [];
  const pieces = programOf(root, spec) === null ? relatedSpecs(root, spec).slice(1) : [];
  for (const piece of pieces) {
    const version = await findPromise(piece);
    if (!version) continue;
    setAside(piece);
    others.push({ name: `base/${piece.split('/').at(-2)}`, version });
  }
  const checks = others.flatMap(({ name, version }) => furtherChecks(main, version, name));
  return {
    contract: { ...main, criteria: [...main.criteria, ...checks] },
    sources: [main, ...others.map(({ version }) => version), ...pieces.flatMap(readOwn)],
  };
}

function furtherChecks({ criteria }: Contract, version: Contract, name: string): Contract['criteria'] {
  const known = new Set(criteria.map(({ command, expect }) => JSON.stringify([command, expect])));
  return version.criteria
    .filter(({ command, expect }) => command !== null && !known.has(JSON.stringify([command, expect])))
    .map((criterion) => ({ ...criterion, id: `${name}/${criterion.id}`, batch: null, assertion: null, manual: null }));
}

/** The acceptance files on disk. One that the commits add or alter, or reach by a link of theirs, is read from the base. */
async function readCountingAcceptances(
  repository: Repository,
  commits: Commits | null,
): Promise<{ acceptances: Acceptance[]; hasOwn: boolean }> {
  const { root } = repository;
  const files = listAcceptanceFiles(root);
  if (!commits || files.length === 0) return { acceptances: readAcceptances(root, files), hasOwn: false };
  // A file system may ignore case where git does not.
  const asFolder = (path: string): string => `${path.toLowerCase()}/`;
  const changed = (await changedFiles(repository, commits.from, commits.to)).map(({ path }) => asFolder(path));
  const own = files.filter((file) =>
    namesOf(root, file).some((name) => changed.some((path) => asFolder(name).startsWith(path))),
  );
  const acceptances = readAcceptances(
    root,
    files.filter((file) => !own.includes(file)),
  );
  for (const file of own) {
    const text = await readTreeFile(repository, commits.from, file);
    if (text !== null) acceptances.push(parseDocument('acceptance', text, `base:${file}`));
  }
  return { acceptances, hasOwn: own.length > 0 };
}

/** A file may be reached through a symbolic link, so the path that it really has counts too. */
function namesOf(root: string, path: string): string[] {
  const file = join(root, path);
  return [...new Set([file, existsSync(file) ? realpathSync(file) : file].map((each) => relative(root, each)))];
}

async function findChangeIn(repository: Repository, { from, to }: Commits, path: string): Promise<Changed | null> {
  for (const name of namesOf(repository.root, path)) {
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
