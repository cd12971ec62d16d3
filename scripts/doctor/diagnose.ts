import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { currentProject } from '../install/current-project.ts';
import { CONFIG_FILE, RECORDS } from '../record-paths.ts';
import type { Config } from '../schema/types.ts';
import { readConfig, readLedger } from '../store/records.ts';
import { stateDir } from '../store/state-dir.ts';
import { diagnoseAgents } from './agents.ts';
import { diagnoseRepository } from './diagnose-repository.ts';
import { type Diagnosis, diagnoseBy } from './diagnosis.ts';
import { diagnoseSystem } from './system.ts';

const NO_PROJECT: Diagnosis = {
  name: 'repository',
  status: 'warn',
  detail: 'This folder is not in a git repository, so no project was checked.',
  remedy: "Change to your project's folder, or run `git init`.",
};

/** Everything that a run depends on, short of calling a model. */
export async function diagnose(): Promise<Diagnosis[]> {
  const root = currentProject();
  if (root === null) return (await Promise.all([diagnoseSystem(), diagnoseAgents({}, null), NO_PROJECT])).flat();

  let config: Config = {};
  const records = await diagnoseBy('config', () => {
    config = readConfig(root);
    readLedger(root, RECORDS);
    return existsSync(join(root, CONFIG_FILE)) ? CONFIG_FILE : 'none, so the defaults apply';
  });
  const state = diagnoseBy('state', () => stateDir(root));
  return (
    await Promise.all([diagnoseSystem(), diagnoseAgents(config, root), records, diagnoseRepository(root), state])
  ).flat();
}
