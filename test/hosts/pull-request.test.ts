import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { createDelivery } from '../delivery/remote.ts';
import { temporaryFolder } from '../workspace/project.ts';

const ADDRESS = 'http://github.localhost/acme/shop/pull/1';

/** As much of GitHub's GraphQL API as `gh pr list` and `gh pr create` ask for. The first pull request fails to open. */
async function mockGitHub(headOf) {
  const opened = [];
  let refusals = 1;
  const answer = ({ query, variables }) => {
    if (query.includes('createPullRequest')) {
      if (refusals-- > 0) return { errors: [{ message: 'Something went wrong' }] };
      opened.push(variables.input);
      return { data: { createPullRequest: { pullRequest: { id: 'PR_1', url: ADDRESS } } } };
    }
    const nodes = opened.map(({ headRefName }) => ({
      url: ADDRESS,
      state: 'OPEN',
      headRefName,
      headRefOid: headOf(headRefName),
      isCrossRepository: false,
    }));
    if (query.includes('pullRequests(')) return { data: { repository: { pullRequests: { nodes } } } };
    const repository = {
      id: 'R_1',
      name: 'shop',
      owner: { login: 'acme' },
      viewerPermission: 'WRITE',
      defaultBranchRef: { name: 'main' },
    };
    return { data: query.includes('repo_000') ? { viewer: { login: 'acme' }, repo_000: repository } : { repository } };
  };
  const server = createServer(async (request, response) => {
    response.setHeader('content-type', 'application/json').end(JSON.stringify(answer(await json(request))));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { opened, url: `http://127.0.0.1:${server.address().port}` };
}

test('the real gh opens one pull request, after a failure of the API and however often it is asked', async () => {
  const loop = await createDelivery();
  const github = await mockGitHub((branch) => loop.remote.git('rev-parse', branch));
  // gh speaks plain HTTP to this one host, and the proxy setting sends that to the mock.
  const env = {
    ...{ PATH: process.env.PATH, HOME: temporaryFolder(), GH_TELEMETRY: 'false', DO_NOT_TRACK: '1' },
    ...{ GH_HOST: 'github.localhost', GH_REPO: 'acme/shop', GH_TOKEN: 'dummy', HTTP_PROXY: github.url },
  };
  const run = async () => (await loop.type(['run', 'IA.md', '--no-prd', '--pr'], env)).json;
  // An older gh wants a remote on its host. The push still goes to origin.
  loop.git('remote', 'add', 'site', 'http://github.localhost/acme/shop.git');
  loop.git('switch', '-q', '-c', 'work');

  expect(await run()).toMatchObject({ paused: 'delivery', message: expect.stringContaining('Something went wrong') });
  expect([(await run()).pull_request, (await run()).pull_request]).toEqual([ADDRESS, ADDRESS]);
  expect(github.opened).toMatchObject([
    { baseRefName: 'main', headRefName: 'work', title: 'Adding', body: expect.stringContaining('## Run and shown') },
  ]);
  expect([loop.count('pushes'), loop.remote.git('rev-parse', 'work')]).toEqual([1, loop.git('rev-parse', 'HEAD')]);
});
