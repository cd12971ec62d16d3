import type { Config } from '../schema/types.ts';
import { AGENT_CLIS } from './known-clis.ts';
import type { Agent } from './launcher.ts';

/** What a user should know about money before these agents start. A null agent is the host that drives the run. */
export function billingNotes(agents: (Agent | null)[], { max_cost_usd }: Config): string[] {
  const gaps = max_cost_usd === undefined ? [] : agents.flatMap((agent) => costGapOf(agent) ?? []);
  const budget = gaps.map((gap) => `max_cost_usd cannot limit calls of unknown cost: ${gap}.`);
  return [...new Set([...agents.flatMap(keyNotes), ...budget])];
}

function costGapOf(agent: Agent | null): string | null {
  if (agent === null) return 'a host reports no cost for its subagents';
  if (typeof agent === 'string') return AGENT_CLIS[agent].costGap;
  return agent.acp ? `${agent.acp[0]} may report no cost` : 'a command agent reports no cost';
}

function keyNotes(agent: Agent | null): string[] {
  if (typeof agent !== 'string') return [];
  return AGENT_CLIS[agent].keyVariables
    .filter((variable) => process.env[variable])
    .map((variable) => `${variable} is set, so ${agent} may bill that key instead of a subscription.`);
}
