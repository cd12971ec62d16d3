import { duration, type Row } from './table.ts';
import { createProject, median, PREFIX, time } from './workbench.ts';

const ROUNDS = 31;

/** The quick commands, in the middle of a host-driven run, interleaved with a bare Node. */
export function* startUp(): Iterable<Row> {
  const project = createProject();
  project.cli(['run']);
  project.cli(['start', '--fresh-agents', '--develop']);
  const commands = ['status', 'next', 'validate', '--help'];
  const rounds = Array.from({ length: ROUNDS }, () => [
    time(['node', '-e', '0'], project.root).ms,
    ...commands.map((name) => project.cli([name]).ms),
  ]);
  const [bare = 0, ...medians] = [0, 1, 2, 3, 4].map((column) => median(rounds.map((round) => round[column] ?? 0)));
  for (const [index, ms] of medians.entries()) {
    yield {
      what: `\`${commands[index]}\``,
      measured: duration(ms),
      baseline: `\`node -e 0\`, ${duration(bare)}`,
      ratio: ms / bare,
      target: 3.5,
    };
  }
  const megabytes = Number.parseInt(time(['du', '-sk', PREFIX], PREFIX).stdout, 10) / 1024;
  yield { what: 'Installed size', measured: `${Math.round(megabytes)} MB`, target: ['45 MB', megabytes < 45] };
}
