import type { Probe } from '../schema/types.ts';
import { changedFiles } from '../workspace/trees.ts';
import type { Replay } from './facts.ts';
import type { Lab } from './lab.ts';
import { rerunCommands } from './rerun.ts';

const INERT_FILE = /\.(md|mdx|rst|txt|adoc|png|jpe?g|gif|svg|json|ya?ml|toml|ini)$/i;

/** Replaces each of a gate's results with the controller's own. */
export async function replayProbes(
  lab: Lab,
  claims: Probe[],
  files: string | null,
): Promise<{ probes: Probe[]; changesCode: boolean }> {
  const { base, candidate } = lab.target;
  const changesCode = (await changedFiles(lab.repository, base, candidate)).some(({ path }) => !INERT_FILE.test(path));
  const commands = claims.map(({ check }) => ({ command: check, files }));
  const onCandidate = await rerunCommands(lab, candidate, commands);
  const onBase = await rerunCommands(lab, base, commands);
  const probes = claims.map((claim, index): Probe => {
    const replay = onCandidate[index] as Replay;
    if (!changesCode && claim.category === 'assertion' && replay.result === 'blocked') return { ...claim, by: 'model' };
    return { ...claim, ...replay, by: 'controller', claimed: claim.result, on_base: (onBase[index] as Replay).result };
  });
  return { probes, changesCode };
}
