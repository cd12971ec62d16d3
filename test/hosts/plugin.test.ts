import { cpSync, symlinkSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { SKILLS } from '../../scripts/install/places.ts';
import { packPath } from '../../scripts/pack.ts';
import { BIN, createLoop } from '../fixtures/loop.ts';
import { createMachine } from './machine.ts';

test.each([
  ['claude', 'install', ['-p', '/veriloop:run-review-loop', '--allowedTools', 'Bash(veriloop *)']],
  ['codex', 'add', ['exec', '-s', 'workspace-write', '$veriloop:run-review-loop']],
])('%s installs the skills as a plugin, whose command starts a run', async (host, verb, typed) => {
  const loop = await createLoop();
  const { home, env, requests } = await createMachine([host], ({ prompt, results }) => {
    const command = prompt.match(/`(veriloop start [^`]*)`/)?.[1];
    return command && results.length === 0 ? { shell: command } : { text: 'Done.' };
  });
  symlinkSync(BIN, home.path('bin/veriloop'));
  for (const folder of ['.claude-plugin', 'skills'])
    cpSync(packPath(folder), home.path(`clone/${folder}`), { recursive: true });
  const type = (...args) => execa(host, args, { cwd: loop.root, env, extendEnv: false, stdin: 'ignore' });

  await type('plugin', 'marketplace', 'add', home.path('clone'));
  await type('plugin', verb, 'veriloop@veriloop');
  await type(...typed);
  for (const skill of SKILLS) expect(requests[0].raw).toContain(`veriloop:${skill}`);
  expect(requests.at(-1).results[0]).toMatch(/{"do":"delegate","step":"[^"]+","role":"developer"/);
});
