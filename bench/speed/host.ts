import { writeFileSync } from 'node:fs';
import { execaSync } from 'execa';
import type { Project, Timed } from './workbench.ts';

/** Follows a host-driven run to its report, and gives every call of the controller. */
export function playHost({ cli, agent: [program = '', ...args] }: Project): Timed[] {
  const calls = [cli(['start', '--fresh-agents'])];
  for (;;) {
    const step = JSON.parse(calls.at(-1)?.stdout ?? '');
    if (step.do === 'report') return calls;
    if (step.do === 'wait') {
      calls.push(cli(['next']));
      continue;
    }
    const env = { VERILOOP_ROLE: step.role, VERILOOP_TASK: step.task };
    writeFileSync(step.result, execaSync(program, args, { cwd: step.cwd, inputFile: step.brief, env }).stdout);
    calls.push(cli(['submit', step.step, '--status', 'completed', '--agent-id', step.step]));
  }
}
