import { readFileSync } from 'node:fs';
import { ACP_AGENTS, AGENT_CLI_NAMES } from '../scripts/agents/known-clis.ts';
import { schemaPath } from '../scripts/schema/names.ts';

export const CONFIG_SCHEMA_FILE = schemaPath('config');
const AGENT_NAMES = /("title": "AgentChoice",.*?"enum": )\[.*?\]/s;

/** The text of the config's schema, with the known agents as the names that `agent` may take. */
export function deriveConfigSchema(): string {
  const names = [...AGENT_CLI_NAMES, ...Object.keys(ACP_AGENTS)];
  return readFileSync(CONFIG_SCHEMA_FILE, 'utf8').replace(AGENT_NAMES, `$1["${names.join('", "')}"]`);
}
