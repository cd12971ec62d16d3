import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packPath } from '../../scripts/pack.ts';
import type { RunResult } from '../../scripts/schema/types.ts';
import type { Arm, Task, Trial } from './trial.ts';

interface Step extends Task {
  do: string;
  step: string;
  paused?: string;
}

/** The first iteration of a real run: the review and, where nothing has failed, the gate. */
export const veriloopArm: Arm = {
  begin: async (trial) => follow(trial, await call(trial, 'start', '--no-develop', '--no-prd', '--fresh-agents')),
  async submit(trial) {
    const { step } = await call(trial, 'next');
    return follow(trial, await call(trial, 'submit', step, '--status', 'completed', '--agent-id', `agent-${step}`));
  },
  blocks({ root }) {
    const run: RunResult = JSON.parse(readFileSync(join(root, '.agent-review/runs/001/run.json'), 'utf8'));
    const failed = (run.iterations[0]?.findings ?? []).filter((finding) => finding.failed);
    return failed.map(({ source, title, trigger }) => ({ by: source, title, trigger }));
  },
};

async function follow(trial: Trial, step: Step): Promise<Task | null> {
  if (step.do === 'report') return null;
  if (step.do === 'wait') return follow(trial, await call(trial, 'next'));
  if (step.do === 'ask') throw new Error(`${trial.root} has paused: ${JSON.stringify(step)}`);
  if (step.role === 'fixer') return follow(trial, await call(trial, 'abort'));
  return { role: step.role, brief: step.brief, cwd: step.cwd };
}

async function call({ root, folder }: Trial, ...args: string[]): Promise<Step> {
  const env = { VERILOOP_STATE_DIR: join(folder, 'state') };
  const { stdout, stderr } = await execa({ cwd: root, env, reject: false })(process.execPath, [
    packPath('bin/veriloop.js'),
    ...args,
  ]);
  if (!stdout) throw new Error(`${root}: ${stderr}`);
  return JSON.parse(stdout);
}
