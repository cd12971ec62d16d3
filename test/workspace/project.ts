import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { resolveBase } from '../../scripts/workspace/base.ts';
import { openRepository } from '../../scripts/workspace/repository.ts';
import { takeSnapshot } from '../../scripts/workspace/snapshot.ts';
import { changedFiles } from '../../scripts/workspace/trees.ts';

export function temporaryFolder() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'veriloop-test-')));
  // A host-driven run's detached process may still be writing its code cache here.
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 10 }));
  return dir;
}

/** A folder to write in, read from and run git in. */
export function folderAt(root) {
  const settings = ['user.name=Test', 'user.email=test@localhost', 'protocol.file.allow=always', 'gc.auto=0'];
  const git = (...args) =>
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: root,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
    }).trim();
  const path = (name) => join(root, name);
  const write = (files) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text);
    }
  };
  const commit = (files = {}, message = 'Commit') => {
    write(files);
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', message);
    return git('rev-parse', 'HEAD');
  };
  let stateDir: string;
  const open = () => {
    stateDir ??= temporaryFolder();
    return openRepository(root, stateDir);
  };
  return {
    root,
    path,
    git,
    write,
    commit,
    open,
    read: (name) => readFileSync(path(name), 'utf8'),
    remove: (name) => rmSync(path(name), { recursive: true }),
    /** The base and the snapshot, as a run would freeze them. */
    async freeze() {
      const repo = await open();
      return { repo, base: (await resolveBase(repo, 'HEAD')).tree, candidate: (await takeSnapshot(repo)).tree };
    },
    async changes() {
      const { repo, base, candidate } = await this.freeze();
      return (await changedFiles(repo, base, candidate)).map(({ status, path }) => `${status} ${path}`);
    },
    gitDigest() {
      const hash = createHash('sha256');
      for (const entry of readdirSync(path('.git'), { recursive: true, withFileTypes: true })) {
        const file = join(entry.parentPath, entry.name);
        hash.update(file).update(entry.isFile() ? readFileSync(file) : '');
      }
      return hash.digest('hex');
    },
  };
}

/** A real repository with `files` committed, or with no commit yet. */
export function createProject(files?, ...initArguments) {
  const project = folderAt(join(temporaryFolder(), 'my project'));
  mkdirSync(project.root);
  project.git('init', '-q', '-b', 'main', ...initArguments);
  if (files) project.commit(files);
  return project;
}

export function cloneProject(origin, ...cloneArguments) {
  const root = temporaryFolder();
  origin.git('clone', '-q', ...cloneArguments, `file://${origin.root}`, root);
  return folderAt(root);
}
