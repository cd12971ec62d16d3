import { lstatSync } from 'node:fs';
import glob from 'fast-glob';
import { readCheckoutState } from '../../workspace/checkout-state.ts';
import { listsDependencies } from '../paths.ts';
import type { Change, Guard } from './guard-input.ts';

const MAX_NAMED_FILES = 10;
const CODE = '**/*.{js,cjs,mjs,py}';
/** What an installer writes last. */
const RECEIPTS = ['{.package-lock.json,.modules.yaml,.yarn-state.yml,.yarn-integrity}', 'lib/*/site-packages/*/RECORD'];

/** An edit inside an installed package makes checks green on this machine alone. A code generator does the same honestly. */
export const guardPatchedDependencies: Guard<Change> = async ({ scratch, changes }) => {
  if (scratch.editedSince === undefined || changes.some(({ path }) => listsDependencies(path))) return {};
  const patched: string[] = [];
  for (const folder of Object.keys(readCheckoutState(scratch.cwd)?.carried ?? {})) {
    if (!/(^|\/)(node_modules|\.?venv)$/.test(folder)) continue;
    const cwd = `${scratch.repository.root}/${folder}`;
    const find = (patterns: string | string[]): string[] =>
      glob.sync(patterns, { cwd, followSymbolicLinks: false, suppressErrors: true });
    const writtenAt = (path: string): number => lstatSync(`${cwd}/${path}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const installed = Math.max(scratch.editedSince, ...find(RECEIPTS).map(writtenAt));
    for (const path of find(CODE)) {
      if (writtenAt(path) > installed) patched.push(`${folder}/${path}`);
    }
  }
  if (patched.length === 0) return {};
  const evidence = `These changed during the run, not by an install, and are no part of the change: ${patched.slice(0, MAX_NAMED_FILES).join(', ')}. Approve only if the project's own build writes them.`;
  return {
    matters: [
      { guard: 'scope', title: 'An installed dependency was edited', file: patched[0] ?? null, evidence, diff: '' },
    ],
  };
};
