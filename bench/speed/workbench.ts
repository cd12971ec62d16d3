import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { packPath } from '../../scripts/pack.ts';
import { readLines } from '../../scripts/store/json-lines.ts';
import type { Event } from '../../scripts/workflow/events.ts';

export const TEMP = realpathSync(mkdtempSync(join(tmpdir(), 'veriloop-bench-')));
export const PREFIX = join(TEMP, 'prefix');
const RELEASED_COMMIT = '28ff9ce';

// Nothing of the caller's environment: some variables slow every Node start, which would flatter each ratio.
const ENV = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: join(TEMP, 'home'), CI: '1' };
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>{const u=process.resourceUsage();console.error("\\nmaxRSS",u.maxRSS,"CPU",u.userCPUTime+u.systemCPUTime)})`;

export interface Timed {
  ms: number;
  stdout: string;
  megabytes: number;
  cpuMs: number;
}

export type Project = ReturnType<typeof createProject>;

/** Installs the packed tarball, as a user would, and makes its first use. */
export function installPackage(source = packPath(''), prefix = PREFIX): void {
  const { stdout } = execaSync('npm', ['pack', '--silent', '--pack-destination', TEMP], { cwd: source });
  execaSync('npm', ['install', '--global', '--silent', '--prefix', prefix, join(TEMP, stdout.trim())]);
  time([join(prefix, 'bin/veriloop'), '--version'], TEMP);
}

/** The last release, from this repository's history. */
export function releasedSource(): string {
  const source = mkdtempSync(join(TEMP, 'released-source-'));
  execaSync('git', ['clone', '--quiet', '--no-checkout', packPath(''), source]);
  execaSync('git', ['checkout', '--quiet', RELEASED_COMMIT], { cwd: source });
  return source;
}

/** Where the last release is installed, on first use. */
export function releasedPrefix(): string {
  const prefix = join(TEMP, 'released');
  if (!existsSync(prefix)) installPackage(releasedSource(), prefix);
  return prefix;
}

export function time([program = '', ...args]: string[], cwd: string, env = {}, exits = [0]): Timed {
  const started = performance.now();
  const { exitCode, stdout, stderr } = execaSync(program, args, {
    cwd,
    env: { ...ENV, ...env },
    extendEnv: false,
    reject: false,
    stdin: 'ignore',
  });
  const ms = performance.now() - started;
  if (!exits.includes(exitCode ?? -1)) throw new Error(`${args.join(' ')} exited ${exitCode}:\n${stdout}\n${stderr}`);
  const [, kilobytes, microseconds] = /maxRSS (\d+) CPU (\d+)/.exec(stderr) ?? [];
  return { ms, stdout, megabytes: Number(kilobytes) / 1024, cpuMs: Number(microseconds) / 1000 };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export const adds = (a: number, b: number): string =>
  `node -e 'assert.equal(require("./add.js")(${a}, ${b}), ${a + b})'`;
export const solution = (mark: string | number = ''): Record<string, string> => ({
  'add.js': `module.exports = (a, b) => a + b; // ${mark}\n`,
});

/** A repository with a test, a confirmed specification, `filler` other files, and the tests' scripted agent. `before` opens the check. */
export function createProject({ filler = 0, before = '', prefix = PREFIX } = {}) {
  const folder = mkdtempSync(join(TEMP, 'project-'));
  const [root, state] = [join(folder, 'repository'), join(folder, 'state')];
  const write = (files: Record<string, string | Buffer>): void => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
  };
  const git = (...args: string[]): Timed =>
    time(['git', '-c', 'user.name=bench', '-c', 'user.email=bench@localhost', '-c', 'gc.auto=0', ...args], root);
  const env = { VERILOOP_STATE_DIR: state, OUT: folder };
  const bin = join(prefix, 'bin/veriloop');
  const cli = (args: string[], exits = [0], more = {}): Timed => time([bin, ...args], root, { ...env, ...more }, exits);
  const plan = (turns: object): void => {
    const probes = [adds(0, 1), adds(7, -2)].map((check, index) => ({
      category: ['boundary', 'property'][index],
      check,
      result: 'pass',
      evidence: '',
    }));
    writeFileSync(join(folder, 'plan.json'), JSON.stringify({ developer: { write: solution() }, probes, ...turns }));
    writeFileSync(join(folder, 'calls.jsonl'), '');
  };
  const agent = [process.execPath, packPath('test/fixtures/agent.mjs'), folder];

  for (let index = 0; index < filler; index++)
    write({ [`src/${index % 50}/${Math.floor(index / 500)}/${index}.js`]: `export const n = ${index};\n`.repeat(20) });
  write({
    '.gitignore': 'node_modules\n',
    'add.js': 'module.exports = () => 0;\n',
    'add.test.js': `require('node:test')('adds', () => require('node:assert').equal(require('./add.js')(2, 3), 5));\n`,
    '.agent-review/config.json': JSON.stringify({ agent: { command: agent } }),
    'IA.md': `# Adding\n\n## Goal\nadd.js adds.\n\n## Acceptance criteria\n- It adds.\n  Check: \`${before}node --test add.test.js\`\n\n## Scope bounds\nNothing else changes.\n`,
  });
  git('init', '-q', '-b', 'main');
  cli(['confirm']);
  git('add', '-A');
  git('commit', '-qm', 'Start');
  git('repack', '-adq');
  plan({});

  return {
    root,
    folder,
    agent,
    write,
    git,
    cli,
    plan,
    /** With the controller's own peak memory and processor time. */
    weigh: (args: string[], exits = [0]): Timed =>
      time([process.execPath, '--import', REPORT_USAGE, bin, ...args], root, env, exits),
    journal: (): Event[] => readLines(join(state, readdirSync(state)[0] ?? '', 'run/journal.jsonl')),
    calls: (): { role: string }[] => readLines(join(folder, 'calls.jsonl')),
    count: (log: string): number => readFileSync(join(folder, log), 'utf8').split('\n').length - 1,
  };
}
