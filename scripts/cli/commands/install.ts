import { relative } from 'node:path';
import { AGENT_CLI_NAMES } from '../../agents/known-clis.ts';
import { currentProject } from '../../install/current-project.ts';
import { planHookRemoval, planHooks } from '../../install/hook-settings.ts';
import { type InstallAction, install, uninstall } from '../../install/install.ts';
import { UsageError } from '../../usage-error.ts';
import { defineCommand, EXIT } from '../command.ts';

const ACTION_WIDTH = 'unchanged'.length;
const AFTER_INSTALL =
  'Next: restart your agent, and type $run-review-loop in Codex or /run-review-loop in Claude Code or OpenCode';
const CODEX_APPROVAL = 'Codex runs the hook only once you have approved it under /hooks.';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .options({
        user: { type: 'boolean', default: false, describe: 'For all your projects, instead of this one' },
        host: { choices: AGENT_CLI_NAMES, array: true, requiresArg: true, describe: 'Only for these hosts' },
        hook: { type: 'boolean', default: false, describe: 'Also run check whenever your agent says that it is done' },
        uninstall: { type: 'boolean', default: false, describe: 'Remove what install wrote; with --hook, only that' },
      })
      .example('$0 install', 'For this project; run it again to update')
      .example('$0 install --user --host claude', ''),
  async run(args) {
    const root = currentProject();
    if (root === null && !args.user) {
      throw new UsageError(
        `${process.cwd()} is not in a git repository. Change to your project's folder, or pass --user for all projects.`,
      );
    }
    const scope = args.user ? null : root;
    const hosts = args.host ?? AGENT_CLI_NAMES;
    const hookEdits = args.uninstall ? planHookRemoval(hosts, scope) : args.hook ? planHooks(hosts, scope) : [];
    const skills = !args.uninstall ? install(hosts, scope, root) : args.hook ? [] : uninstall(hosts, scope);
    const hooks = hookEdits.map((edit) => edit());
    const changes = [...skills, ...hooks];
    const lines = [
      ...skills.map((change) => describe(change, args.user)),
      ...hooks.map((change) => `${describe(change, args.user)} (the Stop hook)`),
    ];
    if (!args.uninstall && args.hook && hosts.includes('codex')) lines.push(CODEX_APPROVAL);
    if (!args.uninstall) lines.push(AFTER_INSTALL);
    return {
      exit: EXIT.success,
      data: { scope: args.user ? 'user' : 'project', changes },
      text: lines.join('\n') || `Nothing is installed ${args.user ? 'for you' : 'in this project; try --user'}.`,
    };
  },
});

function describe({ action, path }: InstallAction, isForUser: boolean): string {
  const reason = action === 'kept' ? ' (edited, or not written by Veriloop)' : '';
  return `${action.padEnd(ACTION_WIDTH)} ${isForUser ? path : relative('.', path)}${reason}`;
}
