import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readProcess } from '../../scripts/workspace/process-table.ts';
import { finding, finds, right, spec, WRONG } from '../fixtures/loop.ts';
import { createStage } from '../fixtures/stage.ts';

test('a branch gets one verdict with no specification, which stands until --again or an acceptance', async () => {
  const stage = await createStage({
    reviewer: finds(finding('Vague', 'minor'), finding('[major] Overflow', 'major', { pre_existing: true })),
  });
  const git = stage.gitDigest();
  const { exit, json } = await stage.review();
  expect(exit).toBe(1);
  expect(json).toMatchObject({
    passed: false,
    reason: 'review_findings',
    attempt: 1,
    commands: { skipped: true },
    review: {
      findings: [
        { summary: 'Vague', failed: false },
        { summary: 'Overflow', failed: true },
      ],
      verified: [],
    },
    rework_reason: '[major] add.sh:1 Overflow — add 1 1',
    next: 'veriloop fix',
  });
  expect(stage.verdict(1)).toMatchObject({
    sha: stage.git('rev-parse', 'HEAD'),
    main_sha: stage.git('rev-parse', 'main'),
    profile: 'default',
    review_session_ids: ['1-review-1-1'],
    review_cost_micros: null,
    runs: [{ run: 1, session_id: '1-review-1-1', metrics: { status: 'completed' } }],
  });
  const [{ brief, cwd }] = stage.calls('reviewer');
  expect(cwd).not.toBe(stage.root);
  expect(brief).toMatch(
    /no specification[\s\S]*\+echo \$\(\(\$1 \+ \$2\)\)[\s\S]*## Commits\s+```markdown\n\w+ Add two numbers/,
  );
  expect(stage.read(`${stage.attempts}/1/change.diff`)).toContain('-echo todo');
  expect(stage.gitDigest()).toBe(git);

  expect((await stage.review()).json.attempt).toBe(1);
  expect((await stage.cli(['accept', 'overflow', '--reason', 'Small numbers only'])).exit).toBe(0);
  expect(await stage.review()).toMatchObject({ exit: 0, json: { passed: true, attempt: 2, reused_from: 1 } });
  expect(stage.calls()).toHaveLength(1);
  expect(await stage.review('--again')).toMatchObject({ exit: 0, json: { attempt: 3 } });
  expect(stage.verdict(3)).not.toHaveProperty('review_pre_existing');
  expect(stage.calls()[1].brief).toContain('+echo');
  expect(stage.calls()[1].brief).not.toContain('Overflow');
  expect(stage.ledger()).toContainEqual(expect.objectContaining({ status: 'accepted', reason: 'Small numbers only' }));
  expect((await stage.cli(['validate'])).stdout).toMatch(/12 files checked, 0 problems/);
});

test('red commands decide the reason and stop --fix; the review beside them is kept, and fix takes both', async () => {
  const stage = await createStage({
    ia: spec(),
    change: WRONG,
    reviewer: finds(finding('Subtracts')),
    fixer: [{}, right('v2')],
  });
  expect(await stage.review('--fix')).toMatchObject({ exit: 1, json: { reason: 'commands_failed', auto_rework: 0 } });
  expect(stage.roles()).toEqual(['reviewer']);
  expect(stage.verdict(1).reason).toBe('review_findings');
  expect((await stage.cli(['status'])).stdout).toMatch(
    /Failed \[major\] AC-1[\s\S]*Failed \[major\] add.sh:1 Subtracts/,
  );
  expect(await stage.cli(['accept', 'AC-1'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('a red check'),
  });

  expect(await stage.fix()).toMatchObject({ exit: 1, json: { exit_reason: 'worker_failed' } });
  expect(await stage.fix()).toMatchObject({ exit: 0, json: { fixed: true, next: 'veriloop review IA.md' } });
  expect(stage.calls('fixer')[1].task.checks.map(({ criterion }) => criterion)).toEqual(['AC-1', 'Subtracts']);
  expect((await stage.cli(['validate'])).exit).toBe(0);
});

test('commands and review run at the same time, and a person comes after both', async () => {
  const meet = (mine, other) => `touch "$OUT/${mine}"; until [ -e "$OUT/${other}" ]; do sleep 0.05; done`;
  const stage = await createStage({
    ia: spec(`- AC-1: Adds.\n  Check: \`${meet('check', 'review')}; test "$(sh add.sh 1 1)" = 2\``),
    config: { profiles: { default: { stages: ['commands', 'review', 'human'] } } },
    reviewer: { shell: meet('review', 'check') },
  });
  expect(await stage.review()).toMatchObject({ exit: 3, json: { paused: 'human', passed: false } });
  expect([stage.verdict(1).passed, stage.verdict(1, 'commands').passed]).toEqual([true, true]);
  expect(await stage.cli(['run', 'IA.md'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('veriloop review'),
  });
  const rejected = await stage.cli(['approve', '--reject', 'Too terse', '--json']);
  expect(rejected).toMatchObject({ exit: 1, json: { reason: 'human_rejected', human: { passed: false } } });

  expect((await stage.review()).json.paused).toBe('human');
  const approved = await stage.cli(['approve', '--json']);
  expect(approved).toMatchObject({ exit: 0, json: { passed: true, human: { passed: true } } });
  expect(approved.json.verdict_set_digest).not.toBe(rejected.json.verdict_set_digest);
  expect(stage.calls()).toHaveLength(1);
});

test("only a task's first review reads the first settings, and attempt 10 is newer than attempt 2", async () => {
  const stage = await createStage({
    files: { 'add.sh': 'echo todo\n', 'rules.md': 'MIND-THE-SIGN' },
    config: {
      roles: { reviewer: { exec_args: ['--usual'] } },
      reviewers: {
        careful: { fix_level: 'minor', prompt_file: 'rules.md', timeout_secs: 90, first: { timeout_secs: 99 } },
      },
      profiles: { default: { reviewer: 'careful' } },
    },
    reviewer: [finds(finding('OLDEST', 'minor')), finds(finding('NEWEST', 'minor')), {}],
  });
  await stage.review('--brief', 'THE-BRIEF');
  expect(stage.calls()[0].brief).toMatch(/THE-BRIEF[\s\S]*## Commits[\s\S]*repository's rules[\s\S]*MIND-THE-SIGN/);
  expect(stage.verdict(1).review_settings).toEqual({
    round: 'first',
    reviewer: 'careful',
    fix_level: 'minor',
    exec_args: 'roles.reviewer.exec_args',
    exec_args_values: ['--usual'],
    timeout_secs: 99,
    timeout_secs_source: 'reviewers.careful.first.timeout_secs',
  });
  expect(await stage.status()).toMatchObject({
    attempt: 1,
    review_fix_level: 'minor',
    review_fix_level_source: 'reviewer',
  });

  stage.write(right('v2').write);
  await stage.review();
  expect(stage.verdict(2).review_settings).toMatchObject({ round: 'rework', timeout_secs: 90 });
  renameSync(stage.path(`${stage.attempts}/2`), stage.path(`${stage.attempts}/10`));
  renameSync(stage.path(`${stage.attempts}/1`), stage.path(`${stage.attempts}/2`));
  stage.write(right('v3').write);
  expect((await stage.review()).json).toMatchObject({ attempt: 11, passed: true });
  expect(stage.calls()[2].task.previous_findings).toEqual(['[minor] add.sh:1 NEWEST — add 1 1']);
});

test('two unusable runs pause with both sessions on record, and a resume names new ones and reruns no command', async () => {
  const stage = await createStage({
    ia: `---\nfix_level: critical\n---\n${spec('- AC-1: Adds.\n  Check: `pwd >> "$OUT/ran"; test "$(sh add.sh 1 1)" = 2`')}`,
    reviewer: [{ text: 'LGTM' }, { exit: 1 }, { exit: 75 }, finds(finding('Overflow'))],
    retry: { text: 'LGTM' },
  });
  expect(await stage.review()).toMatchObject({ exit: 3, json: { paused: 'review_output', next: 'veriloop review' } });
  expect(stage.verdict(1)).toMatchObject({
    passed: false,
    review_session_ids: ['1-review-1-1', '1-review-1-2', '1-review-2-1'],
  });
  expect(stage.verdict(1)).not.toHaveProperty('review_model_error');
  const ran = stage.noted('ran');

  const { json } = await stage.review();
  expect(stage.verdict(1)).toMatchObject({ reason: 'review_unavailable', review_model_error: { kind: 'unavailable' } });
  expect(await stage.status()).toMatchObject({
    state: 'paused',
    retry_at: json.retry_at,
    rework_reason: `review_unavailable: model unavailable, retry at ${json.retry_at}`,
    review_fix_level: 'critical',
    review_fix_level_source: 'task',
  });

  expect(await stage.review('--again')).toMatchObject({ exit: 0, json: { attempt: 1, auto_rework: 0 } });
  expect(stage.verdict(1).review_session_ids.slice(3)).toEqual(['1-review-1-3', '1-review-1-4']);
  expect(stage.noted('ran')).toBe(ran);
});

test('an edit under a review voids it, and an edit during a pause starts a new attempt', async () => {
  const stage = await createStage();
  stage.setPlan({ reviewer: [{ shell: `echo '# later' >> '${stage.path('add.sh')}'` }, { exit: 75 }, {}] });
  expect(await stage.review()).toMatchObject({ exit: 1, json: { passed: false, reason: 'void' } });
  expect((await stage.review()).exit).toBe(3);
  stage.write(right('v3').write);
  expect(await stage.review()).toMatchObject({ exit: 0, json: { attempt: 3 } });
  expect(stage.calls().at(-1).brief).toContain('+# v3');
});

test('a verdict that another state folder wrote spares no review', async () => {
  const stage = await createStage({ reviewer: [{}, finds(finding('Overflow'))] });
  await stage.review();
  const elsewhere = await stage.cli(['review', '--json'], { env: { VERILOOP_STATE_DIR: `${stage.state}/other` } });
  expect(elsewhere).toMatchObject({ exit: 1, json: { attempt: 2 } });
  expect(stage.calls()[1].brief).toContain('## The change');
});

test('an empty change, or one with no merge base, starts nothing', async () => {
  const stage = await createStage({ change: null });
  expect(await stage.review()).toMatchObject({ exit: 2, stderr: expect.stringContaining('not a pass') });
  stage.git('checkout', '-q', '--orphan', 'island');
  stage.commit(WRONG, 'Unrelated');
  expect(await stage.review()).toMatchObject({ exit: 2, stderr: expect.stringContaining('no commit in common') });
  expect([stage.calls(), stage.exists('.agent-review/tasks')]).toEqual([[], false]);
});

test('a host drives review and fix by the same steps', async () => {
  const stage = await createStage({ reviewer: [finds(finding('Overflow')), {}], fixer: right('v2') });
  const typed = (command) => stage.follow(stage.cli(command.split(' ').slice(1)));
  const failed = await typed('veriloop review --host --fresh-agents');
  expect(failed).toMatchObject({ exit: 1, json: { do: 'report', passed: false, reason: 'review_findings' } });
  const fixed = await typed(failed.json.next);
  expect(fixed).toMatchObject({ exit: 0, json: { do: 'report', fixed: true } });
  expect(await typed(fixed.json.next)).toMatchObject({ exit: 0, json: { do: 'report', passed: true } });
  expect(stage.roles()).toEqual(['reviewer', 'fixer', 'reviewer']);
});

test('a stop signal ends both stages, and a resume finishes the attempt', async () => {
  const linger = (name) => `if [ ! -e "$OUT/go" ]; then echo $$ > "$OUT/${name}"; exec sleep 600; fi`;
  const stage = await createStage({
    ia: spec(`- AC-1: Adds.\n  Check: \`${linger('check')}; test "$(sh add.sh 1 1)" = 2\``),
    reviewer: { shell: linger('review') },
  });
  const running = stage.spawn(['review', '--json']);
  await expect.poll(() => stage.noted('check') && stage.noted('review'), { timeout: 120_000 }).toMatch(/\n/);
  running.kill('SIGTERM');
  expect(JSON.parse((await running).stdout).paused).toBe('interrupted');
  expect(['check', 'review'].filter((name) => readProcess(Number(stage.noted(name))))).toEqual([]);
  writeFileSync(join(stage.out, 'go'), '');
  expect((await stage.review()).json).toMatchObject({ passed: true, attempt: 1 });
});

test('only --fix sleeps through an unavailable model, and each session leaves its transcript', async () => {
  const stage = await createStage({ reviewer: [...Array(4).fill({ exit: 75 }), { reply: { summary: 'SAID' } }] });
  // The controller's clock is a day ahead of the times that it records, so every wait is already over.
  const env = { CI: '', NODE_OPTIONS: '--import=data:text/javascript,Date.now=()=>+new(Date)+864e5' };
  for (const flags of [[], ['--fix', '--no-wait']])
    expect((await stage.cli(['review', ...flags], { env })).exit).toBe(3);
  expect((await stage.cli(['review', '--fix'], { env })).exit).toBe(0);
  expect(stage.roles()).toEqual(Array(5).fill('reviewer'));
  expect(stage.read(`${stage.attempts}/2/logs/review-1-4.jsonl`)).toContain('SAID');
});

test('a rework round lists the new commits, and survives a rebase, but not a wider base or a lost snapshot', async () => {
  const stage = await createStage();
  const commit = (path, text, message) => {
    stage.write({ [path]: text });
    stage.git('add', path);
    stage.git('commit', '-qm', message);
  };
  const briefOf = async (...flags) => {
    await stage.review(...flags);
    return stage.calls().at(-1).brief;
  };
  commit('b', 'second\n', 'The second commit');
  expect(await briefOf('--base', 'HEAD~1')).not.toContain('+echo');
  commit('c', 'third\n', 'The third commit');
  expect(await briefOf()).toMatch(/## The change[\s\S]*\+echo/);
  commit('d', 'fourth\n', 'The fourth commit');
  expect(await briefOf()).toMatch(/## Commits since the previous review\s+```markdown\n\w+ The fourth commit\n```/);

  stage.git('checkout', '-q', 'main');
  commit('e', 'FROM-MAIN\n', 'Move on');
  stage.git('rebase', '-q', 'main', 'topic');
  stage.write({ f: 'fifth\n' });
  expect((await briefOf()).match(/^\+\w.*/gm)).toEqual(['+fifth']);

  rmSync(join(stage.state, readdirSync(stage.state)[0], 'git'), { recursive: true });
  stage.write({ f: 'sixth\n' });
  expect(await briefOf()).toMatch(/## The change[\s\S]*\+echo/);
  expect(stage.verdict(5)).not.toHaveProperty('review_pre_existing');
});
