import { expect, test } from 'vitest';
import { billingNotes } from '../../scripts/agents/billing.ts';
import { chooseAgent } from '../../scripts/agents/launchers.ts';
import { createLoop } from '../fixtures/loop.ts';
import { useFakeClis } from './fake-cli.ts';
import { useEnvironment } from './launch.ts';

test('the default agent is the first that is installed, and a configured one wins', () => {
  useFakeClis({ opencode: '', claude: '' });
  expect([chooseAgent(undefined), chooseAgent('opencode')]).toEqual(['claude', 'opencode']);
});

test.each([
  [{ agent: undefined }, {}, 'none of codex, claude, opencode is on PATH. Install one'],
  [{ roles: { gate: { agent: 'codex' } } }, { claude: '' }, 'The agent codex is not on PATH'],
  [{ agent: 'gemini' }, {}, 'The agent gemini is not on PATH'],
  [{ agent: 'claude', roles: { gate: { exec_args: ['--continue'] } } }, { claude: '' }, 'roles.gate.exec_args'],
  [
    {
      agent: 'claude',
      reviewers: { own: { first: { exec_args: ['--tools=Bash'] } } },
      profiles: { default: { reviewer: 'own' } },
    },
    { claude: '' },
    'reviewers.own.first.exec_args',
  ],
])('%j is refused before a run starts', async (config, clis, message) => {
  useFakeClis(clis);
  const loop = await createLoop({ config });
  expect(await loop.run()).toMatchObject({ exit: 2 });
  expect(loop.printed()).toContain(message);
  expect(loop.calls()).toEqual([]);
});

test('exec_args that are added during a pause are refused too', async () => {
  const folder = useFakeClis({ claude: 'echo "$*" >> calls; exit 1' });
  const loop = await createLoop({ config: { agent: 'claude' } });
  expect((await loop.run()).json.paused).toBe('setup');
  loop.configure({ agent: 'claude', roles: { developer: { exec_args: ['--continue'] } } });
  expect((await loop.run()).json.message).toContain('roles.developer.exec_args');
  expect(folder.read('calls')).not.toContain('--continue');
});

test('a key variable that is set is named once, without its value', () => {
  useEnvironment({ ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_AUTH_TOKEN: '', CODEX_API_KEY: 'dummy' });
  expect(billingNotes(['claude', 'claude', null], { max_cost_usd: undefined })).toEqual([
    'ANTHROPIC_API_KEY is set, so claude may bill that key instead of a subscription.',
  ]);
});

test('a budget that cannot be enforced is named in the report', async () => {
  const loop = await createLoop({ config: { max_cost_usd: 5 } });
  await loop.run('--no-prd');
  expect(JSON.stringify(loop.record())).toContain('max_cost_usd cannot limit calls of unknown cost');
});
