import { openSession } from '../../engine/session.ts';
import { defineCommand, EXIT } from '../command.ts';
import { runHistory } from '../run-history.ts';
import { runStatus } from '../run-status.ts';
import { specPath } from '../spec-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('program', { type: 'string', describe: "A program's folder, to show its pieces" })
      .option('watch', { type: 'boolean', conflicts: 'program', describe: 'Follow the current run until it stops' })
      .example('$0 status --watch', 'From a second terminal')
      .example('$0 status shop --json', 'The pieces that are ready, as a job matrix'),
  async run({ program, watch }) {
    const session = openSession();
    if (program !== undefined) {
      const [{ readProgram }, { programStatus }] = await Promise.all([
        import('../../engine/program/read.ts'),
        import('../program-status.ts'),
      ]);
      return programStatus(readProgram(session.root, specPath(session.root, program)));
    }
    if (watch) await (await import('../watch.ts')).watchRun(session);
    const [current, history] = [runStatus(session), runHistory(session.root)];
    return {
      exit: EXIT.success,
      data: { ...current.data, ...history.data },
      text: [current.text, history.text].filter(Boolean).join('\n\n'),
    };
  },
});
