import { createHash } from 'node:crypto';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acceptWorkerReply } from '../../scripts/roles/worker-reply.ts';
import { check } from '../fixtures/worker-result.ts';
import { temporaryFolder } from '../workspace/project.ts';

const result = (more = {}) => ({
  status: 'completed',
  termination: 'completed',
  changed_files: [],
  checks: [check()],
  tool_failures: [],
  artifacts: [],
  blocker: null,
  ...more,
});
const LOG = { path: 'out.log', bytes: 3, sha256: createHash('sha256').update('log').digest('hex') };
const citing = (more = {}) => ({
  checks: [check({ artifact_path: more.path ?? LOG.path })],
  artifacts: [{ ...LOG, ...more }],
});
const times = (count, value) => Array.from({ length: count }, () => value);
const stopped = { status: 'blocked', blocker: { message: 'No.' } };

function accept(reply, exit = 0) {
  const folder = temporaryFolder();
  const staging = join(folder, 'staging');
  mkdirSync(staging);
  for (const dir of [folder, staging]) writeFileSync(join(dir, 'out.log'), 'log');
  symlinkSync(join(folder, 'out.log'), join(staging, 'link.log'));
  symlinkSync(folder, join(staging, 'up'));
  const text = typeof reply === 'string' ? reply : JSON.stringify(result(reply));
  return acceptWorkerReply(
    text,
    { checks: [{ criterion: 'AC-1', check: 'x', exit }] },
    { cwd: folder, files: { staging } },
  );
}

test.each([
  ['prose around the object', `Done: ${JSON.stringify(result())}`, 'not one JSON object'],
  ['two objects', JSON.stringify(result()).repeat(2), 'not one JSON object'],
  ['deep nesting', `${'['.repeat(5000)}${']'.repeat(5000)}`, 'nests more than'],
  [
    'over 16 KiB of UTF-8, in fewer characters',
    { checks: times(12, check({ evidence: '€'.repeat(500) })) },
    'the limit is 16384',
  ],
  ['long evidence', { checks: [check({ evidence: 'x'.repeat(513) })] }, '$.checks[0].evidence'],
  [
    'a long tool error',
    { ...stopped, tool_failures: [{ tool: 't', error: 'x'.repeat(513) }] },
    '$.tool_failures[0].error',
  ],
  ['a long blocker', { status: 'blocked', blocker: { message: 'x'.repeat(513) } }, '$.blocker.message'],
  ['33 checks', { checks: times(33, check()) }, 'more than 32'],
  ['17 tool failures', { ...stopped, tool_failures: times(17, { tool: 't', error: 'e' }) }, 'more than 16'],
  ['9 artifacts', { artifacts: times(9, LOG) }, 'more than 8'],
  ['reasoning beside the result', { reasoning: 'First I...' }, '$.reasoning: is not a known key'],
  ['completed with another termination', { termination: 'timeout' }, '$.termination'],
  ['completed with a blocker', { blocker: { message: 'But.' } }, '$.blocker'],
  ['completed with a tool failure', { tool_failures: [{ tool: 't', error: 'e' }] }, '$.tool_failures'],
  ['completed with a red check', { checks: [check({ result: 'fail', exit_code: 1 })] }, '$.checks[0].result'],
  ['completed without a required check', { checks: [] }, 'exactly "AC-1"'],
  ['a pass with a non-zero exit code', { checks: [check({ exit_code: 1, expected_exit_code: 1 })] }, 'must be 0'],
  ['a pass with no exit code', { checks: [check({ exit_code: null })] }, 'must be 0'],
  [
    'an assertion with an exit code',
    { checks: [check(), check({ criterion: 'B', kind: 'assertion' })] },
    'must be null',
  ],
  ['an assertion in place of a command', { checks: [check({ kind: 'assertion', exit_code: null })] }, 'as a command'],
  ['blocked without a blocker', { status: 'blocked' }, '$.blocker: is required'],
  ['failed without a blocker', { status: 'failed' }, '$.blocker: is required'],
  ['an absent artifact', citing({ path: 'gone.log' }), 'must exist'],
  ['an artifact over 10 MiB', citing({ bytes: 10 * 1024 * 1024 + 1 }), '$.artifacts[0].bytes'],
  ['an artifact of another size', citing({ bytes: 4 }), 'has 3 bytes'],
  ['an artifact with another digest', citing({ sha256: '0'.repeat(64) }), 'SHA-256'],
  ['an undeclared artifact', { ...citing(), artifacts: [] }, 'must declare'],
  ['an uncited artifact', { artifacts: [LOG] }, 'must be cited'],
  ['a repeated artifact', { ...citing(), artifacts: [LOG, LOG] }, 'must not repeat'],
  ['a linked artifact', citing({ path: 'link.log' }), 'symbolic link'],
  ['an artifact in a linked folder', citing({ path: 'up/out.log' }), 'symbolic link'],
  ['an artifact outside staging', citing({ path: '../out.log' }), 'must be inside'],
])('a reply is refused for %s', async (_, reply, message) => {
  await expect(accept(reply)).rejects.toThrow(message);
});

test('a reply at every limit is accepted', async () => {
  const checks = [check({ evidence: '€'.repeat(512), artifact_path: LOG.path }), ...times(31, check())];
  expect((await accept({ checks, artifacts: [LOG] })).checks).toHaveLength(32);
});

test('a check passes with the non-zero exit code that the specification expects', async () => {
  expect((await accept({ checks: [check({ exit_code: 2 })] }, 2)).checks).toMatchObject([
    { exit_code: 2, expected_exit_code: 2 },
  ]);
});
