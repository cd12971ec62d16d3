import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { BIN, createLoop } from '../fixtures/loop.ts';
import { startCommandIn } from '../install/user.ts';
import { AGENT_CLIS, createMachine } from './machine.ts';

/** What a user types, in each host's headless form. */
const TYPED = {
  codex: ['codex', 'exec', '-s', 'workspace-write', '$run-review-loop'],
  claude: ['claude', '-p', '/run-review-loop', '--allowedTools', 'Bash(node *)'],
  opencode: ['opencode', 'run', '--title', 'loop', '--command', 'run-review-loop'],
};

/** Installs the skills, and types the loop's name. */
async function typeSkill(host, flags, script) {
  const loop = await createLoop();
  loop.commit({ 'deep/file': '' });
  const { env, requests } = await createMachine([host], script);
  // Codex's sandbox can write only below the folder where it starts.
  const cwd = host === 'codex' ? loop.root : loop.path('deep');
  const options = { cwd, env, extendEnv: false, stdin: 'ignore' } as const;
  await execa('node', [BIN, 'install', ...flags], options);
  const [program, ...args] = TYPED[host];
  await execa(program, args, options);
  return { loop, requests };
}

describe.each(AGENT_CLIS)('%s', (host) => {
  test.each([
    ['project', []],
    ['user', ['--user']],
  ])("delivers the %s's skill, whose command starts a run", async (_, flags) => {
    const { loop, requests } = await typeSkill(host, flags, ({ prompt, results }) => {
      const command = startCommandIn(prompt)?.replace('IA.md', host === 'codex' ? 'IA.md' : '../IA.md');
      return command && results.length === 0 ? { shell: command } : { text: 'Done.' };
    });
    expect(requests[0].prompt.match(/# Run the review loop/g)).toHaveLength(1);
    const [printed] = requests.at(-1).results;
    expect(printed).toMatch(/{"do":"delegate","step":"[^"]+","role":"developer"/);
    expect(printed).toContain(JSON.stringify(loop.root));
  });
});

test("Claude Code's reviewer agent can only read and search", async () => {
  const task = 'Read the brief.';
  const input = { subagent_type: 'veriloop-reviewer', description: 'Review', prompt: task, run_in_background: false };
  const { requests } = await typeSkill('claude', [], ({ prompt, results }) =>
    prompt.includes(task) || results.length > 0 ? { text: 'Done.' } : { tool: 'Agent', input },
  );
  expect(requests[0].prompt).toContain('veriloop-reviewer');
  const { tools } = requests.find(({ prompt }) => prompt.includes(task));
  expect(tools.filter((tool) => tool !== 'DeferredToolPlaceholder').sort()).toEqual(['Glob', 'Grep', 'Read']);
});
