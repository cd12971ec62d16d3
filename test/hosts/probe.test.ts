import { expect, test } from 'vitest';
import { inspectClis } from '../../scripts/agents/inspect-cli.ts';
import { useEnvironment } from '../agents/launch.ts';
import { AGENT_CLIS, createMachine } from './machine.ts';
import { inTurn } from './mock-model.ts';
import { dependencies } from './package.json';

test('the pinned versions have every flag that a run passes', async () => {
  const { env, home, requests } = await createMachine(AGENT_CLIS, inTurn());
  useEnvironment(env);
  const found = await inspectClis();
  const versions = ['@openai/codex', '@anthropic-ai/claude-code', 'opencode-ai'].map((name) => dependencies[name]);
  expect(found).toEqual(
    AGENT_CLIS.map((name, index) => ({
      name,
      path: home.path(`bin/${name}`),
      version: versions[index],
      missingFlags: [],
    })),
  );
  expect(requests).toEqual([]);
});
