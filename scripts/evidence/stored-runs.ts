import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { digestOfJson } from '../digest.ts';
import { ownVersion } from '../pack.ts';
import { controlPath } from '../workspace/checkout-state.ts';
import { type Observed, timeoutSecsOf } from './run-check.ts';
import { describeEquipment, type ScratchCheckout } from './scratch-checkout.ts';

const MAX_KEPT_RUNS = 64;
/** No key can cover the compilers and services of the machine, so a kept result grows old. */
const MAX_KEPT_MS = 24 * 60 * 60 * 1000;
/** A shell sets these anew for each command. */
const SHELL_VARIABLES = ['_', 'PWD', 'OLDPWD', 'SHLVL'];

/** A result of this command of Veriloop or, for the base, a green one that an earlier command kept. */
export async function readRun(scratch: ScratchCheckout, tree: string, command: string): Promise<Observed | null> {
  const { own, kept } = pathsOf(scratch, tree, command);
  const read = (path: string) =>
    readFile(path, 'utf8')
      .then(JSON.parse)
      .catch(() => null);
  const mayUseKept = tree === scratch.target.base && (await ageOf(kept)) < MAX_KEPT_MS;
  return (await read(own)) ?? (mayUseKept ? read(kept) : null);
}

/** A green run of the candidate is kept too, since a commit makes that tree the next base. */
export async function storeRun(scratch: ScratchCheckout, tree: string, run: Observed, isGreen: boolean): Promise<void> {
  const { own, kept } = pathsOf(scratch, tree, run.ran.command);
  await write(own, run);
  if (isGreen && [scratch.target.base, scratch.target.candidate].includes(tree)) await keep(kept, run);
}

/** Keeps a run in which a test failed on `tree`, the base's source with a change's tests. No edit to the source alters it. */
export function keepProof(scratch: ScratchCheckout, tree: string, run: Observed): Promise<void> {
  return keep(proofPath(scratch, tree, run.ran.command), run);
}

export async function hasProof(scratch: ScratchCheckout, tree: string, commands: string[]): Promise<boolean> {
  const ages = await Promise.all(commands.map((command) => ageOf(proofPath(scratch, tree, command))));
  return ages.some((age) => age < MAX_KEPT_MS);
}

/** Drops every stored result. */
export async function forgetRuns(scratch: ScratchCheckout): Promise<void> {
  for (const folder of Object.values(foldersOf(scratch))) await rm(folder, { recursive: true, force: true });
}

/** The texts that the contract expects in a command's output. */
export function expectedOf({ contract }: ScratchCheckout, command: string): string[] {
  return contract.criteria.flatMap((criterion) => (criterion.command === command ? criterion.expect.contains : []));
}

function foldersOf({ cwd, repository }: ScratchCheckout): { own: string; kept: string } {
  return { own: controlPath(cwd, 'runs'), kept: join(repository.stateDir, 'kept-runs') };
}

function pathsOf(scratch: ScratchCheckout, tree: string, command: string): { own: string; kept: string } {
  const { own, kept } = foldersOf(scratch);
  const key = [
    tree,
    command,
    expectedOf(scratch, command),
    describeEquipment(scratch),
    timeoutSecsOf(scratch.config),
    Boolean(scratch.confined),
  ];
  const variables = Object.entries(process.env).filter(([name]) => !SHELL_VARIABLES.includes(name));
  // An earlier command may have built for this one.
  const commands = scratch.contract.criteria.map((criterion) => criterion.command);
  const lasting = [key, commands.slice(0, commands.indexOf(command)), variables.sort(), ownVersion()];
  return { own: join(own, `${digestOfJson(key)}.json`), kept: join(kept, `${digestOfJson(lasting)}.json`) };
}

/** Apart from the tree's own result, since that tree may become a base, and only a part of its suite has run. */
function proofPath(scratch: ScratchCheckout, tree: string, command: string): string {
  return pathsOf(scratch, `proof ${tree}`, command).kept;
}

async function keep(path: string, run: Observed): Promise<void> {
  await write(path, run);
  await dropOldest(dirname(path));
}

async function write(path: string, run: Observed): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, JSON.stringify(run), { fsync: false });
}

async function dropOldest(folder: string): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  if (paths.length <= MAX_KEPT_RUNS) return;
  const aged = await Promise.all(paths.map(async (path) => ({ path, age: await ageOf(path) })));
  for (const { path } of aged.sort((a, b) => a.age - b.age).slice(MAX_KEPT_RUNS)) await rm(path, { force: true });
}

function ageOf(path: string): Promise<number> {
  return stat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs,
    () => Infinity,
  );
}
