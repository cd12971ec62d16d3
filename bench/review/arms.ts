import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packPath } from '../../scripts/pack.ts';
import type { AttemptRecord } from '../../scripts/schema/types.ts';
import type { Arm, ArmName, Task, Trial } from './trial.ts';

type Step = Task & { do: string; steps: Task[] };

/** One request, and a reply format that says which findings block. */
const plain: Arm = {
  async begin({ folder, root }) {
    const brief = join(folder, 'brief.md');
    writeFileSync(
      brief,
      `Review the last commit of the repository in ${root} for bugs and regressions. You may run anything.

Write your findings to ${join(folder, 'reply.json')} as \`[{"title": "...", "trigger": "...", "blocking": true or false}]\`, where blocking means that it must be fixed before a merge.
`,
    );
    return [{ step: '1', role: 'plain', brief, cwd: root }];
  },
  submit: async () => [],
  blocks({ folder }) {
    const findings: { title: string; trigger: string; blocking: boolean }[] = JSON.parse(
      readFileSync(join(folder, 'reply.json'), 'utf8'),
    );
    return findings.filter(({ blocking }) => blocking).map(({ title, trigger }) => ({ by: 'plain', title, trigger }));
  },
};

export const ARMS: Record<ArmName, Arm> = { plain, review: veriloopArm(), deep: veriloopArm('--deep') };

function veriloopArm(...flags: string[]): Arm {
  return {
    begin: (trial) =>
      call(trial, 'review', '--host', '--fresh-agents', '--parallel', '--no-checks', '--base', 'HEAD~1', ...flags),
    submit: (trial, step) => call(trial, 'submit', step, '--status', 'completed', '--agent-id', `agent-${step}`),
    blocks({ root }) {
      const tasks = join(root, '.agent-review/tasks');
      const file = join(tasks, readdirSync(tasks)[0] ?? '', 'attempts/1/attempt.json');
      const { findings, ended_at }: AttemptRecord = JSON.parse(readFileSync(file, 'utf8'));
      if (!ended_at) throw new Error(`The review in ${root} has not ended.`);
      const failed = findings.filter((finding) => finding.failed);
      return failed.map(({ source, title, trigger, rests_on }) => ({ by: source, title, trigger, rests_on }));
    },
  };
}

/** Runs a host's command, and gives the tasks that are open after it. */
async function call(trial: Trial, ...args: string[]): Promise<Task[]> {
  const options = { cwd: trial.root, env: { VERILOOP_STATE_DIR: join(trial.folder, 'state') }, reject: false };
  const { stdout, stderr } = await execa(process.execPath, [packPath('bin/veriloop.js'), ...args], options);
  if (!stdout) throw new Error(`${trial.root}: ${stderr}`);
  const step: Step = JSON.parse(stdout);
  if (step.do === 'wait') return call(trial, 'next');
  if (step.do === 'ask') throw new Error(`${trial.root} has paused: ${stdout}`);
  return step.do === 'report' ? [] : step.do === 'delegate_all' ? step.steps : [step];
}
