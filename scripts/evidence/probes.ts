import type { Probe } from '../schema/types.ts';
import type { FileChange, Outcome, Replay } from '../workflow/facts.ts';
import { changedFiles, overlayTree } from '../workspace/trees.ts';
import { readsAsProse } from './commands.ts';
import { isCode, isInert, isJudgingSetting, isRunnerConfig, isTestCase } from './paths.ts';
import { makeUnloadable } from './plant.ts';
import { replayCommands, runConfined } from './rerun.ts';
import { runCheck } from './run-check.ts';
import { findSandbox } from './sandbox.ts';
import { loadTree, openScratch, type ScratchCheckout } from './scratch-checkout.ts';

/** Replaces each of a gate's results with the controller's own, and establishes whether each probe can go red. */
export async function replayProbes(
  scratch: ScratchCheckout,
  claims: Probe[],
  files: string | null,
): Promise<{ probes: Probe[]; changesCode: boolean }> {
  const { repository, target } = scratch;
  const [changes, sandbox] = await Promise.all([
    changedFiles(repository, target.base, target.candidate),
    findSandbox(),
    openScratch(scratch),
  ]);
  const paths = changes.map(({ path }) => path);
  const changesCode = !paths.every(isInert);
  const probes: Probe[] = [];
  for (const claim of claims) {
    const isJudged = !changesCode && claim.category === 'assertion' && !(await isCommand(scratch, claim.check));
    probes.push(isJudged ? { ...claim, by: 'model' } : { ...claim, by: 'controller', claimed: claim.result });
  }

  // A tree at a time, since each change of tree costs a run of `setup`.
  const replay = async (tree: string, some: Probe[]): Promise<Replay[]> =>
    replayCommands(
      scratch,
      sandbox,
      tree,
      some.map(({ check }) => ({ command: check, files })),
    );
  const commands = probes.filter(({ by }) => by === 'controller');
  for (const [index, result] of (await replay(target.candidate, commands)).entries())
    Object.assign(commands[index] as Probe, result);

  const red = commands.filter(({ result }) => result === 'fail');
  for (const [index, { result }] of (await replay(target.base, red)).entries()) (red[index] as Probe).on_base = result;

  // These load on the candidate, so whatever keeps one from loading on another tree is the change's absence.
  const tryOn = async (tree: string, { check }: Probe): Promise<Outcome> => {
    const { exitCode, timedOut } = await runConfined(scratch, sandbox, tree, { command: check, files });
    return timedOut ? 'blocked' : exitCode === 0 ? 'pass' : 'fail';
  };
  const green = commands.filter(({ result }) => result === 'pass');
  for (const probe of green) probe.on_base = await tryOn(target.base, probe);
  // Code that cannot load keeps its text, so a probe that only searches it stays green.
  const code = findCodeToRun(changes);
  const broken =
    code.length > 0
      ? await makeUnloadable(repository, target.candidate, code)
      : await overlayTree(repository, target.candidate, null, paths);
  for (const probe of green) {
    const failsOnBase = probe.on_base === 'fail';
    const touchesChange =
      (failsOnBase && code.length === 0) || (broken !== target.base && (await tryOn(broken, probe)) === 'fail');
    if (touchesChange) probe.strength = failsOnBase ? 'discriminating' : 'smoke';
    else probe.strength = 'vacuous';
  }
  return { probes, changesCode };
}

/** The change's own programs. A probe has no need to load its tests or settings. */
function findCodeToRun(changes: FileChange[]): string[] {
  const paths = changes.filter(({ status }) => status !== 'deleted').map(({ path }) => path);
  return paths.filter((path) => isCode(path) && !isTestCase(path) && !isRunnerConfig(path) && !isJudgingSetting(path));
}

/** Asks the shell about the first word alone, so that nothing of a statement is ever run. */
async function isCommand(scratch: ScratchCheckout, text: string): Promise<boolean> {
  if (readsAsProse(text)) return false;
  const [word = ''] = text.trim().split(/\s/);
  if (/^(?:\w+=|\(|\.\/|\.probes\/)/.test(word)) return true;
  if (!/^[\w./![{-]+$/.test(word)) return false;
  await loadTree(scratch, scratch.target.candidate);
  return (await runCheck(`command -v -- '${word}'`, scratch)).exitCode === 0;
}
