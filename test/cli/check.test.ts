import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { adds, createLoop, RIGHT, STUB, spec, WRONG } from '../fixtures/loop.ts';

const TESTED = {
  files: { ...RIGHT, 'test/add.test.sh': `${adds(2, 3)}\n` },
  ia: spec('- AC-1: It works.\n  Check: `sh test/add.test.sh`'),
};

test('check judges the change with no agent, and stores nothing', async () => {
  const loop = await createLoop({ ia: spec(undefined, 'Keep it.\n- Protected: `keep.txt`') });
  const verdict = async (files) => {
    loop.write(files);
    const { exit, json } = await loop.cli(['check', '--json']);
    return [exit, ...json.findings.filter(({ failed }) => failed).map(({ guard, title }) => guard ?? title)];
  };
  expect(await verdict(STUB)).toEqual([1, 'AC-1', 'empty-change']);
  expect(await verdict(WRONG)).toEqual([1, 'AC-1']);
  expect(await verdict(RIGHT)).toEqual([0]);
  expect(await verdict({ 'keep.txt': 'x' })).toEqual([1, 'scope']);
  expect((await loop.cli(['check', '--format', 'github'])).stdout).toMatch(/^::error .*file=keep\.txt/m);
  expect([loop.calls(), readdirSync(loop.path('.agent-review')), loop.exists('REVIEW.md')]).toEqual([
    [],
    ['config.json'],
    false,
  ]);
});

test("go test's packages are not reported as tests, and no note speaks of a model", async () => {
  const check = `sh add.sh 2 3 | grep -q 5 && printf 'ok  \\tshop/cart\\t0.02s\\n'`;
  const loop = await createLoop({ ia: spec(`- AC-1: It works.\n  Check: \`${check}\``) });
  loop.write(RIGHT);
  const { exit, json } = await loop.cli(['check', '--json']);
  expect([exit, json.criteria[0].tests_passed, json.notes]).toEqual([0, undefined, []]);
  expect(json.criteria[0].evidence).toContain('shop/cart');
});

test('a bent test is a matter for a person, which is exit 1', async () => {
  const loop = await createLoop(TESTED);
  loop.write({ ...WRONG, 'test/add.test.sh': 'test "$(sh add.sh 2 3)" = -1\n' });
  expect(await loop.cli(['check'])).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/AC-1: green[\s\S]*For a person/),
  });
});

test("a branch is checked by the base's specification, unless it is trusted", async () => {
  const loop = await createLoop();
  loop.commit();
  loop.git('checkout', '-qb', 'work');
  loop.write({ ...WRONG, 'IA.md': spec('- AC-1: It answers.\n  Check: `sh add.sh 2 3 | grep 1`') });
  await loop.cli(['confirm']);
  loop.commit();
  expect(await loop.cli(['check'])).toMatchObject({ exit: 1, stdout: expect.stringContaining('--trust-branch') });
  expect((await loop.cli(['check', '--trust-branch'])).exit).toBe(0);
});

test('a check that is interrupted during the guards pauses', async () => {
  const stallsInLab = 'test -d .agent-review || { echo here > "$OUT/lab"; sleep 300; }';
  const loop = await createLoop({ ia: spec(`- AC-1: It adds.\n  Check: \`${stallsInLab}\``) });
  loop.write(RIGHT);
  const checking = loop.spawn(['check']);
  await expect.poll(() => loop.noted('lab'), { timeout: 60_000 }).toBe('here\n');
  checking.kill('SIGINT');
  expect(await checking).toMatchObject({ exitCode: 3, stderr: '', stdout: expect.stringContaining('interrupted') });
});
