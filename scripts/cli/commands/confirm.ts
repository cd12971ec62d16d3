import { openSession } from '../../engine/session.ts';
import { confirmSpec } from '../../spec/confirm.ts';
import { parseContract } from '../../spec/parse.ts';
import { readSource } from '../../spec/source.ts';
import { noteConfirmation } from '../../store/confirmations.ts';
import { programAround, programSpecs } from '../../store/programs.ts';
import { countOf, shellWord } from '../../wording.ts';
import { type Contract, commandsOf } from '../../workflow/contract.ts';
import { defineCommand, EXIT } from '../command.ts';
import { SPEC_OR_PROGRAM_POSITIONAL, taskRequest } from '../spec-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('spec', SPEC_OR_PROGRAM_POSITIONAL)
      .example('$0 confirm IA.md', 'A later edit needs confirming again')
      .example('$0 confirm specs/shop', 'The whole and every piece'),
  async run({ spec }) {
    const session = openSession();
    const { root } = session;
    const task = await taskRequest(session, 'confirm', { spec });
    const path = 'spec' in task ? task.spec : task.program;
    const paths = 'spec' in task ? [path] : programSpecs(root, path);
    // A gap in one file leaves them all as they were.
    for (const each of paths) parseContract(readSource(root, each), each);
    const contracts = await Promise.all(paths.map((each) => confirmSpec(root, each)));
    for (const contract of contracts) noteConfirmation(session.stateDir, contract);
    const lines = [
      ...contracts.flatMap(describeConfirmed),
      `Next: veriloop run ${shellWord(programAround(root, path) ?? spec ?? path)}, or the run-review-loop skill in your agent`,
    ];
    const criteria = contracts.flatMap((contract) => contract.criteria);
    return {
      exit: EXIT.success,
      data: { confirmed: path, criteria: criteria.length, commands: commandsOf(criteria) },
      text: lines.join('\n'),
    };
  },
});

function describeConfirmed({ path, criteria, kind }: Contract): string[] {
  const commands = commandsOf(criteria);
  return [
    `Confirmed ${path}. A run will execute ${countOf(commands.length, 'command')}${commands.length > 0 ? ':' : '.'}`,
    ...commands.map((each) => each.replace(/^/gm, '  ')),
    kind === 'change'
      ? 'Its kind is change, so one of them must fail without the change. For work that changes no behaviour, set `kind: refactor`.'
      : `Its kind is ${kind}, so its checks may pass without the change.`,
  ];
}
