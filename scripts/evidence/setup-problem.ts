import { posix } from 'node:path';
import { CONFIG_FILE } from '../record-paths.ts';
import { readCheckoutState } from '../workspace/checkout-state.ts';
import { readTreeFile } from '../workspace/trees.ts';
import type { CheckRun } from './check-runs.ts';
import { mentions } from './commands.ts';
import { parseManifest } from './manifest.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

/** What to do about a check that is green in the worktree and red in a scratch checkout. */
export function describeScratchOnlyFailure({ config }: ScratchCheckout, { ran, fault }: CheckRun): string {
  const remedy =
    config.setup === undefined
      ? `If the checks need a build, give its command as "setup" in ${CONFIG_FILE}. "carry" is for ignored dependencies, never for build output.`
      : `"setup" has built it afresh, so the worktree's own build may be stale: rebuild there. An ignored dependency goes under "carry" in ${CONFIG_FILE}.`;
  return `\`${ran.command}\` is green in the worktree but red in a scratch checkout, which has no ignored files and no git history. ${remedy}\n${fault}\n${ran.output}`;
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
