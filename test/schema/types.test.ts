import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ACP_AGENTS, AGENT_CLI_NAMES } from '../../scripts/agents/known-clis.ts';
import { schemaPath } from '../../scripts/schema/names.ts';
import { deriveTypes, TYPES_FILE } from '../../tools/derive-types.ts';

test('the types are those that `npm run types` derives from the schemas', async () => {
  expect(readFileSync(TYPES_FILE, 'utf8')).toBe(await deriveTypes());
});

test('the config takes the name of every known host, and no other', () => {
  const { definitions } = JSON.parse(readFileSync(schemaPath('config'), 'utf8'));
  expect(definitions.agent.anyOf[0].enum).toEqual([...AGENT_CLI_NAMES, ...Object.keys(ACP_AGENTS)]);
});
