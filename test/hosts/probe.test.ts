import { expect, test } from 'vitest';
import { probeHosts } from '../../scripts/agents/probe.ts';
import { useEnvironment } from '../agents/launch.ts';
import { createMachine, HOSTS } from './machine.ts';
import { inTurn } from './mock-model.ts';
import { dependencies } from './package.json';

test('the pinned versions have every flag that a run passes', async () => {
  const { env, home, requests } = await createMachine(HOSTS, inTurn());
  useEnvironment(env);
  const found = await probeHosts();
  const versions = ['@openai/codex', '@anthropic-ai/claude-code', 'opencode-ai'].map((name) => dependencies[name]);
  expect(found).toEqual(
    HOSTS.map((name, index) => ({ name, path: home.path(`bin/${name}`), version: versions[index], missingFlags: [] })),
  );
  expect(requests).toEqual([]);
});
