import type { Target } from '../roles/assignment.ts';
import type { Config } from '../schema/types.ts';
import type { Contract } from '../spec/contract.ts';
import { carryDependencies } from '../workspace/carry.ts';
import { switchFiles, syncCheckout } from '../workspace/checkout.ts';
import type { Repository } from '../workspace/repository.ts';
import { runCheck } from './run-check.ts';

/** A scratch checkout in which commands run. */
export interface Lab {
  repository: Repository;
  contract: Contract;
  config: Config;
  target: Target;
  cwd: string;
  signal: AbortSignal;
}

/** Puts the candidate there, with its dependencies. Gives the output of a `setup` command that failed. */
export async function equipLab(lab: Lab): Promise<string | null> {
  await syncCheckout(lab.repository, lab.cwd, lab.target);
  await carryDependencies(lab.repository, lab.cwd, lab.config.carry);
  return runSetup(lab);
}

export async function loadTree(lab: Lab, tree: string): Promise<string | null> {
  await switchFiles(lab.repository, lab.cwd, tree);
  return runSetup(lab);
}

async function runSetup(lab: Lab): Promise<string | null> {
  if (lab.config.setup === undefined) return null;
  const { exitCode, output } = await runCheck(lab.config.setup, lab);
  return exitCode === 0 ? null : `\`${lab.config.setup}\` failed:\n${output}`;
}
