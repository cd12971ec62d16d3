import { expect, test } from 'vitest';
import { createLoop } from '../fixtures/loop.ts';

test("a model's words start no workflow command and send no control sequence, as text or as JSON", async () => {
  const message = 'Stuck.\n::error::forged ##[group]forged \u001b[2J\u009b31m';
  const loop = await createLoop({ developer: { reply: { status: 'blocked', blocker: { message } } } });
  const { stdout, stderr } = await loop.cli(['run']);
  const json = await loop.cli(['status', '--json']);
  expect(stdout).toContain('forged');
  for (const printed of [stdout, stderr, json.stdout]) expect(printed).not.toMatch(/^\s*::|##\[|[^\P{Cc}\n]/mu);
  expect(json.json.summary).toContain(message);
});

test('every command has help with an example, and the shell can complete commands and flags', async () => {
  const { cli } = await createLoop({ ia: null });
  const commands = (await cli(['--get-yargs-completions', 'veriloop', ''])).stdout
    .split('\n')
    .map((line) => line.split(':')[0]);
  expect(commands).toEqual(expect.arrayContaining(['run', 'review', 'check', 'doctor']));
  for (const command of commands.filter((name) => /^[a-z]/.test(name) && name !== 'completion')) {
    expect((await cli([command, '--help'])).stdout, command).toContain('Examples:');
  }
  expect((await cli(['--get-yargs-completions', 'veriloop', 'run', '--'])).stdout).toContain('--develop');
  expect((await cli(['completion'])).stdout).toContain('--get-yargs-completions');
});

test('a flag without its value is bad usage, in plain words', async () => {
  const { cli } = await createLoop();
  expect(await cli(['review', '--base'])).toMatchObject({
    exit: 2,
    stderr: 'veriloop: --base needs a value.\nSee `veriloop --help`.',
  });
});
