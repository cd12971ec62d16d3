import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { hostDrivenRun } from '../../engine/current-run.ts';
import { pendingDelegations } from '../../engine/pending.ts';
import { openSession, type Session } from '../../engine/session.ts';
import { callFiles } from '../../store/call-files.ts';
import { UsageError } from '../../usage-error.ts';
import { isJudge } from '../../workflow/assignment.ts';
import { hasBegun, outcomesByKey, outcomesOf } from '../../workflow/events.ts';
import { defineCommand } from '../command.ts';
import { hostStep } from '../host-step.ts';

const STATUSES = [
  'completed',
  'timeout',
  'cancelled',
  'context_limit',
  'tool_failure',
  'missing_result',
  'unavailable',
  'setup',
  'leaked',
] as const;

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('step', { type: 'string', demandOption: true, describe: 'As the step printed it' })
      .positional('reply', { type: 'string', describe: '"-" reads the reply from stdin instead of the result file' })
      .options({
        status: {
          choices: STATUSES,
          demandOption: true,
          describe: "How the subagent's call ended, as the host saw it",
        },
        'agent-id': { type: 'string', requiresArg: true, describe: "The host's id for the subagent" },
      })
      .example('$0 submit 3 --status completed --agent-id a7', ''),
  async run({ step, reply, status, agentId }) {
    const session = openSession();
    const { steps } = hostDrivenRun(session);
    const delegation = pendingDelegations(steps).find(({ input }) => input.id === step);
    // A judge or writer may still have been at work when its round became void or failed.
    if (!delegation && wasAbandoned(session, step)) return hostStep(session);
    if (!delegation)
      throw new UsageError(`Step ${step} is not waiting for a result. \`veriloop next\` prints the current step.`);
    // yargs reads a lone dash as an empty string.
    if (reply && reply !== '-')
      throw new UsageError(
        `Expected "-" or nothing after the step, got "${reply}". The reply belongs in the step's result file.`,
      );

    const { role, folder, needsNewAgent } = delegation.input;
    const judges = isJudge({ role });
    if (needsNewAgent && status === 'completed') requireNewAgent(session, role, agentId);
    if (reply !== undefined) await pipeline(process.stdin, createWriteStream(callFiles(folder).reply));
    // Only reviewer and gate are blind, so only their briefs can leak.
    const outcome = {
      status: status === 'leaked' && !judges ? 'completed' : status,
      session: agentId,
      at: new Date().toISOString(),
    } as const;
    session.journal.append({ type: 'ended', key: delegation.key, kind: 'launch', outcome });
    return hostStep(session);
  },
});

function wasAbandoned({ journal }: Session, id: string): boolean {
  const events = journal.read();
  const key = `${id}-launch`;
  return hasBegun(events, key) && !outcomesByKey(events).has(key);
}

function requireNewAgent({ journal }: Session, role: string, id: string | undefined): void {
  if (!id)
    throw new UsageError(`A ${role}'s result needs --agent-id, which shows that the subagent is new to this run.`);
  if (outcomesOf(journal.read(), 'launch').some(({ session }) => session === id)) {
    throw new UsageError(
      `Agent ${id} has already worked in this run, so it cannot be the ${role}. Give this step to a new subagent.`,
    );
  }
}
