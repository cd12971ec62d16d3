import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { playHost } from './host.ts';
import { growArchive, growFindings, growLedger } from './scaling.ts';
import { duration, type Row } from './table.ts';
import { createProject, median, type Project, solution, time } from './workbench.ts';

/** Every command once, with agents that answer at once, on a large project and on a small one. */
export function* commands(): Iterable<Row> {
  // A command's first call writes its code cache.
  Array.from(tour(createProject(), 3));
  const small = new Map(tour(createProject(), 3));
  const large = createProject({ filler: 10_000 });
  growArchive(large, 300);
  growLedger(large, 3000);
  for (const [name, ms] of tour(large, 100)) {
    const base = small.get(name) ?? Number.NaN;
    yield {
      what: `\`${name}\`, large project`,
      measured: duration(ms),
      baseline: `small, ${duration(base)}`,
      ratio: ms / base,
    };
  }
}

function* tour(project: Project, findings: number): Iterable<[string, number]> {
  const { cli, plan, write } = project;
  const timed = (line: string, exits = [0], env = {}): [string, number] => [line, cli(line.split(' '), exits, env).ms];
  yield ['draft', cli(['draft', 'Subtract numbers', '--out', 'next.md']).ms];
  project.git('clean', '-fq', 'next.md');
  yield timed('confirm');

  const [start, ...submits] = playHost(project);
  yield ['start', start?.ms ?? Number.NaN];
  yield ['submit', median(submits.map(({ ms }) => ms))];
  yield timed('restore');
  growFindings(project, findings);
  yield timed('run');
  for (const line of ['status', 'validate', 'report --format html', 'report --format sarif', 'check'])
    yield timed(line);
  yield ['accept', cli(['accept', 'add-js-remark-1']).ms];

  plan({
    reviewer: [{ reply: { findings: [{ severity: 'major', summary: 'Overflow' }] } }, {}],
    fixer: { write: solution(1) },
  });
  yield timed('review', [1]);
  yield timed('fix');

  write({
    '.agent-review/config.json': JSON.stringify({
      agent: { command: project.agent },
      profiles: { default: { stages: ['commands', 'review', 'human'] } },
    }),
  });
  cli(['review', '--again'], [3]);
  yield timed('approve');
  cli(['start', '--fresh-agents', '--develop']);
  yield timed('next');
  yield timed('abort', [1]);
  yield timed('install');
  yield timed('doctor', [0, 1], { PATH: pathWithoutAgents(project) });
  yield timed('demo', [0], { TMPDIR: project.folder });
}

/** So that `doctor` starts no agent CLI that this machine happens to have. */
function pathWithoutAgents({ folder }: Project): string {
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  for (const name of ['node', 'git', 'bash']) symlinkSync(time(['which', name], folder).stdout, join(bin, name));
  return bin;
}
