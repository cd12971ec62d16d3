import { expect, test } from 'vitest';
import { refuseExecArgs } from '../../scripts/agents/exec-args.ts';

test.each([
  ['codex', ['-c', 'model_provider="own"', '--oss', '--local-provider=ollama']],
  ['codex', ['-c', 'sandbox_workspace_write.network_access=false']],
  ['claude', ['--max-turns', '40', '--max-budget-usd=2.5']],
  ['opencode', ['--thinking']],
])('%s takes %j', (cli, args) => {
  expect(refuseExecArgs(cli, args, 'key')).toBeNull();
});

test.each([
  ['codex', ['--dangerously-bypass-approvals-and-sandbox'], '--dangerously-bypass-approvals-and-sandbox'],
  ['codex', ['-c', 'sandbox_mode="danger-full-access"'], '-c sandbox_mode='],
  ['codex', ['-csandbox_mode=danger-full-access'], '-csandbox_mode'],
  ['codex', ['--oss', 'resume', '--last'], 'resume'],
  ['codex', ['-c'], '-c'],
  ['claude', ['--tools=Bash'], '--tools=Bash'],
  ['claude', ['--betas', '--continue'], '--betas --continue'],
  ['claude', ['--max-turns', '4', '--fallback-model', 'haiku'], '--fallback-model'],
  ['claude', ['constructor', 'x'], 'constructor'],
  ['opencode', ['--agent', 'build'], '--agent'],
])('%s refuses %j', (cli, args, named) => {
  expect(refuseExecArgs(cli, args, 'key')).toContain(`has "${named}`);
});
