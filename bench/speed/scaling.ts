import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { duration, type Row } from './table.ts';
import { createProject, type Project, solution } from './workbench.ts';

const MAX_MEGABYTES = 200;
const LINES_IN_20_MB = 800_000;

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** What grows, its usual size, and a project of a given size that is ready for `run`. */
const DIMENSIONS: [string, number, (size: number) => Project][] = [
  ['files', 2000, (filler) => createProject({ filler })],
  ['changed lines', 2000, (lines) => arrange((project) => growDiff(project, lines))],
  ['findings', 30, (count) => arrange((project) => growFindings(project, count))],
  ['ledger entries', 1000, (count) => arrange((project) => growLedger(project, count))],
  ['archived runs', 100, (count) => arrange((project) => growArchive(project, count))],
];

export function* scaling(): Iterable<Row> {
  for (const [name, size, make] of DIMENSIONS) {
    const usual = make(size).weigh(['run']);
    const tenfold = make(size * 10).weigh(['run']);
    const [measured = '', baseline] = [tenfold, usual].map(
      ({ ms, megabytes }) => `${duration(ms)}, ${Math.round(megabytes)} MB`,
    );
    const ratio = tenfold.ms / usual.ms;
    yield {
      what: `A loop with ${size * 10} ${name}`,
      measured,
      baseline: `a tenth: ${baseline}`,
      ratio,
      target: [`10×, ${MAX_MEGABYTES} MB`, ratio <= 10 && tenfold.megabytes < MAX_MEGABYTES],
    };
  }
  yield noisyCheck();
  yield* largeDiff();
}

export function* largeDiff(): Iterable<Row> {
  const project = arrange((each) => growDiff(each, LINES_IN_20_MB, 5000));
  const commands = { 'A loop with a 20 MB diff': ['run'], 'Its HTML report': ['report', '--format', 'html'] };
  for (const [what, args] of Object.entries(commands)) {
    const { ms, megabytes } = project.weigh(args);
    const measured = `${duration(ms)}, ${Math.round(megabytes)} MB`;
    yield { what, measured, target: [`${MAX_MEGABYTES} MB`, megabytes < MAX_MEGABYTES] };
  }
}

function noisyCheck(): Row {
  const project = createProject({ before: 'yes "ok 1 - a line of output" | head -c 1000000000 || true; ' });
  project.write({ 'add.js': 'module.exports = () => 1;\n' });
  const { ms, megabytes } = project.weigh(['check'], [1]);
  const measured = `${duration(ms)}, ${Math.round(megabytes)} MB`;
  return {
    what: 'A check that prints 1 GB of test results',
    measured,
    target: [`${MAX_MEGABYTES} MB`, megabytes < MAX_MEGABYTES],
  };
}

function arrange(grow: (project: Project) => void): Project {
  const project = createProject();
  grow(project);
  return project;
}

function growDiff({ plan }: Project, lines: number, linesPerFile = 100): void {
  const files = range(lines / linesPerFile).map((file) => [
    `lib/${file}.js`,
    range(linesPerFile)
      .map((line) => `exports.n${line} = ${file * line};\n`)
      .join(''),
  ]);
  plan({ developer: { write: { ...solution(), ...Object.fromEntries(files) } } });
}

export function growFindings({ plan }: Project, count: number): void {
  const findings = range(count).map((index) => ({
    severity: 'minor',
    summary: `Remark ${index}`,
    file: 'add.js',
    line: 1,
    trigger: 'Some input. '.repeat(20),
  }));
  plan({ reviewer: { reply: { findings } } });
}

export function growLedger({ write }: Project, count: number): void {
  const at = '2020-01-01T00:00:00Z';
  const findings = range(count).map((index) => ({
    slug: `old-${index}`,
    severity: 'minor',
    title: `Old ${index}`,
    file: 'add.js',
    first_seen: at,
    last_seen: at,
    status: 'open',
    spec: 'IA.md',
  }));
  write({ '.agent-review/ledger.json': JSON.stringify({ findings }) });
}

export function growArchive({ cli, root }: Project, count: number): void {
  cli(['run']);
  cli(['restore']);
  const folder = (number: number): string => join(root, '.agent-review/runs', String(number).padStart(3, '0'));
  for (const index of range(count - 1)) cpSync(folder(1), folder(index + 2), { recursive: true });
}
