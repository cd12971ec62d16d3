import { expect, test } from 'vitest';
import { createLoop, finding, finds, probe, spec } from '../fixtures/loop.ts';
import { cloneProject, createProject, folderAt, temporaryFolder } from '../workspace/project.ts';

const SLOW = finding('Slow', 'major', { file: 'notes.txt' });
const IGNORE = '.agent-review/.gitignore';

/** A clone with a state folder of its own. Its agent's script is the same for all, as a committed config's would be. */
async function createMember(origin, setPlan) {
  const member = await createLoop({ project: cloneProject(origin), files: null, ia: null });
  member.git('checkout', '--', '.');
  const json = async (...args) => (await member.cli([...args, '--json'])).json;
  return {
    ...member,
    json,
    branch(name) {
      member.git('fetch', '-q');
      member.git('checkout', '-q', '-b', name, 'origin/main');
    },
    /** Runs a task without naming it, and gives the files that it leaves to commit. */
    async doTask(name, path = `specs/${name}/IA.md`) {
      const says = `test "$(sh ${name}.sh)" = ${name}`;
      member.write({ [path]: spec(`- AC-1: It answers.\n  Check: \`${says}\``) });
      setPlan({
        developer: { write: { [`${name}.sh`]: `echo ${name}\n` } },
        probes: [probe('boundary', `sh ${name}.sh ''`), probe('state', `sh ${name}.sh twice`)],
      });
      expect((await json('confirm')).confirmed).toBe(path);
      expect(await json('run')).toMatchObject({ exit_reason: 'goal_met' });
      member.commit();
      return member.git('diff', '--name-only', 'origin/main').split('\n');
    },
    review(...findings) {
      setPlan({ reviewer: finds(...findings) });
      return json('review', '--again');
    },
    merge(branch) {
      member.git('fetch', '-q');
      member.git('checkout', '-q', '--detach', 'origin/main');
      member.git('merge', '-q', '--no-ff', '-m', 'Merge', branch);
      member.git('push', '-q', 'origin', 'HEAD:main');
    },
  };
}

test('three clones do five tasks and plain reviews, each judged by its own, and every merge is clean', async () => {
  const first = await createLoop({ files: { 'notes.txt': 'one\n\n\n\n\n\ntwo\n' }, ia: null });
  const origin = folderAt(temporaryFolder());
  origin.git('clone', '-q', '--bare', first.root, '.');
  const [ann, bo, cy] = await Promise.all([1, 2, 3].map(() => createMember(origin, first.setPlan)));
  const documents = (folder) => ['IA.md', 'PRD.md', 'REVIEW.md'].map((name) => folder + name);

  for (const [member, name] of [
    [ann, 'a'],
    [bo, 'b'],
    [cy, 'c'],
  ])
    member.branch(name);
  expect(await ann.doTask('a', 'IA.md')).toEqual([...documents(''), 'a.sh']);
  expect(await bo.doTask('b')).toEqual(['b.sh', ...documents('specs/b/')]);
  await cy.doTask('c');
  bo.merge('b');
  ann.merge('a');
  cy.git('pull', '-q', '--no-rebase', '--no-edit', 'origin', 'main');
  cy.write({ 'c.sh': 'echo wrong\n' });
  expect(await cy.json('check')).toMatchObject({ spec: 'specs/c/IA.md', passed: false });
  cy.git('checkout', '--', 'c.sh');

  // Two branches with no task meet one finding, and both accept it.
  for (const [member, name, word] of [
    [ann, 'typo', 'one'],
    [bo, 'tidy', 'two'],
  ]) {
    member.branch(name);
    member.commit({ 'notes.txt': member.read('notes.txt').replace(word, name) });
    expect(await member.review(SLOW)).toMatchObject({ task: `branch-${name}`, passed: false });
    await member.json('accept', 'Slow', '--reason', name);
    expect((await member.json('check')).passed).toBe(true);
    member.commit();
  }
  expect((await bo.json('check')).findings).toMatchObject([{ title: 'Slow', failed: true }]);
  ann.merge('typo');
  ann.branch('d');
  await ann.doTask('d', 'IA.md');
  cy.merge('c');
  bo.merge('tidy');
  bo.branch('e');
  await bo.doTask('e');
  bo.merge('e');
  expect(await ann.json('check')).toMatchObject({ spec: 'IA.md', passed: true });
  ann.merge('d');

  cy.branch('later');
  cy.commit({ 'notes.txt': 'three\n' });
  expect(await cy.review(SLOW)).toMatchObject({ task: 'branch-later', passed: true, findings: [{ accepted: true }] });
  expect(cy.git('ls-files', '.agent-review').split('\n')).toEqual([
    ...Array(2).fill(expect.stringMatching(/^\.agent-review\/accepted\/notes-txt-slow-\w+\.json$/)),
    '.agent-review/config.json',
  ]);
  expect([cy.git('status', '--porcelain'), (await cy.json('validate')).valid]).toEqual(['', true]);
});

test('an acceptance lapses with its file, and a damaged one is named', async () => {
  const loop = await createLoop({ ia: null, reviewer: finds(SLOW) });
  loop.write({ 'notes.txt': 'one\n' });
  await loop.cli(['review']);
  const { acceptance } = (await loop.cli(['accept', 'Slow', '--json'])).json;
  expect((await loop.cli(['review'])).exit).toBe(0);

  loop.write({ [acceptance]: '{"slug": "notes-txt-slow"}' });
  expect(await loop.cli(['validate'])).toMatchObject({ exit: 1, stdout: expect.stringContaining(acceptance) });
  expect(await loop.cli(['check'])).toMatchObject({ exit: 2, stderr: expect.stringContaining(acceptance) });
  loop.remove(acceptance);
  expect((await loop.cli(['check'])).exit).toBe(1);
});

test('--no-spec holds for the commands that follow, and for fix', async () => {
  const loop = await createLoop({ reviewer: finds(SLOW), fixer: { write: { 'notes.txt': 'two\n' } } });
  loop.write({ 'notes.txt': 'one\n' });
  expect((await loop.cli(['review', 'IA.md', '--no-spec'])).exit).toBe(2);
  expect((await loop.cli(['review', '--no-spec', '--json'])).json.task).toBe('branch-main');
  expect((await loop.cli(['fix', '--json'])).json).toMatchObject({ fixed: true, next: 'veriloop review --no-spec' });
});

test("a worker that rewrites the ignore rules has tampered, and a repository's own rules are kept", async () => {
  const project = createProject({ [IGNORE]: '# Everything is committed.\n' });
  const loop = await createLoop({
    project,
    developer: { shell: `cat ${IGNORE} > "$OUT/rules"; echo '*' > ${IGNORE}`, exit: 1 },
  });
  await loop.run();
  expect([loop.noted('rules'), loop.record().tampered]).toEqual(['# Everything is committed.\n', [IGNORE]]);
});
