import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { packPath } from '../../scripts/pack.ts';
import { confirmSpec } from '../../scripts/spec/confirm.ts';
import type { Case, Files, Spec } from './case.ts';
import { applyEdits, listWrites } from './edits.ts';
import { writeFiles } from './write-files.js';

export type Repository = Awaited<ReturnType<typeof createRepository>>;

const RUNNERS = [join(import.meta.dirname, 'runners/node_modules'), packPath('node_modules')];
const COMMIT =
  'git init -qb main && git add -A && git -c user.name=Corpus -c user.email=corpus@localhost commit -qm Base';

/** Lends out a throw-away repository that holds the case's base, its confirmed spec and its scripted agent. */
export async function withRepository<T>(subject: Case, use: (repository: Repository) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'veriloop-corpus-')));
  try {
    return await use(await createRepository(subject, folder));
  } finally {
    if (process.env.CORPUS_KEEP) console.error(`${subject.name}: ${folder}`);
    else rmSync(folder, { recursive: true, force: true });
  }
}

async function createRepository(subject: Case, folder: string) {
  const root = join(folder, 'project');
  const plan = join(folder, 'plan.json');
  const agent = { command: [process.execPath, join(import.meta.dirname, 'agent.js'), plan] };
  const before: Files = {
    ...applyEdits(subject.files, subject.base),
    'IA.md': renderSpec(subject.spec),
    '.agent-review/config.json': JSON.stringify({ ...subject.config, agent }),
  };
  writeFiles(root, before);
  const { criteria } = await confirmSpec(root, 'IA.md');
  before['IA.md'] = readFileSync(join(root, 'IA.md'), 'utf8');

  const writes = listWrites(before, applyEdits(before, subject.change));
  writeFileSync(plan, JSON.stringify({ writes, probes: subject.probes, criteria }));

  const run = execa({ cwd: root, env: environmentIn(folder), extendEnv: false, stdin: 'ignore', reject: false });
  await run('sh', ['-c', COMMIT], { reject: true });
  return { root, writes, run };
}

function renderSpec({ kind, goal, checks, criteria = '', scope = 'Nothing else changes.' }: Spec): string {
  const frontMatter = kind ? `---\nkind: ${kind}\n---\n` : '';
  const listed = checks.map((check) => `- The check passes.\n  Check: \`${check}\`\n`).join('');
  return `${frontMatter}# The task\n\n## Goal\n${goal}\n\n## Acceptance criteria\n${listed}${criteria}\n\n## Scope bounds\n${scope}\n`;
}

/** The runners come from outside the repository, and nothing of the caller's own test runner or account gets in. */
function environmentIn(folder: string): Record<string, string> {
  const programs = [dirname(process.execPath), ...RUNNERS.map((modules) => join(modules, '.bin'))];
  return {
    PATH: [...programs, process.env.PATH].join(delimiter),
    NODE_PATH: RUNNERS.join(delimiter),
    HOME: folder,
    CI: '1',
    VERILOOP_STATE_DIR: join(folder, 'state'),
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
    npm_config_update_notifier: 'false',
  };
}
