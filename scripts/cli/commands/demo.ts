import { makeDemoRepository } from '../../demo/demo-repository.ts';
import { asController } from '../../engine/controller.ts';
import { openSession } from '../../engine/session.ts';
import { beginLoop } from '../../engine/start/loop.ts';
import { defineCommand } from '../command.ts';
import { runUnattended } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) => yargs.example('$0 demo', 'A false claim is caught, fixed and gated'),
  async run() {
    console.error('The agent is scripted, and its developer lies. The controller is the real one.\n');
    const root = await makeDemoRepository();
    const session = openSession(root);
    const { exit, data, text } = await asController(session, async (signal) => {
      await beginLoop(session, {
        spec: 'IA.md',
        base: 'main',
        develop: undefined,
        continues: false,
        prd: true,
        hint: null,
        host: null,
      });
      return runUnattended(session, signal, { wait: false });
    });
    return {
      exit,
      data: { ...data, agent: 'scripted', repository: root },
      text: `${text}\nThe scripted run's documents are in ${root}`,
    };
  },
});
