import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packPath } from '../../../scripts/pack.ts';
import { createLoop, RIGHT, spec } from '../../fixtures/loop.ts';
import { temporaryFolder } from '../../workspace/project.ts';
import { copyCheckout } from './source.ts';

const README = readFileSync(packPath('README.md'), 'utf8');
const [firstVerdict, , wholeLoop, inClone] = [...README.matchAll(/```sh\n(.*?)\n```/gs)].map(([, block]) =>
  block.split('\n'),
);

function createShell() {
  const [prefix, temp] = [temporaryFolder(), temporaryFolder()];
  const env = {
    npm_config_prefix: prefix,
    PATH: `${prefix}/bin:${process.env.PATH}`,
    TMPDIR: temp,
    VERILOOP_STATE_DIR: temp,
    XDG_CACHE_HOME: temp,
    NO_COLOR: '1',
  };
  return (cwd, lines) => execa('bash', ['-ec', lines.join('\n')], { cwd, env, all: true, stdin: 'ignore' });
}

test("in a fresh clone, the README's demo prints its transcript, and its test command is the one that CI runs", async () => {
  const { all } = await createShell()((await copyCheckout()).root, [inClone[0]]);
  for (const line of README.match(/```text\n(.*?)\n```/s)[1].split('\n')) expect(all).toContain(line);
  const ci = readFileSync(packPath('.ci/run'), 'utf8').split('\n');
  expect(ci).toEqual(expect.arrayContaining(inClone[1].split('#')[0].trim().split(' && ')));
});

test("the README's three commands give a first verdict, and its next ones a whole loop", async () => {
  const [shell, source] = [createShell(), await copyCheckout()];
  const branch = await createLoop({ ia: null });
  branch.git('checkout', '-qb', 'mine');
  branch.commit(RIGHT);
  expect(firstVerdict).toHaveLength(3);
  const typed = firstVerdict.map((line) => line.replace('your-project', `'${branch.root}'`));
  expect((await shell(source.root, typed)).stdout).toContain('passed');
  source.remove('.');

  const loop = await createLoop({ ia: null });
  await shell(loop.root, wholeLoop.slice(0, 1));
  expect(loop.read('IA.md')).toContain('NEEDS CLARIFICATION');
  loop.write({ 'IA.md': spec() });
  await shell(loop.root, wholeLoop.slice(1));
  expect(['REVIEW.md', 'PRD.md', 'report.html'].map(loop.exists)).toEqual([true, true, true]);
});
