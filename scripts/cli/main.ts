import { readFileSync } from 'node:fs';
import yargs from 'yargs';
import { packPath } from '../pack.ts';
import { terminalText } from '../report/terminal-text.ts';
import { UsageError } from '../usage-error.ts';
import { type Command, EXIT, type Output } from './command.ts';
import { COMMANDS } from './command-list.ts';

const words = process.argv.slice(2);
const json = words.includes('--json');

const cli = yargs(words)
  .scriptName('veriloop')
  .usage('Agents make claims; the controller establishes facts.\n\n$0 <command>')
  .version(JSON.parse(readFileSync(packPath('package.json'), 'utf8')).version)
  .option('json', { type: 'boolean', default: false, describe: 'Print one JSON object' })
  .parserConfiguration({ 'parse-positional-numbers': false })
  .detectLocale(false)
  .demandCommand(1, 'Name a command.')
  .recommendCommands()
  .strict()
  .completion('completion', 'Print a shell completion script')
  .epilogue('Exit codes: 0 success, 1 ended without success, 2 bad usage and nothing started, 3 paused.')
  .fail((message, error) => {
    throw error && error.name !== 'YError' ? error : new UsageError(`${message}\nSee \`veriloop --help\`.`);
  });

for (const [usage, purpose] of Object.entries(COMMANDS)) {
  const load = async (): Promise<Command> => (await import(`./commands/${usage.split(' ')[0]}.ts`)).command;
  cli.command(
    usage,
    purpose,
    async (each) => (await load()).options(each),
    async (args) => print(await (await load()).run(args)),
  );
}

try {
  await cli.parseAsync();
} catch (error) {
  printError(error as Error);
}

function print({ exit, data, text }: Output): void {
  console.log(json || text === undefined ? JSON.stringify(data) : terminalText(text));
  process.exitCode = exit;
}

function printError(error: Error): void {
  // A system error, such as a full disk, says enough. Anything else is a fault of Veriloop's, and needs its stack.
  const expected = error instanceof UsageError || 'syscall' in error;
  console.error(terminalText(`veriloop: ${expected ? error.message : error.stack}`));
  if (json) console.log(JSON.stringify({ error: error.message }));
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
}
