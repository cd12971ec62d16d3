import { posix } from 'node:path';
import { slugOf } from '../../findings/naming.ts';
import { RECORDS } from '../../record-paths.ts';
import { contractDigest } from '../../spec/digest.ts';
import { parseContract } from '../../spec/parse.ts';
import { parseDocument } from '../../store/documents.ts';
import { unlessRefused } from '../../usage-error.ts';
import type { Contract } from '../../workflow/contract.ts';
import { git, queryGit, splitRecords } from '../../workspace/git.ts';
import { bearsMarker, finishedSpecDigest } from '../../workspace/records.ts';
import type { Repository } from '../../workspace/repository.ts';
import { readTreeFile } from '../../workspace/trees.ts';

export const REVIEW_NAMES = ['REVIEW.md', 'REVIEW.veriloop.md'];

const WITNESSES = [...REVIEW_NAMES.map((name) => `:(glob)**/${name}`), `:(glob)${RECORDS}/**/run.json`];
const TITLE_OF_SUCCESS = /^# Review: (.*)\s+\*\*Goal met\*\* \(`goal_met`\)/m;

/** Whether the commit holds a `goal_met` for this very text, wherever the specification lay at the time. */
export async function isFinishedOn(repository: Repository, commit: string | null, spec: Contract): Promise<boolean> {
  if (commit === null) return false;
  const digest = contractDigest(spec);
  for (const path of await findMentions(repository, commit, digest)) {
    const text = (await readTreeFile(repository, commit, path)) ?? '';
    if ((path.endsWith('.json') ? digestMetByRun(text, path) : finishedSpecDigest(text)) === digest) return true;
  }
  for (const path of reviewsBeside(spec.path)) if (await reportsSuccess(repository, commit, path, spec)) return true;
  return false;
}

export function reviewsBeside(spec: string): string[] {
  return REVIEW_NAMES.map((name) => posix.join(posix.dirname(spec), name));
}

async function findMentions(repository: Repository, commit: string, digest: string): Promise<string[]> {
  const output = await git(repository, ['grep', '-lzF', '-e', digest, commit, '--', ...WITNESSES]).catch((error) => {
    if (error.exitCode === 1) return '';
    throw error;
  });
  return splitRecords(output).map((record) => record.slice(`${commit}:`.length));
}

function digestMetByRun(text: string, path: string): string | null | undefined {
  const run = unlessRefused(() => parseDocument('run-result', text, path));
  return run?.exit_reason === 'goal_met' ? run.spec_digest : null;
}

/** A REVIEW.md of 0.1.0 names no digest. It is about the text of its title that lay beside it when it was committed. */
async function reportsSuccess(repository: Repository, commit: string, path: string, spec: Contract): Promise<boolean> {
  const text = (await readTreeFile(repository, commit, path)) ?? '';
  const title = bearsMarker(text) && finishedSpecDigest(text) === null ? TITLE_OF_SUCCESS.exec(text)?.[1] : undefined;
  if (title === undefined || slugOf(null, title) !== slugOf(null, spec.title)) return false;
  const written = await queryGit(repository.root, ['--literal-pathspecs', 'rev-list', '-1', commit, '--', path]);
  const source = (await readTreeFile(repository, written.trim(), spec.path)) ?? '';
  return unlessRefused(() => contractDigest(parseContract(source, spec.path))) === contractDigest(spec);
}
