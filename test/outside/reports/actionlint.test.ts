import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packPath } from '../../../scripts/pack.ts';
import { createProject } from '../../workspace/project.ts';

const read = (path) => readFileSync(packPath(path), 'utf8');

// As a local action, its inputs and outputs are checked too.
test.each(readdirSync(packPath('examples/github')))(
  'actionlint passes %s, as it is and with the action beside it',
  async (name) => {
    const workflow = read(`examples/github/${name}`);
    const project = createProject();
    project.write({
      'veriloop/action.yml': read('action.yml'),
      '.github/workflows/as-is.yml': workflow,
      '.github/workflows/local.yml': workflow.replaceAll('YOUR_ORG/veriloop@COMMIT_SHA', './veriloop'),
    });
    const { all, exitCode } = await execa('actionlint', { cwd: project.root, all: true, reject: false });
    expect({ all, exitCode }).toEqual({ all: '', exitCode: 0 });
  },
);
