import { makeDemoRepository } from '../../demo/demo-repository.ts';
import { openSession } from '../../engine/session.ts';
import { PRESETS } from '../../workflow/plan.ts';
import { defineCommand } from '../command.ts';
import { runUnattended } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) => yargs.example('$0 demo', 'A false claim is caught, fixed and gated'),
  async run() {
    console.error('The agent is scripted, and its developer lies. The controller is the real one.\n');
    const root = await makeDemoRepository();
    const session = openSession(root);
    const request = { plan: PRESETS.run, host: null, spec: 'IA.md', base: 'main' };
    const { exit, data, text } = await runUnattended(session, request, { wait: false });
    return {
      exit,
      data: { ...data, agent: 'scripted', repository: root },
      text: `${text}\nThe scripted run's documents are in ${root}`,
    };
  },
});
