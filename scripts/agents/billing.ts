import type { AgentChoice, Config } from '../schema/types.ts';
import { AGENT_CLIS } from './known-clis.ts';

/** What a user should know about money before these agents start. A null agent is the host that drives the run. */
export function billingNotes(agents: (AgentChoice | null)[], { max_cost_usd }: Config): string[] {
  const gaps = max_cost_usd === undefined ? [] : agents.flatMap((agent) => costGapOf(agent) ?? []);
  const budget = gaps.map((gap) => `max_cost_usd cannot limit calls of unknown cost: ${gap}.`);
  return [...new Set([...agents.flatMap(keyNotes), ...budget])];
}

function costGapOf(agent: AgentChoice | null): string | null {
  if (agent === null) return 'a host reports no cost for its subagents';
  return typeof agent === 'string' ? AGENT_CLIS[agent].costGap : 'a command agent reports no cost';
}

function keyNotes(agent: AgentChoice | null): string[] {
  if (typeof agent !== 'string') return [];
  return AGENT_CLIS[agent].keyVariables
    .filter((variable) => process.env[variable])
    .map((variable) => `${variable} is set, so ${agent} may bill that key instead of a subscription.`);
}
