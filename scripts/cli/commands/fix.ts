import { resolve } from 'node:path';
import { openSession } from '../../engine/session.ts';
import { PRESETS } from '../../workflow/plan.ts';
import { defineCommand } from '../command.ts';
import { runHosted } from '../hosted.ts';
import { REVIEW_OPTIONS, reviewRequest } from '../options.ts';
import { runUnattended } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('report', { type: 'string', describe: 'A report file; by default the last verdict' })
      .options(REVIEW_OPTIONS)
      .example('$0 fix', 'Rework what the last review failed on')
      .example('$0 fix review.json', "Rework another tool's findings"),
  async run(args) {
    const request = {
      ...reviewRequest(PRESETS.fix, args),
      report: args.report === undefined ? undefined : resolve(args.report),
    };
    return request.host ? runHosted(openSession(), request) : runUnattended(openSession(), request, args);
  },
});
