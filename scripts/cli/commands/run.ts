import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { hasBranch, nameFor, type Task } from '../../delivery/tasks.ts';
import { openTask } from '../../delivery/worktree.ts';
import { openSession, type Session } from '../../engine/session.ts';
import { slugOf } from '../../findings/naming.ts';
import { readContract } from '../../spec/read.ts';
import { SPEC_NAME } from '../../store/programs.ts';
import { defineCommand } from '../command.ts';
import { inTask, PR_OPTION, refuseUndeliverable, runAndDeliver } from '../delivering.ts';
import { loopOptions, loopRequest, WAIT_OPTION } from '../options.ts';
import { taskRequest } from '../spec-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    loopOptions(yargs)
      .options({
        wait: WAIT_OPTION,
        worktree: { type: 'boolean', describe: 'Work in a git worktree of its own, on the branch veriloop/<name>' },
        commit: { type: 'boolean', describe: 'Once the goal is met, commit what was verified' },
        pr: PR_OPTION,
      })
      .example('$0 run IA.md', 'Develop, review, fix and gate')
      .example('$0 run IA.md --no-develop', 'Verify the change that is already there')
      .example('$0 run specs/fuel --worktree --pr', 'Go on working meanwhile, and get a pull request')
      .example('$0 run specs/shop', "Run a program's pieces in order"),
  async run(args) {
    const home = openSession();
    const loop = loopRequest(args, null);
    const delivery = (['worktree', 'commit', 'pr'] as const).filter((flag) => args[flag]);
    const request = { ...loop, plan: { ...loop.plan, delivery } };
    const named = await taskRequest(home, 'run', args);
    await refuseUndeliverable(home, request);
    if (!args.worktree) return runAndDeliver(home, { ...request, ...named }, args);

    const path = 'spec' in named ? named.spec : named.program;
    const task = await findTask(home, path, 'spec' in named ? path : `${path}/${SPEC_NAME}`);
    return inTask(home, task, async (session) =>
      runAndDeliver(session, { ...request, ...(await taskRequest(session, 'run', { spec: path })) }, args),
    );
  },
});

/** The specification of a task that `new` began is not in this checkout. */
async function findTask(home: Session, path: string, spec: string): Promise<Task> {
  const name = nameOfTask(home.root, path);
  if (!existsSync(join(home.root, spec)) && !(await hasBranch(home.root, name))) readContract(home.root, spec);
  return openTask(home, name, spec);
}

/** A task is named for its specification's folder or, at the root, for its title. */
function nameOfTask(root: string, path: string): string {
  const folder = posix.basename(path) === SPEC_NAME ? posix.dirname(path) : path.replace(/\.md$/, '');
  return folder === '.' ? nameFor(readContract(root, path).title) : slugOf(null, posix.basename(folder));
}
