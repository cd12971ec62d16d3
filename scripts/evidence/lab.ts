import { createHash, randomUUID } from 'node:crypto';
import { lstatSync, readdirSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { digestOfJson } from '../digest.ts';
import type { Config } from '../schema/types.ts';
import type { Contract } from '../spec/contract.ts';
import { carryDependencies } from '../workspace/carry.ts';
import { switchFiles, syncCheckout } from '../workspace/checkout.ts';
import { controlPath, readCheckoutState } from '../workspace/checkout-state.ts';
import type { Repository } from '../workspace/repository.ts';
import type { Target } from '../workspace/trees.ts';
import { runCheck } from './run-check.ts';

/** A scratch checkout in which commands run. */
export interface Lab {
  repository: Repository;
  contract: Contract;
  config: Config;
  target: Target;
  cwd: string;
  /** When workers began to edit, in milliseconds. Absent where none has. */
  editedSince?: number;
  signal: AbortSignal;
}

/** Puts the candidate there, with its dependencies. Gives the output of a `setup` command that failed. */
export async function equipLab(lab: Lab): Promise<string | null> {
  await openLab(lab);
  return loadTree(lab, lab.target.candidate);
}

/** Gives the checkout the target's two commits and current dependencies. `loadTree` chooses its files. */
export async function openLab(lab: Lab): Promise<void> {
  const { repository, cwd, target, config } = lab;
  const history = `${target.base} ${target.candidate}`;
  const isSynced = (await readMark(lab, 'synced')) === history;
  if (!isSynced) {
    await rm(controlPath(cwd, 'synced'), { force: true });
    await syncCheckout(repository, cwd, target);
    await writeFile(controlPath(cwd, 'synced'), history);
  }
  await carryDependencies(repository, cwd, config.carry);
  if (!isSynced && config.setup === undefined) await markLoaded(lab, target.candidate);
}

/** Makes an open lab a clean copy of `tree`, with `setup` run, unless it still is one. Fails as `equipLab` does. */
export async function loadTree(lab: Lab, tree: string): Promise<string | null> {
  const mark = await readMark(lab, 'loaded');
  if (mark?.startsWith(tree) && mark === describeFiles(lab, tree)) return null;
  await switchFiles(lab.repository, lab.cwd, tree);
  const failure = await runSetup(lab);
  lab.signal.throwIfAborted();
  if (failure === null) await markLoaded(lab, tree);
  return failure;
}

/** Changes with anything but the tree that a command's result depends on. */
export function describeEquipment({ cwd, config }: Lab): string {
  return digestOfJson([config.setup, config.check_env, readCheckoutState(cwd)?.carried]);
}

function readMark(lab: Lab, name: string): Promise<string | null> {
  return readFile(controlPath(lab.cwd, name), 'utf8').catch(() => null);
}

async function markLoaded(lab: Lab, tree: string): Promise<void> {
  await writeFile(controlPath(lab.cwd, 'loaded'), describeFiles(lab, tree));
}

/** No command can write a file and leave its ctime as it was. */
function describeFiles(lab: Lab, tree: string): string {
  const carried = readCheckoutState(lab.cwd)?.carried ?? {};
  const hash = createHash('sha256').update(describeEquipment(lab));
  // A folder at a time: a glob would hold every entry of a large checkout at once.
  const stampFolder = (prefix: string): void => {
    for (const entry of readdirSync(`${lab.cwd}/${prefix}`, { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.name === '__pycache__' || Object.hasOwn(carried, path)) continue;
      const stats = entry.isDirectory() ? null : lstatSync(`${lab.cwd}/${path}`);
      hash.update(`${path} ${stats?.size} ${stats?.ctimeMs}\0`);
      if (!stats) stampFolder(`${path}/`);
    }
  };
  try {
    stampFolder('');
  } catch {
    // What a command made unreadable is no clean copy.
    return `${tree} ${randomUUID()}`;
  }
  return `${tree} ${hash.digest('hex')}`;
}

async function runSetup(lab: Lab): Promise<string | null> {
  if (lab.config.setup === undefined) return null;
  const { exitCode, output } = await runCheck(lab.config.setup, lab);
  return exitCode === 0 ? null : `\`${lab.config.setup}\` failed:\n${output}`;
}
