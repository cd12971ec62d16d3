import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { adds, BIN, createLoop, RIGHT, WRONG } from '../fixtures/loop.ts';
import { createMachine } from './machine.ts';

/** A person approves a hook of Codex's under /hooks, which has no headless form. */
const TYPED = {
  codex: ['codex', 'exec', '-s', 'workspace-write', '--dangerously-bypass-hook-trust', 'Tidy add.sh.'],
  claude: ['claude', '-p', 'Tidy add.sh.', '--allowedTools', 'Bash'],
};
const writes = (files) => ({ shell: `echo '${files['add.sh'].trim()} # tidy' > add.sh` });

/** Installs the hook, and has the agent play `turns` in order. The last one repeats. */
async function work(host, flags, turns) {
  const files = { ...RIGHT, 'test.sh': `${adds(2, 3)}\n` };
  const loop = await createLoop({ files, ia: null, config: { checks: ['sh test.sh'] } });
  const { env, home, requests } = await createMachine([host], () => turns[Math.min(requests.length, turns.length) - 1]);
  const trust = `\n[projects.${JSON.stringify(loop.root)}]\ntrust_level = "trusted"\n`;
  home.write({ '.codex/config.toml': home.read('.codex/config.toml') + trust });
  const options = { cwd: loop.root, env, extendEnv: false, stdin: 'ignore' } as const;
  await execa('node', [BIN, 'install', '--hook', '--host', host, ...flags], options);
  const [program, ...args] = TYPED[host];
  await execa(program, args, options);
  return { loop, sentBack: requests.map(({ raw }) => new Set(raw.match(/not done \(\d of 3\)/g)).size) };
}

describe.each(['claude', 'codex'])('%s', (host) => {
  test("is sent back by the project's hook, and let go once the tests pass", async () => {
    const { loop, sentBack } = await work(
      host,
      [],
      [writes(WRONG), { text: 'Done.' }, writes(RIGHT), { text: 'Now.' }],
    );
    expect(sentBack).toEqual([0, 0, 1, 1]);
    expect(loop.read('add.sh')).toContain('$1 + $2)) # tidy');
    expect(loop.calls()).toEqual([]);
  });

  test("is let go by the user's hook after three times, though the tests stay red", async () => {
    const { sentBack } = await work(host, ['--user'], [writes(WRONG), { text: 'Done.' }]);
    expect(sentBack).toEqual([0, 0, 1, 2, 3]);
  });
});
