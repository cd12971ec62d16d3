import { countOf } from '../../wording.ts';
import { nameTests, whyRed } from '../../workflow/criteria.ts';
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
  /** The criteria that the last worker said were passing. */
  private claimed: string[] = [];

  tell(event: Ended, start: RunStart, { running }: Present): Line[] {
    const step = running.get(event.key);
    if (event.kind === 'inspect') return event.outcome.notes.map((text) => ({ tone: 'warning', text }));
    if (event.kind === 'check') return this.tellCheck(event.outcome, start, describeEffort(step, event.at));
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

  private tellCheck(ran: CommandRun, { contract }: RunStart, aside: string): Line[] {
    const criteria = contract.criteria.filter(({ command }) => command === ran.command);
    return criteria.flatMap((criterion): Line[] => {
      const fault = whyRed(criterion, ran);
      const text = `controller ran ${criterion.id}${ran.on === 'again' ? ' again' : ''}: ${fault ? 'red' : 'green'}`;
      const named = fault && ran.failures ? `: ${nameTests(ran.failures)}` : '';
      if (ran.on === 'start' || ran.on === 'base')
        return [
          { tone: 'note', text: `${text} ${ran.on === 'start' ? 'at the start' : 'on the base'}${named}`, aside },
        ];
      if (!fault) return [{ tone: 'good', text, aside }];
      if (ran.on !== 'again') return [{ tone: 'bad', text: `${text}. ${fault}`, aside }];
      // One red run may be a flake, so it takes the second to refute a claim.
      return [
        { tone: 'bad', text: `${text}.${this.claimed.includes(criterion.id) ? ' The claim was false.' : ''}`, aside },
      ];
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
