import yargs from 'yargs';
import { ownVersion } from '../pack.ts';
import { logText, spellControls, terminalText } from '../report/terminal-text.ts';
import { describeError, UsageError } from '../usage-error.ts';
import { type Command, EXIT, type Output } from './command.ts';
import { COMMANDS } from './command-list.ts';

const OWN_FAULT = 'This is a fault in Veriloop. Please report it, with these lines:';

const words = process.argv.slice(2);
const json = words.some((word) => /^--json(=true)?$/.test(word));

const cli = yargs(words)
  .scriptName('veriloop')
  .usage('Agents make claims; the controller establishes facts.\n\n$0 <command>')
  .version(ownVersion())
  .option('json', { type: 'boolean', default: false, describe: 'Print one JSON object' })
  .parserConfiguration({ 'parse-positional-numbers': false })
  .detectLocale(false)
  .demandCommand(1, 'Name a command.')
  .recommendCommands()
  .strict()
  .check(refuseMisshapenFlags)
  .completion('completion', 'Print a shell completion script')
  .epilogue('Exit codes: 0 success, 1 ended without success, 2 bad usage and nothing started, 3 paused.')
  .fail((message, error) => {
    throw error && error.name !== 'YError' ? error : badUsage(message);
  });

for (const [usage, purpose] of Object.entries(COMMANDS)) {
  // biome-ignore lint/style/useTemplate: the bundler compiles a template away before it looks for these files.
  const load = async (): Promise<Command> => (await import('./commands/' + usage.split(' ')[0] + '.ts')).command;
  cli.command({
    command: usage,
    describe: purpose,
    builder: async (each) => (await load()).options(each as typeof cli),
    handler: async (args) => print(await (await load()).run(args)),
  });
}

process.on('uncaughtException', (error) => {
  printError(error);
  process.exit();
});
parse().catch(printError);

/** yargs throws some errors at once, and rejects with others. */
async function parse(): Promise<void> {
  try {
    await cli.parseAsync();
  } catch (error) {
    throw (error as Error).name === 'YError' ? badUsage((error as Error).message) : error;
  }
}

function badUsage(message: string): UsageError {
  const plain = message
    .replace(/^Not enough arguments following: (.*)/, '--$1 needs a value.')
    .replace(/^Not enough non-option arguments.*/, 'An argument is missing.');
  return new UsageError(`${plain}\nSee \`veriloop --help\`.`);
}

/** yargs makes a list of a repeated flag, and false of `--no-base`, whatever type the command declared. */
function refuseMisshapenFlags(args: Record<string, unknown>, options: unknown): true {
  const { key, array, string } = options as { key: object; array: string[]; string: string[] };
  const repeated = Object.keys(key).find((name) => Array.isArray(args[name]) && !array.includes(name));
  if (repeated) throw new UsageError(`Give --${repeated} once.`);
  const negated = string.find((name) => args[name] === false);
  if (negated) throw new UsageError(`--${negated} takes a value, and cannot be negated.`);
  return true;
}

function print({ exit, data, text, isDocument }: Output): void {
  if (json || text === undefined) console.log(jsonLine(data));
  else console.log(isDocument ? terminalText(text) : logText(text));
  process.exitCode = exit;
}

function printError(error: Error): void {
  // An error of the system or of a program, such as a full disk, says enough. Anything else is a fault of Veriloop's.
  const { code = '' } = error as NodeJS.ErrnoException;
  const expected = error instanceof UsageError || 'exitCode' in error || 'cmd' in error || /^E(?!RR_)/.test(code);
  console.error(logText(`veriloop: ${expected ? describeError(error) : `${OWN_FAULT}\n${error.stack}`}`));
  if (expected && !(error instanceof UsageError))
    console.error('Clear the cause, then type the same command. A run goes on from what is on record.');
  if (json) console.log(jsonLine({ error: error.message }));
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
}

/** The same value, spelt so that neither a terminal nor a CI log obeys any part of it. */
function jsonLine(data: object): string {
  return spellControls(JSON.stringify(data)).replaceAll('##[', '##\\u005b');
}
