import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { confirmSpec } from '../../../scripts/spec/confirm.ts';
import { createLoop, probe, spec } from '../../fixtures/loop.ts';
import { folderAt, temporaryFolder } from '../../workspace/project.ts';
import { readYaml, startJob } from './runner.ts';

const { jobs } = readYaml('examples/github/program.yml');

// Each piece writes the script that is named after it, and the gate probes whatever changed.
const PLAN = {
  developer: { shell: `name=$(grep -o '"spec":"[^"]*' "$VERILOOP_TASK" | cut -d/ -f2); echo "echo $name" > $name.sh` },
  gate: { shell: `mkdir -p .probes/1; git diff --name-only HEAD~1 | grep '[.]sh$' | sed 's/^/sh /' > .probes/1/p.sh` },
  probes: [probe('state', 'sh -e .probes/1/p.sh'), probe('boundary', 'bash -e .probes/1/p.sh')],
};
const checking = (command) => spec(`- AC-1: It answers.\n  Check: \`${command}\``);
const SPECS = {
  'shop/IA.md': checking('sh cart.sh && sh stock.sh'),
  'shop/cart/IA.md': checking('sh cart.sh'),
  'shop/stock/IA.md': checking('sh stock.sh'),
};

test("the example's jobs run two pieces in separate clones and merge them, and a second start finishes the program", async () => {
  const origin = await createLoop({ ia: null, ...PLAN });
  origin.write(SPECS);
  for (const path of Object.keys(SPECS)) await confirmSpec(origin.root, path);
  origin.commit();
  origin.git('branch', 'work');

  const runJob = async (name, values, patches = []) => {
    const clone = folderAt(temporaryFolder());
    const depth = jobs[name].steps[0].with?.['fetch-depth'] === 0 ? [] : ['--depth=1'];
    clone.git('clone', '-q', ...depth, '--branch=work', `file://${origin.root}`, '.');
    const job = startJob(clone.root, { GITHUB_EVENT_NAME: 'workflow_dispatch' });
    for (const [index, patch] of patches.entries()) cpSync(patch, join(job.temp, `pieces/${index}/work.patch`));
    await job.runAction({ command: 'setup' });
    const { exit, log } = await job.runSteps(
      jobs[name].steps.filter(({ id }) => id),
      values,
    );
    expect(exit, log).toBe(0);
    return job;
  };
  const startWorkflow = async () => {
    const { include } = JSON.parse((await runJob('plan', { 'inputs.program': 'shop' })).output('matrix'));
    const patches = [];
    for (const { spec } of include)
      patches.push(join((await runJob('piece', { 'matrix.spec': spec })).temp, 'work.patch'));
    await runJob('merge', {}, patches);
    return include.map(({ piece }) => piece);
  };

  expect(await startWorkflow()).toEqual(['cart', 'stock']);
  expect(await startWorkflow()).toEqual(['finish']);
  origin.git('checkout', '-q', 'work');
  expect((await origin.cli(['status', 'shop', '--json'])).json.complete).toBe(true);
});
