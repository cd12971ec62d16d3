import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replayProbes } from '../../scripts/evidence/probes.ts';
import { rerunCommands } from '../../scripts/evidence/rerun.ts';
import { findSandbox } from '../../scripts/evidence/sandbox.ts';
import { probe } from '../fixtures/loop.ts';
import { temporaryFolder } from '../workspace/project.ts';
import { createScratch } from './scratch-checkout.ts';

const rerun = (scratch, ...commands) =>
  rerunCommands(
    scratch,
    scratch.target.candidate,
    commands.map((command) => ({ command, files: null })),
  );

test('weighs each probe, with one setup a tree', async () => {
  const log = join(temporaryFolder(), 'log');
  const scratch = await createScratch(
    { 'f.sh': 'echo old' },
    { 'f.sh': 'echo new' },
    { config: { setup: `echo >> ${log}` } },
  );
  const checks = ['test "$(sh f.sh)" = new', 'sh f.sh', 'true', 'grep new f.sh', 'false'];
  const { probes } = await replayProbes(
    scratch,
    checks.map((check) => probe('boundary', check)),
    null,
  );
  expect(probes.map(({ result, strength }) => strength ?? result)).toEqual([
    'discriminating',
    'smoke',
    'vacuous',
    'vacuous',
    'fail',
  ]);
  expect(readFileSync(log, 'utf8')).toBe('\n\n\n');
});

test('a command that cannot start is blocked, unless a file of the change failed to load', async () => {
  const scratch = await createScratch({ 'gone.js': '' }, { 'gone.js': null, 'bad.js': '(' });
  const replays = await rerun(scratch, 'no-such-program', 'node typo.js', 'node bad.js', 'node gone.js');
  expect(replays.map(({ result }) => result)).toEqual(['blocked', 'blocked', 'fail', 'fail']);
});

test.each([
  ['README.md', 'model'],
  ['f.sh', 'controller'],
])('prose about %s is never run', async (file, by) => {
  const scratch = await createScratch({ [file]: 'a' }, { [file]: 'b' });
  const { probes } = await replayProbes(scratch, [probe('assertion', 'The text says `touch ran`')], null);
  expect(probes).toMatchObject([{ by, result: by === 'model' ? 'pass' : 'blocked' }]);
  expect(existsSync(join(scratch.cwd, 'ran'))).toBe(false);
});

test.runIf((await findSandbox()) === 'bubblewrap')(
  'a sandboxed command has only loopback, and no writes outside',
  async () => {
    const scratch = await createScratch({ a: '1' }, { a: '2' });
    const [network] = await rerun(scratch, 'grep -o "^.*:" /proc/net/dev', 'touch ../outside');
    expect(network.evidence).toBe('lo:');
    expect(existsSync(join(scratch.cwd, '../outside'))).toBe(false);
  },
);
