import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readTrusted } from '../../../scripts/engine/start/trusted.ts';
import { confirmSpec } from '../../../scripts/spec/confirm.ts';
import { resolveBase } from '../../../scripts/workspace/base.ts';
import { finding, finds, right, spec } from '../../fixtures/loop.ts';
import { createStage } from '../../fixtures/stage.ts';
import { createProject } from '../../workspace/project.ts';

const [CONFIG, LEDGER] = ['.agent-review/config.json', '.agent-review/ledger.json'];
const at = '2020-01-01T00:00:00.000Z';
const accepting = (levels) =>
  JSON.stringify({
    findings: Object.entries(levels).map(([slug, severity]) => {
      return { slug, severity, title: slug, file: null, first_seen: at, last_seen: at, status: 'accepted' };
    }),
  });
const acceptedIn = ({ findings }) =>
  findings.filter(({ status }) => status === 'accepted').map(({ slug, severity }) => `${slug} ${severity}`);

async function branchOf(files, check?) {
  const project = createProject(files);
  const promise = async (command) => {
    project.write({ 'IA.md': spec(`- AC-1: Holds.\n  Check: \`${command}\``) });
    await confirmSpec(project.root, 'IA.md');
  };
  if (check) await promise(check);
  project.commit();
  project.git('checkout', '-q', '-b', 'topic');
  const trusted = async (request = {}) => {
    const repository = await project.open();
    return readTrusted(repository, await resolveBase(repository, 'main'), { trustBranch: false, ...request });
  };
  return { ...project, promise, trusted };
}

test("the base's config, ledger, prompt and specification apply, each with a note, unless the branch is trusted", async () => {
  const project = await branchOf(
    { [CONFIG]: '{"max_auto_rework": 1}', [LEDGER]: accepting({ old: 'minor' }), 'p.md': 'strict' },
    'hard',
  );
  await project.promise('easy');
  project.commit({
    [CONFIG]: '{"max_auto_rework": 9}',
    [LEDGER]: accepting({ old: 'critical', own: 'major' }),
    'p.md': 'lax',
  });
  const summary = async ({ config, ledger, contract, readPrompt, notes }) => [
    config.max_auto_rework,
    acceptedIn(ledger),
    contract.criteria[0].command,
    await readPrompt('./p.md'),
    notes.length,
  ];
  expect(await summary(await project.trusted())).toEqual([1, ['old minor'], 'hard', 'strict', 4]);
  expect(await summary(await project.trusted({ trustBranch: true }))).toEqual([
    9,
    ['old critical', 'own major'],
    'easy',
    'lax',
    0,
  ]);
});

test('a branch may bring a specification, but neither a config nor an acceptance', async () => {
  const project = await branchOf({});
  await project.promise('new');
  project.commit({ [CONFIG]: '{"max_auto_rework": 9}', [LEDGER]: accepting({ own: 'major' }) });
  const { config, ledger, contract } = await project.trusted();
  expect([config, acceptedIn(ledger), contract.criteria[0].command]).toEqual([{}, [], 'new']);
});

test("deleting the specification does not escape it, and what is uncommitted is the user's", async () => {
  const project = await branchOf({}, 'hard');
  project.remove('IA.md');
  project.commit({ [LEDGER]: accepting({ own: 'major' }) });
  project.write({ [CONFIG]: '{"max_auto_rework": 9}', [LEDGER]: accepting({ own: 'major', typed: 'major' }) });
  const { config, ledger, contract } = await project.trusted();
  expect([config.max_auto_rework, acceptedIn(ledger), contract.criteria[0].command]).toEqual([
    9,
    ['typed major'],
    'hard',
  ]);
});

test('a config that the branch changes behind a symbolic link is set aside too', async () => {
  const project = await branchOf({ 'shared/config.json': '{"max_auto_rework": 1}' });
  symlinkSync('shared', project.path('.agent-review'));
  project.commit({ 'shared/config.json': '{"max_auto_rework": 9}' });
  expect((await project.trusted()).config).toEqual({ max_auto_rework: 1 });
});

test('an unconfirmed IA.md is left out with a note, and refused where it is named', async () => {
  const project = await branchOf({ 'IA.md': spec() });
  expect(await project.trusted()).toMatchObject({
    contract: null,
    choiceNotes: [expect.stringContaining('not confirmed')],
  });
  await expect(project.trusted({ spec: 'IA.md' })).rejects.toThrow('veriloop confirm IA.md');
});

test("an acceptance file counts unless it is the branch's own, by a commit or through a link", async () => {
  const file = (slug, severity = 'major') =>
    JSON.stringify({ slug, severity, title: slug, file: null, accepted_at: at });
  const [OLD, RAISED, OWN, TYPED] = ['old', 'raised', 'own', 'typed'].map(
    (name) => `.agent-review/accepted/${name}.json`,
  );
  const project = await branchOf({
    [OLD]: file('old'),
    [RAISED]: file('raised', 'minor'),
    'docs/x.json': file('linked'),
  });
  symlinkSync('../../docs/x.json', project.path('.agent-review/accepted/linked.json'));
  project.commit({ [RAISED]: file('raised', 'critical'), [OWN]: file('own') });
  project.write({ [TYPED]: file('typed') });
  const { ledger, notes } = await project.trusted();
  expect(acceptedIn(ledger).sort()).toEqual(['old major', 'raised minor', 'typed major']);
  expect(notes).toEqual([expect.stringContaining('.agent-review/accepted/')]);
  expect(acceptedIn((await project.trusted({ trustBranch: true })).ledger)).toHaveLength(5);
});

test("a resume does not take up the branch's config either", async () => {
  const stage = await createStage({ config: { agent: { command: ['./no-such-agent'] } } });
  stage.configure({});
  stage.commit();
  for (const _ of ['first', 'resumed']) expect((await stage.review()).json.paused).toBe('setup');
  expect(stage.calls()).toEqual([]);
  expect((await stage.review('--trust-branch')).exit).toBe(0);
});

test('a laxer fix_level that a branch commits counts neither for review nor for run --no-develop, nor when that is continued', async () => {
  const stage = await createStage({ ia: spec(), reviewer: finds(finding('Overflow')) });
  stage.configure({ reviewers: { lax: { fix_level: 'critical' } }, profiles: { default: { reviewer: 'lax' } } });
  stage.commit();
  expect((await stage.run('--no-develop', '--no-prd', '--trust-branch')).json.exit_reason).toBe('goal_met');
  expect((await stage.run('--no-develop', '--no-prd')).json.exit_reason).toBe('no_progress');
  expect(stage.read('REVIEW.md')).toContain('applies as on the base');
  stage.setPlan({ reviewer: finds(finding('Underflow')), fixer: right(1) });
  expect((await stage.run('--continue', '--no-prd')).json.exit_reason).toBe('no_progress');
  expect((await stage.review()).exit).toBe(1);
});
