import { redact } from '../../evidence/redact.ts';
import type { Base } from '../../schema/types.ts';
import type { Contract } from '../../workflow/contract.ts';
import { commitMessages } from '../../workspace/base.ts';
import { queryGit } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';

const MAX_TITLE_CHARACTERS = 100;
const MAX_MESSAGE_CHARACTERS = 20_000;
const UNSTATED = 'No brief was given, and no commit says what the change is for.';

/** A pull request is checked out without its branch. */
export async function currentBranch(root: string): Promise<string> {
  return (await queryGit(root, ['branch', '--show-current'])).trim() || process.env.GITHUB_HEAD_REF || 'HEAD';
}

/** Stands in for a specification: the brief or the commit messages, with no criteria and no bounds. */
export async function branchContract(
  repository: Repository,
  { branch, base, brief }: { branch: string; base: Base; brief: string | null },
): Promise<Contract> {
  const stated = brief ?? (base.commit ? await commitMessages(repository, base.commit, 'HEAD') : '');
  const text = redact(stated)
    .slice(0, brief ? undefined : MAX_MESSAGE_CHARACTERS)
    .trim();
  return {
    path: `branch ${branch}`,
    text: text || UNSTATED,
    title: text.split('\n', 1)[0]?.slice(0, MAX_TITLE_CHARACTERS) || 'Uncommitted work',
    goal: text || UNSTATED,
    criteria: [],
    batches: [],
    scope: { text: '', protected: [], allowed: [], testsThatMayChange: [] },
    riskFocus: '',
    kind: 'change',
    fixLevel: null,
    profile: null,
    after: [],
    allowNoop: false,
  };
}
