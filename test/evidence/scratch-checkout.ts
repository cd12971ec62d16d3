import { join } from 'node:path';
import { parseContract } from '../../scripts/spec/parse.ts';
import { spec } from '../fixtures/loop.ts';
import { createProject, temporaryFolder } from '../workspace/project.ts';

/** A scratch checkout for a change to a real repository. A null text deletes the file. */
export async function createScratch(
  before,
  after,
  { check = 'node --test', scope = 'None.', config = {}, unspecified = false, isStaged = false } = {},
) {
  const project = createProject(before);
  for (const [path, text] of Object.entries(after))
    text === null ? project.remove(path) : project.write({ [path]: text });
  // An untracked file for secrets is no part of a change.
  if (isStaged) project.git('add', '-A');
  const { repo, base, candidate } = await project.freeze();
  const contract = parseContract(spec(`- AC-1: It works.\n  Check: \`${check}\``, scope), 'IA.md');
  return {
    repository: repo,
    contract,
    config,
    unspecified,
    target: { base, candidate },
    cwd: join(temporaryFolder(), 'scratch'),
    signal: new AbortController().signal,
  };
}
