import { redact } from '../evidence/redact.ts';
import { findingLines } from '../findings/finding.ts';
import type { History } from '../workflow/assignment.ts';
import { findCommit, queryGit } from '../workspace/git.ts';
import { quote, quotedSection } from './brief-text.ts';
import type { BriefContext } from './role.ts';

const MAX_LISTED_COMMITS = 200;

export const REWORK_MARKER =
  "Mode: rework round. The rest of this change has had its review, so the diff below is only the increment since then. Every file of the checkout is yours to read. Do not read `.agent-review/`, the user's own worktree or any other file of this run.";

/** What an informed reviewer gets, and a blind one does not. */
export async function roundSections(history: History, { repository }: BriefContext): Promise<(string | null)[]> {
  const { brief, previous } = history;
  const commits = redact(await listCommits(history, repository.root));
  const failed = findingLines(previous?.failed ?? []);
  return [
    quotedSection("The user's brief", brief),
    quotedSection(previous ? 'Commits since the previous review' : 'Commits', commits),
    failed &&
      `## Failing findings of the previous review\n\nCheck that each is fixed. Report one that is not again, under the same summary, at the line where it now is.\n\n${quote(failed)}`,
    previous
      ? 'Review the increment, and list every problem that you find.'
      : "Check the change against its specification or brief, and against the repository's rules.",
  ];
}

async function listCommits({ base, head, previous }: History, root: string): Promise<string> {
  if (!base || !head) return '';
  // After a rebase, git may have dropped the commit of the previous review.
  const since = previous?.commit && (await findCommit(root, previous.commit));
  const options = ['--reverse', '--no-show-signature', '--encoding=UTF-8', '--format=%h %s'];
  const range = [head, `^${base}`, ...(since ? [`^${since}`] : [])];
  return queryGit(root, ['log', ...options, `--max-count=${MAX_LISTED_COMMITS}`, ...range, '--']);
}
