import { readFileSync } from 'node:fs';
import { AGENT_CLI_NAMES } from '../scripts/agents/known-clis.ts';
import { schemaPath } from '../scripts/schema/names.ts';

export const CONFIG_SCHEMA_FILE = schemaPath('config');
const AGENT_NAMES = /("title": "AgentChoice",.*?"enum": )\[.*?\]/s;

/** The text of the config's schema, with the known agent CLIs as the names that `agent` may take. */
export function deriveConfigSchema(): string {
  return readFileSync(CONFIG_SCHEMA_FILE, 'utf8').replace(AGENT_NAMES, `$1["${AGENT_CLI_NAMES.join('", "')}"]`);
}
