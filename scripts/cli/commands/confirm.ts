import { confirmSpec } from '../../spec/confirm.ts';
import { countOf, shellWord } from '../../wording.ts';
import { findRoot } from '../../workspace/root.ts';
import { defineCommand, EXIT } from '../command.ts';
import { SPEC_POSITIONAL, specPath } from '../spec-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs.positional('spec', SPEC_POSITIONAL).example('$0 confirm IA.md', 'A later edit needs confirming again'),
  async run({ spec }) {
    const root = findRoot(process.cwd());
    const { path, criteria } = await confirmSpec(root, specPath(root, spec));
    const commands = [...new Set(criteria.flatMap(({ command }) => command ?? []))];
    const lines = [
      `Confirmed ${path}. A run will execute ${countOf(commands.length, 'command')}${commands.length > 0 ? ':' : '.'}`,
      ...commands.map((each) => each.replace(/^/gm, '  ')),
      `Next: veriloop run ${shellWord(spec)}, or the run-review-loop skill in your agent`,
    ];
    return {
      exit: EXIT.success,
      data: { confirmed: path, criteria: criteria.length, commands },
      text: lines.join('\n'),
    };
  },
});
