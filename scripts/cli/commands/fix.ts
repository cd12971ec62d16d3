import { resolve } from 'node:path';
import { openSession } from '../../engine/session.ts';
import { startOfFix, startOfReportFix } from '../../engine/start/fix.ts';
import { defineCommand } from '../command.ts';
import { driveStage } from '../drive-stage.ts';
import { STAGE_OPTIONS, stageRequest } from '../stage-options.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('report', { type: 'string', describe: 'A report file; by default the last verdict' })
      .options(STAGE_OPTIONS)
      .example('$0 fix', 'Rework what the last review failed on')
      .example('$0 fix review.json', "Rework another tool's findings"),
  async run(args) {
    const report = args.report === undefined ? undefined : resolve(args.report);
    const request = stageRequest('fix', report, args);
    return driveStage(
      openSession(),
      request,
      (repository) => (report ? startOfReportFix(repository, request, report) : startOfFix(repository, request)),
      args,
    );
  },
});
