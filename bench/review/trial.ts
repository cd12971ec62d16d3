import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Finding } from '../../scripts/schema/types.ts';
import { queryGit } from '../../scripts/workspace/git.ts';
import { copyDependencies } from '../history/clone.ts';

export const ARM_NAMES = ['plain', 'review', 'deep'] as const;
export type ArmName = (typeof ARM_NAMES)[number];

/** One commit before one arm. Its folder's name tells a reviewer nothing. */
export interface Trial {
  commit: string;
  arm: ArmName;
  folder: string;
  /** The repository under review. */
  root: string;
}

/** What a fresh subagent is told to read, and where it works. */
export interface Task {
  step: string;
  role: string;
  brief: string;
  cwd: string;
}

/** A finding that sends the change back. */
export type Block = Pick<Finding, 'title' | 'trigger' | 'rests_on'> & { by: string };

export interface Arm {
  /** The first tasks. */
  begin(trial: Trial): Promise<Task[]>;
  /** Takes the reply to a task, and gives those that are open. */
  submit(trial: Trial, step: string): Promise<Task[]>;
  blocks(trial: Trial): Block[];
}

const EARLIER_COMMITS = 20;

/** The trial's repository ends at the commit, so it holds no later history. */
export async function addTrial(study: string, source: string, revision: string, arm: ArmName): Promise<void> {
  const commit = (await queryGit(source, ['rev-parse', '--verify', `${revision}^{commit}`])).trim();
  const folder = join(study, 'trials', createHash('sha256').update(`${arm} ${commit}`).digest('hex').slice(0, 8));
  const root = join(folder, 'repo');
  mkdirSync(root, { recursive: true });
  const git = execa({ cwd: root });
  await git`git init --quiet --initial-branch main`;
  await git`git fetch --quiet --no-tags --no-write-fetch-head --depth ${EARLIER_COMMITS} ${source} ${commit}`;
  await git`git reset --quiet --hard ${commit}`;
  await copyDependencies(source, root);
  writeFileSync(join(folder, 'trial.json'), JSON.stringify({ commit, arm, folder, root } satisfies Trial));
}

/** In the order of their folders' names, which mixes projects and arms. */
export function listTrials(study: string): Trial[] {
  return readdirSync(join(study, 'trials'))
    .sort()
    .map((name) => JSON.parse(readFileSync(join(study, 'trials', name, 'trial.json'), 'utf8')));
}
