import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { listFiles, readTreeFile } from '../../workspace/trees.ts';

export const KINDS = ['test', 'types', 'lint'] as const;
export type Kind = (typeof KINDS)[number];

export interface DeclaredCheck {
  command: string;
  /** What it checks. A test script may run the linter too. */
  kinds: Kind[];
}

/** A folder of a git tree. Every path is relative to it. */
export interface Project {
  paths: string[];
  has(path: string): boolean;
  /** Empty where there is no such file. */
  read(path: string): Promise<string>;
  /** Whether an extended regular expression matches in a file that one of the globs names. */
  contains(pattern: string, globs: string[]): Promise<boolean>;
  /** Whether the worktree has this path, as it has dependencies, which no tree holds. */
  hasInstalled(path: string): boolean;
  open(folder: string): Project;
}

const WATCHES =
  /--watch(?:All)?(?![\w-]|[= ]false)|\b(?:tsc|mocha|vitest|ava)\b[^&|;\n]* (?:-w|watch|dev|--ui)(?!\S)|\b(?:nodemon|cypress open)\b/;
const REWRITES = [
  /--(?:fix|write|apply|update-?[sS]napshots?)(?![\w-]|=false)/,
  /\b(?:prettier|gofmt|goimports)\b[^&|;\n]* -w\b|\b(?:jest|vitest)\b[^&|;\n]* -u\b|\bgo fmt\b/,
  /(?<![\w./:-])(?:black|isort|ruff format|cargo fmt|dprint fmt)(?!\S)(?![^&|;\n]*--(?:check|diff))/,
];
const NEEDS_NETWORK =
  /(?<![\w./:-])(?:(?:npm|pnpm|yarn|bun|pip3?|poetry|go|cargo|playwright) (?:install|i|ci|add|get|audit|publish|dlx)|uv sync|git (?:push|pull|fetch|clone|submodule)|curl|wget|docker(?:-compose)?|deploy|codecov|coveralls|tox|nox|pre-commit)(?!\S)|@latest\b/;

export async function openProject(repository: Repository, tree: string): Promise<Project> {
  const all = await listFiles(repository, tree);
  const open = (prefix: string): Project => {
    const paths = all.flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
    const has = (path: string): boolean => paths.includes(path);
    return {
      paths,
      has,
      read: async (path) => (has(path) ? await readTreeFile(repository, tree, prefix + path) : null)?.trimStart() ?? '',
      contains: (pattern, globs) =>
        git(repository, ['grep', '-qE', '-e', pattern, tree, '--', ...globs.map((glob) => prefix + glob)]).then(
          () => true,
          () => false,
        ),
      hasInstalled: (path) => existsSync(join(repository.root, prefix, path)),
      open: (folder) => open(`${prefix}${folder}/`),
    };
  };
  return open('');
}

/** Whether shell text ends by itself, leaves the source as it is and needs no network, as far as its words show. */
export function onlyChecks(script: string): boolean {
  return ![WATCHES, ...REWRITES, NEEDS_NETWORK].some((pattern) => pattern.test(script));
}
