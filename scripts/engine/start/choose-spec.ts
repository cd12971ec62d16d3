import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { contractDigest } from '../../spec/digest.ts';
import { parseContract } from '../../spec/parse.ts';
import { readContract, readUnlessDraft } from '../../spec/read.ts';
import { readSource } from '../../spec/source.ts';
import { programAround, programOf, SPEC_NAME, SPECS_FOLDER } from '../../store/programs.ts';
import { listFolders } from '../../store/records.ts';
import { UsageError, unlessRefused } from '../../usage-error.ts';
import { nameSome, shellWord } from '../../wording.ts';
import type { Contract } from '../../workflow/contract.ts';
import { resolveBase } from '../../workspace/base.ts';
import { findCommit, git, splitRecords } from '../../workspace/git.ts';
import { withIndex } from '../../workspace/index-file.ts';
import { finishedSpecDigest, isReportFile } from '../../workspace/records.ts';
import type { Repository } from '../../workspace/repository.ts';
import { readTreeFile } from '../../workspace/trees.ts';
import { isFinishedOn, REVIEW_NAMES, reviewsBeside } from './finished.ts';

export interface Choice {
  spec: string | undefined;
  notes: string[];
}

/**
 * The specification that judges a change, where the user named none: the one that the change works on, else the root's.
 * `isPromised` says whether the base's version of a file binds the branch, whatever the branch has made of it.
 */
export async function chooseSpec(
  repository: Repository,
  base: string | null,
  isPromised: (spec: string) => Promise<boolean>,
): Promise<Choice> {
  const { root } = repository;
  const notes: string[] = [];
  const applies = async (spec: string): Promise<boolean> => {
    if (await isPromised(spec)) return true;
    if (!existsSync(join(root, spec))) return false;
    const contract = readUnlessDraft(root, spec);
    if (!contract) notes.push(`${spec} is not confirmed, so it was left out.`);
    return contract !== null && !(await isFinishedOn(repository, base, contract));
  };

  const touched = await listTouchedSpecs(repository, base);
  const present = touched.filter((spec) => existsSync(join(root, spec)));
  const own = await filterInTurn(present, applies);
  // A branch may drop a plan, but not put another in its place unseen, as moving it would.
  const isWritten = async (spec: string): Promise<boolean> =>
    base !== null && (await readTreeFile(repository, base, spec)) !== readFileSync(join(root, spec), 'utf8');
  const deleted = touched.filter((spec) => !present.includes(spec));
  if (deleted.length > 0 && (await filterInTurn(own, isWritten)).length > 0)
    own.push(...(await filterInTurn(deleted, isPromised)));
  // A program's own specification has its pieces' checks.
  const [spec, ...others] = own.filter((each) => !own.includes(`${programOf(root, each)}/${SPEC_NAME}`));
  if (spec === undefined)
    return { spec: !present.includes(SPEC_NAME) && (await applies(SPEC_NAME)) ? SPEC_NAME : undefined, notes };
  if (others.length > 0) {
    throw new UsageError(
      `This change works on several specifications: ${nameSome([spec, ...others])}. Name one, or pass --no-spec.`,
    );
  }
  if (spec !== SPEC_NAME) notes.push(`${spec} applies, since this change works on it.`);
  return { spec, notes };
}

/** The task that `run`, `start` or `confirm` means, where the user named none. It need not be confirmed. */
export async function chooseTask(repository: Repository, verb: 'run' | 'confirm', baseName?: string): Promise<string> {
  const { root } = repository;
  // Work that is still to be done needs no target branch.
  const base = await resolveBase(repository, baseName).then(
    ({ commit }) => commit,
    () => findCommit(root, 'HEAD'),
  );
  const touched = await listTouchedSpecs(repository, base);
  const usual = [SPEC_NAME, ...listFolders(root, SPECS_FOLDER).map((folder) => `${folder}/${SPEC_NAME}`)];
  const all = [...new Set([...usual, ...touched])].filter(
    (spec) => existsSync(join(root, spec)) && programOf(root, spec) === null,
  );
  const texts = new Map(all.map((spec) => [spec, unlessRefused(() => parseContract(readSource(root, spec), spec))]));
  let open = await filterInTurn(all, async (spec) => {
    const contract = texts.get(spec);
    // A report that is as on the base answers without a search of the base, which would be one for each merged task.
    if (spec !== SPEC_NAME && !touched.includes(spec) && isMetInWorktree(root, contract)) return false;
    return !contract || !(await isFinishedOn(repository, base, contract));
  });
  const preferences: ((spec: string) => boolean)[] = [
    (spec) => !isMetInWorktree(root, texts.get(spec)),
    (spec) => spec === SPEC_NAME,
    (spec) => touched.includes(spec),
    (spec) => (unlessRefused(() => readContract(root, spec)) !== null) === (verb === 'run'),
  ];
  for (const isPreferred of preferences) open = open.some(isPreferred) ? open.filter(isPreferred) : open;

  const [spec = SPEC_NAME, ...others] = open;
  if (others.length > 0) throw new UsageError(`Several specifications are unfinished: ${nameSome(open)}. Name one.`);
  if (open.length === 0 && all.length > 0 && (verb === 'run' || !all.includes(SPEC_NAME))) {
    throw new UsageError(
      `Every specification is finished: ${nameSome(all)}. Write the next with \`veriloop draft "what you want"\`, or name one.`,
    );
  }
  const program = programAround(root, spec);
  if (program) throw new UsageError(`${program} is a program, so name it: \`veriloop ${verb} ${shellWord(program)}\`.`);
  return spec;
}

/** Those that differ from the base, deleted ones too, or whose REVIEW.md does: a task may be merged as a plan before it is built. */
async function listTouchedSpecs(repository: Repository, base: string | null): Promise<string[]> {
  const { root } = repository;
  const patterns = [SPEC_NAME, ...REVIEW_NAMES].map((name) => `:(glob)**/${name}`);
  const output = await withIndex(repository, async (index) => {
    if (base) await git(repository, ['read-tree', base], { index });
    const args = ['ls-files', '-z', '--modified', '--others', '--exclude-standard', '--', ...patterns];
    return git(repository, args, { index, workTree: root });
  });
  const specs = splitRecords(output)
    .filter((path) => posix.basename(path) === SPEC_NAME || isReportFile(join(root, path)))
    .map((path) => posix.join(posix.dirname(path), SPEC_NAME));
  return [...new Set(specs)].sort();
}

function isMetInWorktree(root: string, contract: Contract | null | undefined): boolean {
  if (!contract) return false;
  return reviewsBeside(contract.path)
    .map((path) => join(root, path))
    .some((file) => isReportFile(file) && finishedSpecDigest(readFileSync(file, 'utf8')) === contractDigest(contract));
}

async function filterInTurn(specs: string[], holds: (spec: string) => Promise<boolean>): Promise<string[]> {
  const kept: string[] = [];
  for (const spec of specs) if (await holds(spec)) kept.push(spec);
  return kept;
}
