import { lstatSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { FindingDraft } from '../findings/finding.ts';
import { CONFIG_FILE } from '../record-paths.ts';
import type { CommandRun, Explanation } from '../workflow/facts.ts';
import { DEFAULT_CARRY, forgetCarried } from '../workspace/carry.ts';
import { readCheckoutState } from '../workspace/checkout-state.ts';
import { listSecretFiles } from '../workspace/secret-files.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { changedFiles, readTreeFile } from '../workspace/trees.ts';
import { runAndCompare } from './check-runs.ts';
import { mentions } from './commands.ts';
import { parseManifest } from './manifest.ts';
import { isInert } from './paths.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';
import { forgetRuns } from './stored-runs.ts';

/**
 * Runs a check that is red in its scratch checkout in the worktree, to tell a fault of the change from something that
 * the checkout lacks. Null where it is red there too. `created` are the files that it is known to leave.
 */
export async function explainRed(
  scratch: ScratchCheckout,
  ran: CommandRun,
  created: string[],
): Promise<Explanation | null> {
  const { repository, target } = scratch;
  if ((await takeSnapshot(repository)).tree !== target.candidate) return null;
  const litter = created.map((path) => join(repository.root, path)).filter((path) => !isFile(path));
  const { fault } = await runAndCompare({ ...scratch, cwd: repository.root }, ran.command);
  for (const path of litter.filter(isFile)) rmSync(path);
  if (fault !== null) return null;

  // The cause may be an edit inside a carried folder, or one that no stored result knows of, such as a stopped database.
  forgetCarried(scratch.cwd);
  await forgetRuns(scratch);
  return {
    findings: await findHiddenFiles(scratch, ran.output),
    message: await describeScratchOnlyFailure(scratch, ran),
  };
}

/** With a copy of the worktree's build, every tree would be tested as the worktree's last build. */
export async function findCarriedBuild({ repository, target, config, cwd }: ScratchCheckout): Promise<string | null> {
  if (config.carry === undefined || config.setup !== undefined) return null;
  for (const folder of Object.keys(readCheckoutState(cwd)?.carried ?? {})) {
    const manifest = parseManifest(
      await readTreeFile(repository, target.candidate, posix.join(folder, '../package.json')),
    );
    const entries = JSON.stringify([manifest?.main, manifest?.module, manifest?.exports, manifest?.bin]);
    if (mentions(entries, posix.basename(folder))) {
      return `"carry" names ${folder}, which is this package's build output. Take it out of ${CONFIG_FILE}, and give the build command as "setup".`;
    }
  }
  return null;
}

/** What to do about a check that is green in the worktree and red in a scratch checkout. */
async function describeScratchOnlyFailure({ config, repository }: ScratchCheckout, ran: CommandRun): Promise<string> {
  const carried = config.carry ?? DEFAULT_CARRY;
  const secrets = (await listSecretFiles(repository.root)).filter((path) => !carried.includes(path));
  const ofSecrets =
    secrets.length === 0
      ? ''
      : ` Nor has it your untracked secrets. If the check needs them, set "carry": ${JSON.stringify([...carried, ...secrets])} in ${CONFIG_FILE}; the gate can then read them too.`;
  const remedy =
    config.setup === undefined
      ? `If the checks need a build, give its command as "setup" in ${CONFIG_FILE}. "carry" is for ignored dependencies, never for build output.`
      : `"setup" has built it afresh, so the worktree's own build may be stale: rebuild there. An ignored dependency goes under "carry" in ${CONFIG_FILE}.`;
  return `\`${ran.command}\` is green in the worktree but red in a scratch checkout, which has no ignored files and no git history.${ofSecrets} ${remedy}\n${ran.output}`;
}

/** Where a check is green only in the worktree: the code files that it missed and that this change has git ignore. */
async function findHiddenFiles(scratch: ScratchCheckout, redOutput: string): Promise<FindingDraft[]> {
  const { repository, target } = scratch;
  const changes = await changedFiles(repository, target.base, target.candidate);
  const hidden: string[] = [];
  for (const { path } of changes.filter((change) => posix.basename(change.path) === '.gitignore')) {
    const read = async (tree: string): Promise<string[]> =>
      ((await readTreeFile(repository, tree, path)) ?? '').split(/\r?\n/);
    const [before, after] = await Promise.all([read(target.base), read(target.candidate)]);
    hidden.push(...after.filter((line) => !before.includes(line)).map((line) => posix.join(posix.dirname(path), line)));
  }
  return hidden
    .filter(
      (file) => !isInert(file) && redOutput.includes(posix.parse(file).name) && isFile(join(repository.root, file)),
    )
    .map((file) => ({
      source: 'guard',
      guard: 'scope',
      severity: 'major',
      title: 'The checks need a file that the change has git ignore',
      file,
      trigger: 'No clone and no reviewer would have it. Take it out of .gitignore, or have the check generate it.',
    }));
}

function isFile(path: string): boolean {
  try {
    return lstatSync(path).isFile();
  } catch {
    return false;
  }
}
