import { createHash, randomUUID } from 'node:crypto';
import { lstatSync, readdirSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { digestOfJson } from '../digest.ts';
import type { Config } from '../schema/types.ts';
import type { Contract } from '../workflow/contract.ts';
import type { Target } from '../workflow/facts.ts';
import { carryDependencies } from '../workspace/carry.ts';
import { switchFiles, syncCheckout } from '../workspace/checkout.ts';
import { controlPath, readCheckoutState } from '../workspace/checkout-state.ts';
import type { Repository } from '../workspace/repository.ts';
import { runCheck } from './run-check.ts';

/** A scratch checkout in which commands run. */
export interface ScratchCheckout {
  repository: Repository;
  contract: Contract;
  config: Config;
  target: Target;
  cwd: string;
  /** When workers began to edit, in milliseconds. Absent where none has. */
  editedSince?: number;
  /** Whether the contract only stands in for a specification, with the repository's own checks as its criteria. */
  unspecified?: boolean;
  /** Whether checks and `setup` run in the sandbox, because the user did not choose them. */
  confined?: boolean;
  signal: AbortSignal;
}

/** Puts the candidate there, with its dependencies. Gives the output of a `setup` command that failed. */
export async function equipScratch(scratch: ScratchCheckout): Promise<string | null> {
  return (await openScratch(scratch)).isLoaded ? null : loadTree(scratch, scratch.target.candidate);
}

/** Gives the checkout the target's two commits and current dependencies. `loadTree` chooses its files. */
export async function openScratch(scratch: ScratchCheckout): Promise<{ isLoaded: boolean }> {
  const { repository, cwd, target, config } = scratch;
  const history = `${target.base} ${target.candidate}`;
  const isSynced = (await readMark(scratch, 'synced')) === history;
  if (!isSynced) {
    await rm(controlPath(cwd, 'synced'), { force: true });
    await syncCheckout(repository, cwd, target);
    await writeFile(controlPath(cwd, 'synced'), history);
  }
  await carryDependencies(repository, cwd, config.carry);
  // A sync leaves a clean copy of the candidate, which lacks only what `setup` builds.
  const isLoaded = !isSynced && !hasSetup(scratch);
  if (isLoaded) await markLoaded(scratch, target.candidate);
  return { isLoaded };
}

/** Makes an open scratch checkout a clean copy of `tree`, with `setup` run. Fails as `equipScratch` does. */
export async function loadTree(scratch: ScratchCheckout, tree: string): Promise<string | null> {
  const mark = await readMark(scratch, 'loaded');
  if (hasSetup(scratch) && mark?.startsWith(tree) && mark === (await describeFiles(scratch, tree))) return null;
  await switchFiles(scratch.repository, scratch.cwd, tree);
  const failure = await runSetup(scratch);
  scratch.signal.throwIfAborted();
  if (failure === null) await markLoaded(scratch, tree);
  return failure;
}

/** Whether `tree` is the last one that was loaded, whatever commands have written since. */
export async function holdsTree(scratch: ScratchCheckout, tree: string): Promise<boolean> {
  return (await readMark(scratch, 'loaded'))?.startsWith(tree) ?? false;
}

/** Changes with anything but the tree that a command's result depends on. */
export function describeEquipment({ cwd, config }: ScratchCheckout): string {
  return digestOfJson([config.setup, config.check_env, readCheckoutState(cwd)?.carried]);
}

function readMark(scratch: ScratchCheckout, name: string): Promise<string | null> {
  return readFile(controlPath(scratch.cwd, name), 'utf8').catch(() => null);
}

function hasSetup({ config }: ScratchCheckout): boolean {
  return config.setup !== undefined;
}

/** A look at every file pays only where it can spare a run of `setup`: git resets a checkout sooner than that. */
async function markLoaded(scratch: ScratchCheckout, tree: string): Promise<void> {
  await writeFile(controlPath(scratch.cwd, 'loaded'), hasSetup(scratch) ? await describeFiles(scratch, tree) : tree);
}

/** No command can write a file and leave its ctime as it was. */
async function describeFiles(scratch: ScratchCheckout, tree: string): Promise<string> {
  const carried = readCheckoutState(scratch.cwd)?.carried ?? {};
  const hash = createHash('sha256').update(describeEquipment(scratch));
  // A folder at a time: a glob would hold every entry of a large checkout at once.
  const stampFolder = async (prefix: string): Promise<void> => {
    // The steps that run beside this one would otherwise wait for the whole walk.
    await setImmediate();
    for (const entry of readdirSync(`${scratch.cwd}/${prefix}`, { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.name === '__pycache__' || Object.hasOwn(carried, path)) continue;
      const stats = entry.isDirectory() ? null : lstatSync(`${scratch.cwd}/${path}`);
      hash.update(`${path} ${stats?.size} ${stats?.ctimeMs}\0`);
      if (!stats) await stampFolder(`${path}/`);
    }
  };
  try {
    await stampFolder('');
  } catch {
    // What a command made unreadable is no clean copy.
    return `${tree} ${randomUUID()}`;
  }
  return `${tree} ${hash.digest('hex')}`;
}

async function runSetup(scratch: ScratchCheckout): Promise<string | null> {
  if (scratch.config.setup === undefined) return null;
  const { exitCode, output } = await runCheck(scratch.config.setup, scratch);
  return exitCode === 0 ? null : `\`${scratch.config.setup}\` failed:\n${output}`;
}
