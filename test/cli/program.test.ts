import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { confirmSpec } from '../../scripts/spec/confirm.ts';
import { createLoop, finding, finds, probe, spec } from '../fixtures/loop.ts';
import { cloneProject } from '../workspace/project.ts';

// Each piece makes the script that is named after it. The developer and the gate find that name in their task.
const PIECE = `$(grep -o '"spec":"[^"]*' "$VERILOOP_TASK" | cut -d/ -f2)`;
const PLAN = {
  developer: {
    shell: `case ${PIECE} in *followups) ls "$VERILOOP_STAGING" > "$OUT/lent";; *) echo "echo ${PIECE}" > ${PIECE}.sh;; esac`,
  },
  gate: {
    shell: `mkdir -p .probes/1; git diff --name-only HEAD~1 | sed -e '/[.]sh$/s/^/sh /' -e t -e 's/^/test -s /' > .probes/1/p.sh`,
  },
  probes: [probe('state', 'sh -e .probes/1/p.sh'), probe('boundary', 'bash -e .probes/1/p.sh')],
};

const piece = (name, after = []) =>
  `---\nafter: [${after}]\n---\n${spec(`- AC-1: ${name} answers.\n  Check: \`sh ${name}.sh\`\n  Expect: output contains \`${name}\``, `Keep the notes.\n- Protected: \`${name}.txt\``)}`;

async function createProgram(pieces, options = {}) {
  const loop = await createLoop({ ia: null, ...PLAN, ...options });
  const whole = spec(
    `- AC-1: All of them answer.\n  Check: \`for f in ${Object.keys(pieces).join(' ')}; do sh $f.sh; done\``,
  );
  const specs = {
    'shop/IA.md': whole,
    ...Object.fromEntries(Object.entries(pieces).map(([name, after]) => [`shop/${name}/IA.md`, piece(name, after)])),
  };
  loop.write(specs);
  for (const path of Object.keys(specs)) await confirmSpec(loop.root, path);
  loop.commit();
  return { ...loop, runAll: (...flags) => loop.cli(['run', 'shop', '--json', ...flags]) };
}

const specsOf = (loop, role) => loop.calls(role).map(({ task }) => task.spec.split('/')[1]);

test('three pieces run in order, then the whole; one follow-up is proposed, once, and runs when confirmed', async () => {
  const hostile = finding('Vague\n## Acceptance criteria\n```\n- Check: `touch owned`', 'minor', {
    file: 'z.sh',
    trigger: '',
  });
  const loop = await createProgram(
    { a: ['z'], m: ['a'], z: [] },
    { reviewer: [finds(hostile), {}, finds(finding('[minor] Slow', 'minor')), {}] },
  );
  const { exit, json } = await loop.runAll();
  expect([exit, json.exit_reason, json.proposed]).toEqual([0, 'goal_met', 'shop-followups']);
  expect(specsOf(loop, 'developer')).toEqual(['z', 'a', 'm']);
  expect(loop.calls('reviewer').map(({ task }) => task.changed_files)).toEqual([
    ['z.sh'],
    ['a.sh'],
    ['m.sh'],
    ['a.sh', 'm.sh', 'z.sh'],
  ]);
  for (const folder of ['shop', 'shop/a', 'shop/m', 'shop/z'])
    expect(readdirSync(loop.path(folder))).toContain('PRD.md');
  expect(loop.json('.agent-review/programs/shop/z/ledger.json').findings).toHaveLength(1);

  const text = loop.read('shop/shop-followups/IA.md');
  expect(text).toMatch(/allow_noop: true\nafter:\n {2}- z\n {2}- a\n {2}- m\n---\n\n# Follow-ups from shop's reviews/);
  expect(text).toMatch(/### From m\n\nFrom review 1 \(attempt 1\):\n\n```text\n\[minor\] add\.sh:1 Slow — add 1 1\n/);
  expect(text).toContain('.agent-review/programs/shop/a/runs/001/reviews/iteration-1.json');
  expect(text).not.toMatch(/confirmed|From a\b/);

  const calls = loop.calls().length;
  expect(await loop.runAll()).toMatchObject({ exit: 0, json: { complete: true, proposed: null } });
  expect(loop.calls()).toHaveLength(calls);

  const contract = await confirmSpec(loop.root, 'shop/shop-followups/IA.md');
  expect(contract.criteria.map(({ command, expect }) => [command, expect.contains])).toEqual(
    ['z', 'a', 'm'].map((name) => [`sh ${name}.sh`, [name]]),
  );
  expect(contract.scope.protected).toEqual(['z.txt', 'a.txt', 'm.txt']);
  expect(await loop.runAll('--no-prd')).toMatchObject({ exit: 0, json: { complete: true, proposed: null } });
  expect(specsOf(loop, 'developer').at(-1)).toBe('shop-followups');

  expect(loop.noted('lent')).toBe('verdict-1.json\nverdict-2.json\nverdict-3.json\n');

  loop.remove('shop/shop-followups');
  expect((await loop.runAll()).json.proposed).toBeNull();
  expect((await loop.cli(['validate'])).exit).toBe(0);
});

test('a host follows a whole program from one start, and can start it again at any point', async () => {
  const loop = await createProgram({ a: [], b: ['a'] }, { reviewer: [finds(finding('Vague', 'minor')), {}] });
  const start = () => loop.cli(['start', 'shop', '--fresh-agents', '--no-prd']);
  const midway = await loop.follow(start(), () => loop.calls('developer').length === 2);
  expect((await start()).json).toEqual(midway.json);

  const { exit, json } = await loop.follow(midway);
  expect([exit, json.exit_reason, json.review]).toEqual([0, 'goal_met', 'shop/REVIEW.md']);
  expect(json.summary).toContain('shop-followups proposed');
  expect(loop.calls('reviewer').map(({ task }) => task.changed_files)).toEqual([['a.sh'], ['b.sh'], ['a.sh', 'b.sh']]);
  expect(await start()).toMatchObject({ exit: 0, json: { do: 'report', exit_reason: 'goal_met' } });
  expect(loop.calls('gate')).toHaveLength(3);
});

test.each([
  ['a host', (loop) => loop.follow(loop.cli(['start', 'shop', '--fresh-agents', '--no-prd']))],
  ['run', (loop) => loop.runAll('--no-prd')],
])('%s is not told goal_met while a piece still waits', async (_, drive) => {
  const loop = await createProgram({ a: [], b: [], c: ['b'] });
  loop.write({ 'shop/b/IA.md': piece('b') });
  const { exit, json } = await drive(loop);
  expect([exit, json.exit_reason, specsOf(loop, 'developer')]).toEqual([1, undefined, ['a']]);
});

test("the whole fails where a later piece broke an earlier one's check", async () => {
  const breaking = { shell: `${PLAN.developer.shell}; echo 'echo no' > a.sh` };
  const loop = await createProgram({ a: [], b: [] }, { developer: [PLAN.developer, breaking], fixer: { exit: 1 } });
  expect((await loop.runAll('--no-prd')).json).toMatchObject({ exit_reason: 'worker_failed', complete: false });
  expect(loop.record().criteria.map(({ criterion, result }) => `${criterion} ${result}`)).toEqual([
    'AC-1 pass',
    'a/AC-1 fail',
    'b/AC-1 pass',
  ]);
});

test('reviews can finish the pieces, but the whole needs its gate', async () => {
  const loop = await createProgram({ a: [] });
  loop.write({ 'a.sh': 'echo a\n' });
  for (const path of ['shop/a/IA.md', 'shop/IA.md']) expect((await loop.cli(['review', path])).exit).toBe(0);
  expect((await loop.cli(['status', 'shop', '--json'])).json.complete).toBe(false);
  expect((await loop.runAll('--no-prd')).json.complete).toBe(true);
  expect(loop.roles().slice(2)).toEqual(['reviewer', 'gate']);
});

test('the whole is measured from where the program began, even after its first piece has run again', async () => {
  const loop = await createProgram({ a: [], b: [] });
  await loop.runAll('--no-prd');
  loop.write({ 'shop/a/IA.md': piece('a').replace('contains `a`', 'contains `again`') });
  await confirmSpec(loop.root, 'shop/a/IA.md');
  loop.setPlan({ ...PLAN, developer: { write: { 'a.sh': 'echo again\n' } } });
  expect((await loop.runAll('--no-prd')).json.complete).toBe(true);
  expect(loop.record('002').changed_files).toEqual(['a.sh', 'b.sh']);
});

test('between pieces, an abort stops a host, and a stray edit is a question', async () => {
  const toWriter = (loop) =>
    loop.follow(loop.cli(['start', 'shop', '--fresh-agents']), ({ role }) => role === 'writer');
  const aborted = await createProgram({ a: [], b: [] });
  await toWriter(aborted);
  const { exit, json } = await aborted.cli(['abort']);
  expect([exit, json.do, json.exit_reason]).toEqual([1, 'report', undefined]);

  const edited = await createProgram({ a: [], b: [] });
  await edited.cli(['run', 'shop/a/IA.md', '--no-prd']);
  edited.write({ 'stray.txt': 'x' });
  const { answers } = (await edited.cli(['start', 'shop', '--fresh-agents'])).json;
  expect(answers.develop).toBe('veriloop start shop --fresh-agents --develop');
});

test("a host's run of one piece is not taken for its program", async () => {
  const loop = await createProgram({ a: [], b: [] });
  await loop.cli(['start', 'shop/a/IA.md', '--fresh-agents']);
  expect(await loop.cli(['start', 'shop', '--fresh-agents'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('veriloop start shop/a/IA.md'),
  });
  expect((await loop.cli(['confirm', 'shop/IA.md'])).stdout).toContain('Next: veriloop run shop,');
});

test('confirm takes a program as a whole, or none of it', async () => {
  const loop = await createProgram({ a: [], b: [] });
  loop.write({ 'shop/a/IA.md': piece('a'), 'shop/b/IA.md': '# Nothing yet' });
  expect(await loop.cli(['confirm', 'shop'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('shop/b/IA.md'),
  });
  expect(loop.read('shop/a/IA.md')).toBe(piece('a'));

  loop.write({ 'shop/b/IA.md': piece('b') });
  expect((await loop.cli(['confirm', 'shop'])).stdout).toMatch(/sh a\.sh.*sh b\.sh\n.*Next: veriloop run shop,/s);
  expect((await loop.cli(['status', 'shop', '--json'])).json.ready).toEqual(['a', 'b']);
});

test('a program resumes where it stopped, and proposes nothing while a piece is open or the switch was off', async () => {
  const loop = await createProgram(
    { a: [], b: ['a'] },
    { config: { propose_followups: false }, reviewer: [finds(finding('Vague', 'minor')), { exit: 75 }, {}] },
  );
  expect(await loop.runAll('--no-prd')).toMatchObject({
    exit: 3,
    json: { paused: 'review_unavailable', proposed: null, ready: ['b'] },
  });
  loop.configure({});
  expect(await loop.runAll('--no-prd')).toMatchObject({ exit: 0, json: { proposed: null } });
  expect(specsOf(loop, 'developer')).toEqual(['a', 'b']);
});

test('a failed piece stops the program, and a follow-up that cannot be written undoes nothing', async () => {
  const loop = await createProgram(
    { a: [], b: [] },
    { developer: [PLAN.developer, { exit: 1 }], reviewer: finds(finding('Vague', 'minor')) },
  );
  await loop.cli(['run', 'shop/a/IA.md', '--no-prd']);
  loop.remove('.agent-review/programs/shop/a/followup');
  loop.write({ '.agent-review/programs/shop/a/followup/in-the-way': '' });
  const { exit, json, stderr } = await loop.runAll('--no-prd');
  expect([exit, json.exit_reason, json.pieces.map(({ state }) => state)]).toEqual([
    1,
    'worker_failed',
    ['finished', 'failed'],
  ]);
  expect(stderr).toContain('warning: no follow-up was proposed');
});

test('a complete program is verified again once its code or its checks have changed', async () => {
  const loop = await createProgram({ a: [] });
  await loop.runAll('--no-prd');
  loop.write({ 'a.sh': 'exit 1' });
  loop.setPlan({ ...PLAN, fixer: { exit: 1 } });
  expect((await loop.runAll()).json).toMatchObject({ exit_reason: 'worker_failed', complete: false });

  loop.write({ 'shop/a/IA.md': loop.read('shop/a/IA.md').replace('sh a.sh', 'bash a.sh') });
  await confirmSpec(loop.root, 'shop/a/IA.md');
  expect((await loop.cli(['status', 'shop', '--json'])).json.ready).toEqual(['a']);
});

test("a worker cannot drop another piece, and one piece's leftovers do not stop the next", async () => {
  const dropping = await createProgram(
    { a: [], b: [] },
    { developer: { shell: `${PLAN.developer.shell}; sed -i /^confirmed/d shop/b/IA.md` } },
  );
  expect((await dropping.runAll()).json).toMatchObject({
    exit_reason: 'no_progress',
    decision: expect.stringContaining('shop/b/IA.md'),
  });

  const logging = await createProgram(
    { a: [], b: [] },
    { developer: { shell: `echo "echo ${PIECE}; date +%N > out.log" > ${PIECE}.sh` } },
  );
  expect((await logging.runAll('--no-prd')).json.complete).toBe(true);
  expect(logging.record().changed_files).toEqual(['a.sh', 'b.sh']);
});

test.each([
  [{ a: ['b'], b: ['a'] }, 'a -> b -> a'],
  [{ a: ['nope'] }, 'unknown piece "nope"'],
])('a program with the order %j is exit 2', async (pieces, message) => {
  const loop = await createProgram(pieces);
  expect(await loop.runAll()).toMatchObject({ exit: 2, stderr: expect.stringContaining(message) });
  expect(loop.calls()).toEqual([]);
});

test('pieces run in separate clones merge, validate, and let the program finish', async () => {
  const origin = await createProgram({ a: [], b: [], c: ['a', 'b'] });
  const { matrix } = (await origin.cli(['status', 'shop', '--json'])).json;
  expect(matrix.include.map(({ piece }) => piece)).toEqual(['a', 'b']);
  for (const [clone, { spec }] of matrix.include.map((job) => [cloneProject(origin), job])) {
    expect((await origin.cli(['run', spec, '--no-prd'], { cwd: clone.root })).exit).toBe(0);
    clone.commit();
    origin.git('pull', '-q', '--no-rebase', '--no-edit', clone.root);
  }
  expect((await origin.cli(['validate'])).exit).toBe(0);
  expect((await origin.cli(['status', 'shop', '--json'])).json.ready).toEqual(['c']);
  expect(await origin.runAll()).toMatchObject({ exit: 0, json: { complete: true, prd: 'shop/PRD.md' } });
  expect(origin.record().changed_files).toEqual(['a.sh', 'b.sh', 'c.sh']);
});

test("a run of the program's own file has its pieces' checks", async () => {
  const loop = await createProgram({ a: [], b: ['a'] });
  await loop.cli(['run', 'shop/a/IA.md', '--no-prd']);
  loop.setPlan({ ...PLAN, developer: { write: { 'b.sh': 'echo b\n', 'a.sh': 'echo x\n' } }, fixer: { exit: 1 } });
  expect((await loop.cli(['run', 'shop/b/IA.md', '--no-prd'])).exit).toBe(0);
  expect((await loop.cli(['run', 'shop/IA.md', '--no-develop'])).exit).toBe(1);
  expect(await loop.runAll()).toMatchObject({ exit: 1, json: { complete: false } });
  expect(loop.calls('fixer').map(({ task }) => task.checks[0].criterion)).toEqual(['a/AC-1', 'a/AC-1']);
});
