import { listTasks } from '../../delivery/tasks.ts';
import { openSession } from '../../engine/session.ts';
import { unlessRefused } from '../../usage-error.ts';
import { defineCommand, EXIT } from '../command.ts';
import { runHistory } from '../run-history.ts';
import { runStatus, type Status } from '../run-status.ts';
import { specPath } from '../spec-argument.ts';
import { findNamed, TASK_OPTION } from '../task-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('program', { type: 'string', describe: "A program's folder, to show its pieces" })
      .option('watch', { type: 'boolean', conflicts: 'program', describe: 'Follow the current run until it stops' })
      .option('task', { ...TASK_OPTION, describe: 'Show this task, in place of this checkout' })
      .example('$0 status --watch', 'From a second terminal')
      .example('$0 status shop --json', 'The pieces that are ready, as a job matrix'),
  async run({ program, watch, task }) {
    const home = openSession();
    const named = task === undefined ? null : await findNamed(home, task);
    const session = named ? openSession(named.root) : home;
    if (program !== undefined) {
      const [{ readProgram }, { programStatus }] = await Promise.all([
        import('../../engine/program/read.ts'),
        import('../program-status.ts'),
      ]);
      return programStatus(readProgram(session.root, specPath(session.root, program)));
    }
    if (watch) await (await import('../watch.ts')).watchRun(session);
    const [current, history] = [runStatus(session), runHistory(session.root)];
    const tasks = named ? { data: {}, text: '' } : await tasksStatus(session.root);
    return {
      exit: EXIT.success,
      data: { ...current.data, ...history.data, ...tasks.data },
      text: [current.text, tasks.text, history.text].filter(Boolean).join('\n\n'),
    };
  },
});

/** A line for each task in another worktree. */
async function tasksStatus(here: string): Promise<Status> {
  const others = (await listTasks(here)).filter(({ root }) => root !== here);
  if (others.length === 0) return { data: {}, text: '' };
  const tasks = others.map(({ name, root }) => {
    const data = unlessRefused(() => runStatus(openSession(root)).data) ?? { state: 'unreadable' };
    return { ...(data as { state: string; paused?: string; exit_reason?: string }), task: name, worktree: root };
  });
  const lines = tasks.map(({ task, state, paused, exit_reason, worktree }) => {
    const why = paused ?? exit_reason;
    return `  ${task}  ${state === 'none' ? 'not started' : state}${why ? ` (${why})` : ''}  ${worktree}`;
  });
  return { data: { tasks }, text: ['Tasks; `veriloop status --task <name>` shows one:', ...lines].join('\n') };
}
