import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitMessage } from '../../scripts/delivery/description.ts';
import { findProgram } from '../../scripts/workspace/find-program.ts';
import { finding } from '../fixtures/loop.ts';
import { temporaryFolder } from '../workspace/project.ts';
import { createDelivery, writeScript } from './remote.ts';

const RUN = ['run', 'IA.md', '--no-prd', '--pr'];
const DIE = 'kill -9 "$(cat "$OUT/controller")"';

test('killed after the commit, the push and the pull request in turn, a delivery makes one of each', async () => {
  const loop = await createDelivery();
  loop.git('switch', '-q', '-c', 'work');
  loop.hook('post-commit', DIE);
  writeScript(loop.remote.path('hooks/post-update'), DIE);
  for (const done of [
    [0, 0],
    [1, 0],
    [1, 1],
  ]) {
    const controller = loop.spawn(RUN, { env: { ...loop.env, DIE: '1' } });
    writeFileSync(join(loop.out, 'controller'), String(controller.pid));
    expect((await controller).signal).toBe('SIGKILL');
    expect([loop.count('pushes'), loop.count('created')]).toEqual(done);
  }
  expect((await loop.type(RUN)).json.pull_request).toBe('https://example.test/pull/1');
  expect([loop.git('rev-list', '--count', 'main..work'), loop.count('pushes')]).toEqual(['1', 1]);
  expect(loop.noted('created')).toBe('pr create --head=work --base=main --title=Adding --body-file=-\n');
  expect(loop.remote.git('rev-parse', 'work')).toBe(loop.git('rev-parse', 'HEAD'));
  expect([loop.git('status', '--porcelain'), loop.roles()]).toEqual(['', ['developer', 'reviewer', 'gate']]);
});

test('main is never pushed, a missing gh or a rejected push keeps the commit, and the body mentions and closes nothing', async () => {
  const summary = 'Ask @octocat. It fixes #12, and Closes: acme/shop#3.';
  const loop = await createDelivery({
    reviewer: { reply: { summary, findings: [finding('Tell @acme/team', 'minor')] } },
  });
  expect(await loop.type(RUN)).toMatchObject({ exit: 2, stderr: expect.stringContaining('Add --worktree') });
  loop.git('switch', '-q', '-c', 'work');
  await loop.type(['run', 'IA.md', '--no-prd', '--commit']);

  const onlyGit = temporaryFolder();
  for (const name of ['git', 'ps']) if (findProgram(name)) symlinkSync(findProgram(name), join(onlyGit, name));
  expect((await loop.type(RUN, { PATH: onlyGit })).json).toMatchObject({
    message: expect.stringContaining('gh, is not on the PATH'),
    commit: loop.git('rev-parse', 'HEAD'),
  });
  writeScript(loop.remote.path('hooks/pre-receive'), 'echo Frozen; exit 1');
  expect((await loop.type(RUN)).json).toMatchObject({
    message: expect.stringContaining('Frozen'),
    next: `veriloop ${RUN.join(' ')}`,
  });
  rmSync(loop.remote.path('hooks/pre-receive'));

  const verified = loop.git('rev-parse', 'HEAD');
  loop.commit({ 'later.txt': 'Not verified\n' });
  expect((await loop.type(RUN)).exit).toBe(0);
  expect(loop.remote.git('rev-parse', 'work')).toBe(verified);
  const body = loop.noted('body');
  expect(body.match(/^## .*/gm)).toEqual(['## Run and shown', '## Only judged, by a model', '## Left for you']);
  expect(body).toContain('It fixes issue #12, and Closes issue: acme/shop#3.');
  expect(body).toContain('Warning (minor): Tell @\u2060acme/team `add.sh:1`');
  expect(body).not.toMatch(/@\w/);
});

test.each(['Fixes #1', 'resolved:\n#1', 'CLOSE GH-1', 'fix a-b/c.d#1', 'closes https://example.test/a/b/issues/1'])(
  'a commit message cannot close an issue with %j',
  (goal) =>
    expect(commitMessage({ title: 'Ask @me', goal })).toBe(`Ask @\u2060me\n\n${goal.replace(/^\w+/, '$& issue')}`),
);
