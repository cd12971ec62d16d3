import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { packPath } from '../../scripts/pack.ts';
import { createLoop } from '../fixtures/loop.ts';
import { createProject } from '../workspace/project.ts';

const FIXTURE = packPath('test/released/format-1');

// The records name commits by their ids, which depend on all of this.
const DATE = '2027-01-01T00:00:00Z';
const COMMITTER = {
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@localhost',
  GIT_AUTHOR_DATE: DATE,
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@localhost',
  GIT_COMMITTER_DATE: DATE,
};

/** The bytes of each stored record, by its path in the repository. */
export const RECORDS = readFolder('records', '.agent-review/');

/**
 * The repository that format-1/README.md describes, on `branch`, in the loop's harness with `plan` for its agent.
 * The records are uncommitted, so every branch has them. The state folder is empty, as on another machine.
 */
export async function createReleasedRepository({ branch = 'main', ...plan } = {}) {
  const project = createProject(null, '--object-format=sha1');
  const commit = (name) => {
    project.write(readFolder(`commits/${name}`));
    project.git('add', '-A');
    execFileSync('git', ['commit', '-q', '--no-gpg-sign', '-m', name], {
      cwd: project.root,
      env: { ...process.env, ...COMMITTER },
    });
  };
  commit('start');
  project.git('branch', 'topic');
  commit('plan');
  project.git('branch', 'halving');
  commit('adding');
  commit('shop');
  project.git('checkout', '-q', 'halving');
  commit('halving');
  project.git('checkout', '-q', 'topic');
  commit('greeting');
  commit('rework');
  project.git('checkout', '-q', branch);
  project.write(RECORDS);
  return createLoop({ project, files: null, ia: null, ...plan });
}

function readFolder(name, prefix = '') {
  const cwd = join(FIXTURE, name);
  return Object.fromEntries(
    glob
      .sync('**', { cwd })
      .map((path) => [prefix + path.replace('_gitignore', '.gitignore'), readFileSync(join(cwd, path))]),
  );
}
