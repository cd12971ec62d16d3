import { openSession } from '../../engine/session.ts';
import { UsageError } from '../../usage-error.ts';
import { DEEP, PRESETS } from '../../workflow/plan.ts';
import { defineCommand } from '../command.ts';
import { runHosted } from '../hosted.ts';
import { REVIEW_OPTIONS, reviewRequest } from '../options.ts';
import { reviewTarget } from '../review-target.ts';
import { SPEC_OPTION, SPEC_POSITIONAL, specRequest } from '../spec-argument.ts';
import { runUnattended } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('specification', SPEC_POSITIONAL)
      .option('spec', SPEC_OPTION)
      .options({
        fix: { type: 'boolean', default: false, describe: 'Rework failing findings, up to max_auto_rework times' },
        deep: { type: 'boolean', default: false, describe: 'Add a second reviewer and the gate' },
        again: { type: 'boolean', default: false, describe: 'Verify anew a snapshot that has its verdict' },
        brief: {
          type: 'string',
          requiresArg: true,
          describe: 'What the change is for; by default its commit messages',
        },
        staged: { type: 'boolean', describe: 'Review what is staged' },
        rev: { type: 'string', requiresArg: true, describe: 'Review this commit' },
        pr: { type: 'number', requiresArg: true, conflicts: 'base', describe: 'Review this pull request, through gh' },
        post: { type: 'boolean', describe: 'Post the verdict there, as one review' },
        ...REVIEW_OPTIONS,
      })
      .example('$0 review', 'One verdict on this branch')
      .example('$0 review IA.md --fix', 'Check, review and rework until it passes'),
  async run(args) {
    const session = openSession();
    const plan = { ...(args.fix ? PRESETS.reviewAndFix : PRESETS.review), ...(args.deep && DEEP) };
    const request = { ...reviewRequest(plan, args), ...specRequest(session.root, args) };
    if (args.post && args.pr === undefined) throw new UsageError('--post needs --pr, with the number to post to.');
    const targets = [args.staged || undefined, args.rev, args.pr].filter((each) => each !== undefined);
    if (targets.length > 0) {
      if (targets.length > 1) throw new UsageError('Give one of --staged, --rev and --pr.');
      if (args.fix || args.host)
        throw new UsageError('--fix and --host work on the worktree. Check the change out first.');
      return reviewTarget(session, request, args);
    }
    return request.host
      ? runHosted(session, request)
      : runUnattended(session, request, { ...args, wait: args.fix && args.wait });
  },
});
