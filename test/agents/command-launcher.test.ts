import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLoop } from '../fixtures/loop.ts';
import { createLaunch, perform } from './launch.ts';

const shell = (script, settings = {}) => createLaunch({ command: ['sh', '-c', script] }, settings);

test('a command that prints its reply and never exits is ended, and the run goes on', async () => {
  const loop = await createLoop();
  const command = ['sh', '-c', '"$@"; sleep 1000', 'sh', ...loop.agent.command];
  loop.configure({ roles: { reviewer: { agent: { command } } } });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
});

test('half a reply and then silence is a timeout', async () => {
  expect((await perform(shell(`echo '{"summary":'; sleep 1000`, { timeoutSecs: 0.5 }))).status).toBe('timeout');
});

test('a failing exit outweighs a whole reply, and both streams are logged', async () => {
  const launch = shell(`echo '{}'; echo broken >&2; exit 3`);
  expect(await perform(launch)).toEqual({ status: 'tool_failure', message: 'exit 3. broken' });
  expect(['jsonl', 'stderr.log'].map((end) => readFileSync(`${launch.log}.${end}`, 'utf8'))).toEqual([
    '{}\n',
    'broken\n',
  ]);
});
