import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModelCommand, Replay } from './facts.ts';
import { type Lab, loadTree } from './lab.ts';
import { runCheck } from './run-check.ts';

const CANNOT_START = [126, 127];

/** Runs commands that a model wrote, each on a clean copy of the tree, in an equipped lab. */
export async function rerunCommands(lab: Lab, tree: string, commands: ModelCommand[]): Promise<Replay[]> {
  const replays: Replay[] = [];
  for (const { command, files } of commands) {
    await loadTree(lab, tree);
    if (files) await cp(files, join(lab.cwd, '.probes'), { recursive: true });
    const { exitCode, output } = await runCheck(command, { ...lab, config: { ...lab.config, check_env: [] } });
    const blocked = exitCode === null || CANNOT_START.includes(exitCode);
    replays.push({ result: blocked ? 'blocked' : exitCode === 0 ? 'pass' : 'fail', evidence: output });
  }
  return replays;
}
