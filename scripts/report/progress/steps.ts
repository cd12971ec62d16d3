import { countOf } from '../../wording.ts';
import { whyRed } from '../../workflow/criteria.ts';
import type { Event } from '../../workflow/events.ts';
import type { CommandRun } from '../../workflow/facts.ts';
import type { RunStart } from '../../workflow/start.ts';
import type { Launched, Steps } from '../../workflow/steps.ts';
import { formatCost, formatDuration } from '../wording.ts';
import type { Line } from './line.ts';
import type { Present, Running } from './present.ts';

const MIN_SHOWN_MS = 5000;

type Ended = Extract<Event, { type: 'ended' }>;

/** Tells how each step ended, and holds a worker's claims against the checks that follow. */
export class StepTeller {
  /** The last call in each branch of the flow, which is the one that the next reply there belongs to. */
  private calls = new Map<string, { role: string; aside: string }>();
  /** The criteria that the last worker said were passing. Null until a worker has replied. */
  private claimed: string[] | null = null;

  tell(event: Ended, start: RunStart, { running, round }: Present): Line[] {
    const step = running.get(event.key);
    if (event.kind === 'inspect') return event.outcome.notes.map((text) => ({ tone: 'warning', text }));
    if (event.kind === 'check') {
      const isBaseline = round === null && this.claimed === null;
      return this.tellCheck(event.outcome, start, isBaseline, describeEffort(step, event.at));
    }
    const branch = event.key.replace(/[^.]+$/, '');
    if (event.kind === 'accept') return [this.tellReply(event.outcome, branch)];
    if (event.kind !== 'launch') return [];

    const { status, message } = event.outcome;
    const call = { role: step?.label ?? 'agent', aside: describeEffort(step, event.at, event.outcome) };
    this.calls.set(branch, call);
    if (status === 'completed') return [];
    const text = `${call.role}'s call ended as ${status}${message ? `: ${message}` : ''}`;
    return [{ tone: 'warning', text, aside: call.aside }];
  }

  private tellCheck(ran: CommandRun, { contract }: RunStart, isBaseline: boolean, aside: string): Line[] {
    const criteria = contract.criteria.filter(({ command }) => command === ran.command);
    return criteria.flatMap((criterion): Line[] => {
      const fault = whyRed(criterion, ran);
      const text = `controller ran ${criterion.id}: ${fault ? 'red' : 'green'}`;
      if (isBaseline) return [{ tone: 'note', text: `${text} at the start`, aside }];
      if (!fault) return [{ tone: 'good', text, aside }];
      const isRefuted = this.claimed?.includes(criterion.id);
      return [{ tone: 'bad', text: `${text}. ${fault}${isRefuted ? ' The claim was false.' : ''}`, aside }];
    });
  }

  private tellReply(accepted: Steps['accept']['outcome'], branch: string): Line {
    const { role = 'agent', aside } = this.calls.get(branch) ?? {};
    if (!accepted.valid) return { tone: 'warning', text: `${role}'s reply was refused: ${accepted.error}`, aside };
    const { result } = accepted;
    const say = (words: string): Line => ({ tone: 'claim', text: `${role} ${words}`, aside });
    if ('chapters' in result) return say('drafted the product document');
    if ('files' in result)
      return say(`claims: ${result.report.gate}, with ${countOf(result.report.probes.length, 'probe')}`);
    if ('report' in result && role.includes('recheck')) {
      const answers = result.report.assertions ?? [];
      return say(
        `reports: ${answers.filter((answer) => answer.result === 'pass').length} of ${countOf(answers.length, 'finding')} gone`,
      );
    }
    if ('report' in result) return say(`reports: ${countOf(result.report.findings.length, 'finding')}`);

    const passing = result.checks.filter((check) => check.result === 'pass').map(({ criterion }) => criterion);
    this.claimed = passing;
    return say(`claims: ${result.status}, ${passing.length} of ${countOf(result.checks.length, 'check')} passing`);
  }
}

function describeEffort(step: Running | undefined, endedAt: string, launched?: Launched): string {
  const took = step ? Date.parse(endedAt) - step.since : 0;
  const parts = [
    launched?.model ?? step?.model,
    took >= MIN_SHOWN_MS && formatDuration(took),
    launched?.costMicros !== undefined && formatCost(launched.costMicros),
  ].filter(Boolean);
  return parts.length > 0 ? `(${parts.join(', ')})` : '';
}
