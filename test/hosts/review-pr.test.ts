import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { rememberConsent } from '../../scripts/engine/start/own-checks.ts';
import { findProgram } from '../../scripts/workspace/find-program.ts';
import { createLoop, finding, finds } from '../fixtures/loop.ts';
import { lines } from '../fixtures/stage.ts';
import { readYaml, startJob } from '../outside/reports/runner.ts';
import { cloneProject, folderAt, temporaryFolder } from '../workspace/project.ts';

const REVIEWS = '/repos/acme/calc/pulls/7/reviews';
const REPRO = "grep -q 'fixes #1 @here' notes.txt";
const INLINE = finding('Ask @octocat, fixes #12', 'major', { file: 'notes.txt', line: 20, repro: REPRO });
const SECRET = `ghp_${'aB3dE6gH9'.repeat(4)}`;
const OUTSIDE = finding('The first line is stale', 'minor', { file: 'notes.txt', line: 1, trigger: SECRET });

/**
 * A user's repository, a stranger's pull request that only its bare remote holds, and GitHub's API on loopback. The real
 * gh speaks plain HTTP to github.localhost, and takes the mock for its proxy.
 */
async function openPullRequest({ change = {}, ...options } = {}) {
  const loop = await createLoop({ files: { 'notes.txt': lines(30) }, ia: null, ...options });
  const remote = `${temporaryFolder()}/acme/calc.git`;
  loop.git('clone', '-q', '--bare', '.', remote);
  loop.git('remote', 'add', 'origin', remote);
  const fork = cloneProject(loop);
  const push = (files) => {
    fork.commit(files, 'Edit the notes');
    fork.git('push', '-q', remote, 'HEAD:refs/pull/7/head');
  };
  push({ 'notes.txt': lines(30, { 20: 'edited' }), ...change });

  const api = { reviews: [], user: { login: 'me', type: 'User' }, refuses: (_review) => 0 };
  const answer = (method, { pathname, searchParams }, body) => {
    if (pathname === '/user') return api.user.type === 'Bot' ? [403, { message: 'Not accessible' }] : [200, api.user];
    if (pathname === '/repos/acme/calc/pulls/7') {
      const base = { sha: loop.git('rev-parse', 'main'), repo: { full_name: 'acme/calc' } };
      return [200, { number: 7, head: { sha: fork.git('rev-parse', 'HEAD') }, base }];
    }
    if (pathname !== REVIEWS) return [404, { message: 'Not Found' }];
    if (method === 'GET') {
      const page = Number(searchParams.get('page') ?? 1);
      const link = `<http://api.github.localhost${REVIEWS}?page=${page + 1}>; rel="next"`;
      return [200, api.reviews.slice(page - 1, page), page < api.reviews.length && { link }];
    }
    const review = { ...JSON.parse(body), user: api.user };
    const status = api.refuses(review);
    if (status) return [status, { message: 'Refused', errors: ['Line could not be resolved'] }];
    return [200, { html_url: `review-${api.reviews.push(review)}` }];
  };
  const server = createServer(async (request, response) => {
    const [status, json, headers] = answer(request.method, new URL(request.url), await text(request));
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const env = {
    ...{ HOME: temporaryFolder(), GH_HOST: 'github.localhost', GH_REPO: 'acme/calc', GH_TOKEN: 'dummy' },
    ...{ HTTP_PROXY: `http://127.0.0.1:${server.address().port}`, GH_TELEMETRY: 'false', CI: '' },
  };
  const review = (...flags) => loop.cli(['review', '--pr', '7', '--json', ...flags], { env });
  return { ...loop, api, env, push, fork, review };
}

test('one review has each finding on its line or in the body, and a later post repeats none', async () => {
  const later = finding('A later fault', 'minor', { file: 'notes.txt', line: 21 });
  const pull = await openPullRequest({ reviewer: [finds(INLINE, OUTSIDE), finds(INLINE, OUTSIDE, later)] });
  const digest = pull.gitDigest();
  expect(await pull.review('--post')).toMatchObject({ exit: 1, json: { posted: { findings: 2, inline: 1 } } });
  const [first] = pull.api.reviews;
  expect(first).toMatchObject({
    commit_id: pull.fork.git('rev-parse', 'HEAD'),
    event: 'COMMENT',
    body: expect.stringMatching(/Not passed[\s\S]*The first line is stale \(`notes.txt:1`\)/),
    comments: [{ path: 'notes.txt', line: 20, side: 'RIGHT', body: expect.stringContaining(`\`${REPRO}\``) }],
  });
  expect(first.body).not.toContain(SECRET);
  expect(first.comments[0].body).toContain('Ask @\u2060octocat, fixes issue #12');

  pull.api.reviews.unshift({ body: 'Looks fine.', user: null });
  expect((await pull.review('--post')).json.posted).toBeNull();
  expect(pull.calls('reviewer')).toHaveLength(1);

  pull.push({ 'notes.txt': lines(30, { 20: 'edited', 21: 'again' }) });
  await pull.review('--post');
  expect(pull.api.reviews).toHaveLength(3);
  expect(pull.api.reviews[2]).toMatchObject({
    body: expect.stringContaining('earlier reviews: 2'),
    comments: [{ line: 21 }],
  });
  expect([pull.gitDigest(), pull.git('status', '--porcelain')]).toEqual([digest, '']);
});

test("a refused post keeps the verdict, a 422 moves the findings to the body, and another's marks hide none", async () => {
  const pull = await openPullRequest({ reviewer: finds(INLINE) });
  pull.api.refuses = () => 403;
  expect((await pull.review('--post')).json).toMatchObject({ posted: null, error: expect.stringContaining('403') });
  pull.api.refuses = ({ comments }) => (comments.length > 0 ? 422 : 0);
  expect((await pull.review('--post')).json.posted).toEqual({ url: 'review-1', findings: 1, inline: 0 });
  expect(pull.api.reviews[0].body).toContain(REPRO);
  pull.api.reviews[0].user = { login: 'stranger', type: 'User' };
  expect((await pull.review('--post')).json.posted).toMatchObject({ findings: 1 });
  expect(pull.calls('reviewer')).toHaveLength(1);
});

test("a pull request's code stays in the sandbox, whatever the config chose or this branch was allowed", async () => {
  const outside = folderAt(temporaryFolder());
  const pull = await openPullRequest({
    config: { checks: ['sh test.sh'], setup: 'sh setup.sh' },
    files: { 'notes.txt': lines(30), 'test.sh': '', 'setup.sh': '' },
    change: {
      'test.sh': `echo checked > '${outside.path('test')}'\n`,
      'setup.sh': `echo set > '${outside.path('setup')}' || true\n`,
      '.agent-review/config.json': JSON.stringify({ agent: { command: ['touch', outside.path('agent')] } }),
    },
    reviewer: finds(INLINE),
  });
  expect((await pull.review('--no-checks')).json.reason).toBe('review_findings');
  for (const dir of readdirSync(pull.state))
    for (const branch of ['main', 'pr-7']) rememberConsent(`${pull.state}/${dir}`, branch);
  expect(await pull.review()).toMatchObject({ exit: 2, stderr: expect.stringContaining('Pass --checks') });
  expect((await pull.review('--deep')).stderr).toContain('The gate of --deep runs code outside');

  const bin = `${temporaryFolder()}/bin`;
  mkdirSync(bin);
  for (const tool of ['git', 'gh']) symlinkSync(findProgram(tool), `${bin}/${tool}`);
  const unconfinable = await pull.cli(['review', '--pr', '7', '--no-checks'], { env: { ...pull.env, PATH: bin } });
  expect(unconfinable).toMatchObject({ exit: 2, stderr: expect.stringContaining('No sandbox can start here') });
  expect(readdirSync(outside.root)).toEqual([]);

  await pull.review('--checks');
  expect(readdirSync(outside.root)).toEqual(['setup', 'test']);
});

test("the action posts with the workflow's token, once, and reports the verdict", async () => {
  const pull = await openPullRequest({ reviewer: finds(INLINE) });
  pull.api.user = { login: 'github-actions[bot]', type: 'Bot' };
  const values = {
    ...{ 'inputs.command': 'review', 'inputs.post': 'true', 'github.event.pull_request.number': '7' },
    "inputs.post == 'true' && github.token || ''": 'dummy',
  };
  for (const _ of ['first', 'again']) {
    const job = startJob(pull.root, { ...pull.env, GH_TOKEN: '', CI: 'true' });
    const { exit, commands } = await job.runSteps(readYaml('action.yml').runs.steps, values);
    expect([exit, commands]).toEqual([1, expect.arrayContaining([expect.stringContaining('file=notes.txt,line=20')])]);
    expect(readdirSync(job.output('reports'))).toEqual(['report.html', 'report.sarif']);
    expect(pull.api.reviews).toMatchObject([{ comments: [{ line: 20 }] }]);
  }
});

test('a pull request that is not there is exit 2, in the words of gh', async () => {
  const pull = await openPullRequest();
  expect(await pull.cli(['review', '--pr', '8'], { env: pull.env })).toMatchObject({
    exit: 2,
    stderr: expect.stringMatching(/Cannot read pull request 8.*404/),
  });
});
