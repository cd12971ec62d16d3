import { openSession } from '../../engine/session.ts';
import { startOfReview } from '../../engine/start/stage.ts';
import { defineCommand } from '../command.ts';
import { driveStage } from '../drive-stage.ts';
import { specPath } from '../spec-argument.ts';
import { STAGE_OPTIONS, stageRequest } from '../stage-options.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('spec', { type: 'string', describe: 'By default IA.md if it is confirmed, else none' })
      .options({
        fix: { type: 'boolean', default: false, describe: 'Rework failing findings, up to max_auto_rework times' },
        again: { type: 'boolean', default: false, describe: 'Verify anew a snapshot that has its verdict' },
        brief: {
          type: 'string',
          requiresArg: true,
          describe: 'What the change is for; by default its commit messages',
        },
        ...STAGE_OPTIONS,
      })
      .example('$0 review', 'One verdict on this branch')
      .example('$0 review IA.md --fix', 'Check, review and rework until it passes'),
  async run(args) {
    const session = openSession();
    const spec = args.spec === undefined ? undefined : specPath(session.root, args.spec);
    const request = stageRequest(args.fix ? 'auto' : 'review', spec, args);
    const wait = args.fix && args.wait;
    return driveStage(session, request, (repository) => startOfReview(repository, request), { wait });
  },
});
