import type { View } from '../report/view.ts';
import { diffText } from '../workspace/diff.ts';
import { parseDiff, pathsOf } from '../workspace/parse-diff.ts';
import type { Repository } from '../workspace/repository.ts';
import type { PullRequest } from './fetch-pull-request.ts';
import { gh } from './gh.ts';
import { draftReview } from './review-comments.ts';

/** GitHub shows this many lines around a change, and takes a comment on no other. */
const SHOWN_CONTEXT = 3;

export interface Posted {
  url: string;
  findings: number;
  inline: number;
}

/** Posts a verdict as one review, unless it has nothing new. `root` is the user's worktree. */
export async function postReview(
  root: string,
  checkout: Repository,
  pull: PullRequest,
  view: View,
): Promise<Posted | null> {
  const path = `repos/${pull.base.repo.full_name}/pulls/${pull.number}/reviews`;
  const commit = pull.head.sha;
  const [earlier, diff] = await Promise.all([
    listOwnReviews(root, path),
    diffText(checkout, view.base?.commit ?? pull.base.sha, commit, { context: SHOWN_CONTEXT }),
  ]);
  const hunks = new Map([...parseDiff(diff)].map((each) => [pathsOf(each).file, each.hunks]));

  const send = async (isInDiff: (file: string, line: number) => boolean): Promise<Posted | null> => {
    const draft = draftReview(view, { commit, earlier, isInDiff });
    if (!draft) return null;
    const { findings, body, comments } = draft;
    const review = JSON.stringify({ commit_id: commit, event: 'COMMENT', body, comments });
    try {
      const answer = await gh(root, ['api', path, '--method', 'POST', '--input', '-'], review);
      return { url: JSON.parse(answer).html_url, findings, inline: comments.length };
    } catch (error) {
      // One line that GitHub's diff lacks fails the whole review, and the answer does not say which.
      if (comments.length > 0 && /\bHTTP 422\b/.test((error as Error).message)) return send(() => false);
      throw error;
    }
  };
  return send((file, line) =>
    (hunks.get(file) ?? []).some(({ newStart, newLines }) => line >= newStart && line < newStart + newLines),
  );
}

/** Anyone can write a review that claims to hold a finding. A workflow's token has no user, and posts as a bot. */
async function listOwnReviews(root: string, path: string): Promise<string[]> {
  const [lines, login] = await Promise.all([
    gh(root, ['api', path, '--paginate', '--jq', '.[] | {body, user} | tojson']),
    gh(root, ['api', 'user', '--jq', '.login']).catch((error: Error) => {
      if (/\bHTTP 403\b/.test(error.message)) return null;
      throw error;
    }),
  ]);
  return lines
    .split('\n')
    .flatMap((line) => (line ? JSON.parse(line) : []))
    .filter(({ user }) => (login === null ? user?.type === 'Bot' : user?.login === login))
    .map(({ body }) => body ?? '');
}
