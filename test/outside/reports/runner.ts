// Runs the steps of action.yml and of the examples as a CI job would. It is a stand-in, and not GitHub's runner.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'yaml';
import { packPath } from '../../../scripts/pack.ts';
import { folderAt, temporaryFolder } from '../../workspace/project.ts';

export const readYaml = (path) => parse(readFileSync(packPath(path), 'utf8'));

/** What a pull request's job gets: one commit, the merge of the branch into its target, on a detached HEAD. */
export function checkOutPullRequest(origin, branch, target) {
  origin.git('checkout', '-q', '--detach', target);
  origin.git('merge', '-q', '--no-ff', '-m', 'Merge', branch);
  origin.git('update-ref', 'refs/pull/1/merge', 'HEAD');
  origin.git('checkout', '-q', target);
  // A fork's branch is not in the repository that it asks to join.
  origin.git('branch', '-q', '-D', branch);
  const checkout = folderAt(temporaryFolder());
  checkout.git('init', '-q');
  checkout.git('remote', 'add', 'origin', `file://${origin.root}`);
  checkout.git('fetch', '-q', '--no-tags', '--depth=1', 'origin', '+refs/pull/1/merge:refs/remotes/pull/1/merge');
  checkout.git('checkout', '-q', '--detach', 'refs/remotes/pull/1/merge');
  return checkout;
}

export function startJob(workspace, variables = {}) {
  const temp = temporaryFolder();
  const files = Object.fromEntries(
    ['PATH', 'OUTPUT', 'STEP_SUMMARY'].map((name) => [`GITHUB_${name}`, join(temp, name)]),
  );
  for (const file of Object.values(files)) writeFileSync(file, '');
  const read = (name) => readFileSync(files[name], 'utf8');
  const env = {
    ...{ CI: 'true', GITHUB_EVENT_NAME: 'pull_request', GITHUB_ACTION_PATH: packPath(''), RUNNER_TEMP: temp },
    VERILOOP_STATE_DIR: temporaryFolder(),
    ...files,
    ...variables,
  };

  /** `values` gives each expression of the steps, such as `inputs.spec`. The first step that fails is the last. */
  const runSteps = async (steps, values = {}) => {
    let log = '';
    for (const step of steps) {
      const own = Object.entries(step.env ?? {}).map(([name, text]) => [name, values[text.slice(4, -3)] ?? '']);
      const PATH = [...read('GITHUB_PATH').split('\n').filter(Boolean), process.env.PATH].join(':');
      const { all, exitCode } = await execa('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
        ...{ cwd: workspace, all: true, reject: false, stdin: 'ignore' },
        env: { ...env, ...Object.fromEntries(own), PATH },
      });
      log += `${all}\n`;
      if (exitCode !== 0) return { exit: exitCode, log, commands: commandsIn(log) };
    }
    return { exit: 0, log, commands: commandsIn(log) };
  };

  const runAction = (given) => {
    const { inputs, runs } = readYaml('action.yml');
    const values = Object.keys(inputs).map((name) => [`inputs.${name}`, given[name] ?? inputs[name].default]);
    return runSteps(runs.steps, Object.fromEntries(values));
  };
  return {
    temp,
    runSteps,
    runAction,
    summary: () => read('GITHUB_STEP_SUMMARY'),
    output: (name) => read('GITHUB_OUTPUT').match(new RegExp(`^${name}=(.*)$`, 'm'))?.[1],
  };
}

/** The workflow commands that a runner would obey. */
function commandsIn(log) {
  const live = log.replace(/^::stop-commands::(\S+)$[\s\S]*?^::\1::$/gm, '');
  return live.split('\n').filter((line) => /^\s*::|##\[/.test(line));
}
