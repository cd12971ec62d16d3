import { verdictsOf } from '../spec/follow-up.ts';
import type { DeveloperAssignment } from '../workflow/assignment.ts';
import { describeCriterion, guidance, quotedSection } from './brief-text.ts';
import { lendVerdict } from './rework-brief.ts';
import type { BriefContext, RoleDefinition } from './role.ts';
import { workerBrief } from './worker-brief.ts';
import { acceptWorkerReply } from './worker-reply.ts';

export const developer: RoleDefinition<DeveloperAssignment> = {
  schema: 'worker-result',
  place: 'worktree',
  async brief(assignment, context) {
    const { batch } = assignment;
    const criteria = context.contract.criteria.filter((criterion) => criterion.batch === batch).map(describeCriterion);
    const heading = batch === null ? 'Acceptance criteria' : 'Your batch (other developers take the other batches)';
    return workerBrief(assignment, context, guidance('run-review-loop', 'develop'), {
      sections: [quotedSection(heading, criteria.join('\n')), await lendVerdicts(context)],
      task: { batch },
    });
  },
  accept: acceptWorkerReply,
};

async function lendVerdicts(context: BriefContext): Promise<string | null> {
  const lent = await Promise.all(
    verdictsOf(context.contract).map((verdict, index) => lendVerdict(verdict, `verdict-${index + 1}.json`, context)),
  );
  return quotedSection(
    'The verdicts that the items come from',
    lent.map(({ path, note }) => (note ? `${path} (${note})` : path)).join('\n'),
  );
}
