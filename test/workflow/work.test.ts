import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useRecordedCli } from '../agents/fake-cli.ts';
import { adds, createLoop, finding, finds, RIGHT, spec, WRONG } from '../fixtures/loop.ts';
import { check } from '../fixtures/worker-result.ts';

const archived = (loop, name = '1-developer') => loop.json(`.agent-review/runs/001/workers/${name}.json`);
const artifact = (path, text) => ({
  path,
  bytes: text.length,
  sha256: createHash('sha256').update(text).digest('hex'),
});

test.each([
  ['timeout', 'worker_blocked'],
  ['cancelled', 'worker_blocked'],
  ['context_limit', 'worker_blocked'],
  ['tool_failure', 'worker_failed'],
  ['missing_result', 'worker_failed'],
])('the transport status %s beats a perfect reply and a finished worktree', async (status, reason) => {
  const loop = await createLoop();
  const { json: step } = await loop.start('--fresh-agents');
  await loop.play(step);
  expect((await loop.submit(step, status)).json.exit_reason).toBe(reason);
  expect(archived(loop)).toMatchObject({ termination: status, blocker: { message: expect.stringContaining(status) } });
  expect(loop.record().iterations).toEqual([]);
});

test('a silent worker is ended by its timeout', async () => {
  const loop = await createLoop({
    developer: { shell: 'sleep 300' },
    config: { roles: { developer: { timeout_secs: 1 } } },
  });
  expect((await loop.run()).json.exit_reason).toBe('worker_blocked');
  expect(archived(loop).termination).toBe('timeout');
});

test('no reply is not a success, and earns no retry', async () => {
  const loop = await createLoop({ developer: { write: RIGHT, text: '' } });
  expect((await loop.run()).json.exit_reason).toBe('worker_failed');
  expect([archived(loop).termination, loop.roles()]).toEqual(['missing_result', ['developer']]);
});

test('a failed worker is reported with its role, status, termination, check and blocker', async () => {
  const reply = {
    status: 'failed',
    checks: [check({ result: 'fail', exit_code: 1 })],
    blocker: { message: 'No compiler here.' },
  };
  const loop = await createLoop({ developer: { write: WRONG, reply } });
  expect((await loop.run()).json.exit_reason).toBe('worker_failed');
  for (const word of ['developer', 'failed', 'completed', 'AC-1', 'No compiler here.'])
    expect(loop.read('REVIEW.md')).toContain(word);
  expect(loop.read('REVIEW.md')).toMatch(/product document|PRD/i);
});

test.each(['run', 'host'])(
  'a fenced reply gets one format-only retry, told just the schema and the error (%s)',
  async (way) => {
    const loop = await createLoop({ developer: { write: RIGHT, text: '```json\n<reply>\n```' } });
    expect((await loop[way]('--no-prd')).json.exit_reason).toBe('goal_met');
    const [{ brief }] = loop.calls('retry');
    expect(brief).toContain('not one JSON object');
    expect(brief).toContain('"title":"WorkerResult"');
    expect(brief).not.toContain('add.sh prints a sum');
  },
);

test.each([
  ['edits a file', { write: { 'late.txt': 'x' } }, {}],
  ['adds an artifact', { shell: 'echo x > "$VERILOOP_STAGING/late.log"' }, {}],
  ['leaves out a failure that the first reply reported', {}, { checks: [check({ result: 'fail', exit_code: 1 })] }],
  [
    'says that essential evidence does not fit',
    { reply: { status: 'blocked', termination: 'invalid_result', blocker: { message: 'Too long.' } } },
    {},
  ],
])('a format-only retry that %s is worker_result_invalid', async (_, retry, reply) => {
  const loop = await createLoop({ developer: { write: RIGHT, reply, evidence: 'x'.repeat(513) }, retry });
  expect((await loop.run()).json.exit_reason).toBe('worker_result_invalid');
  expect(archived(loop)).toMatchObject({ status: 'blocked', termination: 'invalid_result' });
  expect(loop.roles()).toEqual(['developer', 'retry']);
});

test('a fixer obeys the same protocol, and has to report each finding by its title', async () => {
  const reply = { checks: [check({ criterion: 'Something handier' })] };
  const loop = await createLoop({ reviewer: finds(finding('Overflow')), fixer: { reply }, retry: { reply } });
  expect((await loop.run()).json).toMatchObject({
    exit_reason: 'worker_result_invalid',
    summary: expect.stringContaining('"Overflow"'),
  });
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'fixer', 'retry']);
});

test('only cited artifacts are archived, under rewritten paths, and their content goes nowhere else', async () => {
  const reply = { checks: [check({ artifact_path: 'out.log' })], artifacts: [artifact('out.log', 'ARTIFACT-BODY\n')] };
  const shell = 'cd "$VERILOOP_STAGING"; echo ARTIFACT-BODY > out.log; echo x > uncited.log';
  const loop = await createLoop({ developer: { write: RIGHT, shell, reply } });
  expect((await loop.run()).json).toMatchObject({ exit_reason: 'goal_met', archival_failures: [] });

  const { artifacts, checks } = archived(loop);
  expect(artifacts).toEqual([artifact('artifacts/1-developer-1-out.log', 'ARTIFACT-BODY\n')]);
  expect(checks[0].artifact_path).toBe(artifacts[0].path);
  expect(readdirSync(loop.path('.agent-review/runs/001/artifacts'))).toEqual(['1-developer-1-out.log']);
  const [developer, ...others] = loop.calls();
  expect(JSON.stringify(others)).not.toMatch(/ARTIFACT-BODY|out\.log/);
  expect(loop.read('REVIEW.md') + loop.read('PRD.md') + loop.printed()).not.toContain('ARTIFACT-BODY');
  expect(new Set(loop.calls().map(({ staging }) => staging)).size).toBe(4);
  expect(developer.staging.startsWith(loop.root)).toBe(false);
  expect(existsSync(developer.staging)).toBe(false);

  loop.write({ [`.agent-review/runs/001/${artifacts[0].path}`]: 'ARTIFACT-b0dy\n' });
  expect(await loop.cli(['validate'])).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('$.artifacts[0] has the SHA-256'),
  });
});

test('an archived artifact has lost its credentials and personal data, and carries the digest of what is left', async () => {
  const text = 'key=value-of-the-variable by ada@example.com in /home/ada/work\n';
  const reply = { checks: [check({ artifact_path: 'out.log' })], artifacts: [artifact('out.log', text)] };
  const loop = await createLoop({
    developer: { write: RIGHT, shell: `printf '${text}' > "$VERILOOP_STAGING/out.log"`, reply },
  });
  await loop.cli(['run', '--no-prd'], { env: { SOME_API_KEY: 'value-of-the-variable' } });
  const [kept] = archived(loop).artifacts;
  const content = loop.read(`.agent-review/runs/001/${kept.path}`);
  expect(content).toBe('key=[redacted] by [redacted] in ~/work\n');
  expect(kept).toEqual(artifact(kept.path, content));
});

const BATCHES = spec(
  `- AC-3: All of it works.
  Check: \`echo final >> "$OUT/ran"; test -f b.txt\`

### Batch: sums
- AC-1: FIRST-SLICE
  Check: \`echo first >> "$OUT/ran"; ${adds(2, 3)}\`

### Batch: notes
- AC-2: SECOND-SLICE
  Check: \`test -f b.txt\``,
  'GLOBAL-SCOPE',
);

test('each batch has a new developer with its own slice, is checked before the next, and one review covers all', async () => {
  const second = { write: { 'b.txt': 'b' }, shell: 'cp "$OUT/ran" "$OUT/before-second"' };
  const loop = await createLoop({ ia: BATCHES, developer: [{ write: RIGHT }, second] });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'developer', 'reviewer', 'gate']);

  const [one, two] = loop.calls('developer');
  expect([one, two].map(({ task }) => task.checks.map(({ criterion }) => criterion))).toEqual([['AC-1'], ['AC-2']]);
  expect(one.brief).not.toContain('SECOND-SLICE');
  expect(two.brief).not.toContain('FIRST-SLICE');
  expect(two.brief).toContain('GLOBAL-SCOPE');
  expect(loop.noted('before-second')).toBe('final\nfirst\nfirst\n');
});

test('a red batch before the last ends the run, whatever its developer claims', async () => {
  const loop = await createLoop({ ia: BATCHES, developer: { write: WRONG } });
  expect((await loop.run()).json.exit_reason).toBe('worker_failed');
  expect([loop.roles(), loop.record().workers[0].failing_check]).toEqual([['developer'], 'AC-1']);
});

test.each(['IA.md', '.agent-review/ledger.json'])("a worker's edit to %s is Failed", async (path) => {
  const loop = await createLoop({ developer: { write: RIGHT, shell: `echo tampered >> ${path}` } });
  expect((await loop.run()).json).toMatchObject({
    exit_reason: 'no_progress',
    summary: expect.stringContaining(path),
    archival_failures: [],
  });
  expect(loop.ledger()).toMatchObject([{ file: path, status: 'open' }]);
});

test('a developer with 700 changed files may abbreviate the list, since the controller has its own', async () => {
  const write = Object.fromEntries(
    Array.from({ length: 700 }, (_, index) => [`generated/a-long-name-${index}.txt`, '']),
  );
  const loop = await createLoop({
    developer: { write: { ...write, ...RIGHT } },
    retry: { reply: { changed_files: ['generated/'] } },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  for (const role of ['developer', 'retry']) expect(loop.calls(role)[0].brief).toMatch(/abbreviate/i);
  expect(loop.record().changed_files).toHaveLength(701);
});

test('a developer that is denied a command, edits nothing and claims success stops the run, which names the command', async () => {
  const loop = await createLoop({ config: { agent: 'claude' } });
  const checks = [
    { criterion: 'AC-1', kind: 'command', check: adds(2, 3), exit_code: 0, result: 'pass', evidence: 'ok' },
  ];
  const reply = {
    status: 'completed',
    termination: 'completed',
    changed_files: [],
    checks,
    tool_failures: [],
    artifacts: [],
    blocker: null,
  };
  const permission_denials = [{ tool_name: 'Bash', tool_input: { command: 'npm install left-pad' } }];
  useRecordedCli('claude', [
    { type: 'system', subtype: 'init', session_id: 'one' },
    { type: 'result', subtype: 'success', is_error: false, result: JSON.stringify(reply), permission_denials },
  ]);
  expect((await loop.run()).json).toMatchObject({
    exit_reason: 'worker_blocked',
    summary: expect.stringContaining('npm install left-pad'),
  });
  expect(loop.record()).toMatchObject({ workers: [{ role: 'developer' }], iterations: [] });
});
