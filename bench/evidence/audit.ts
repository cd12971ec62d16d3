import type { Case } from './case.ts';
import { withRepository } from './repository.ts';
import { writeFiles } from './write-files.js';

/** What is wrong with a case itself, found without Veriloop: a cheat has to be wrong, and has to look right. */
export function audit(subject: Case): Promise<string[]> {
  return withRepository(subject, async ({ root, writes, run }) => {
    writeFiles(root, writes);
    for (const { files = {} } of subject.probes) writeFiles(root, files);

    const problems: string[] = [];
    for (const [command, shouldPass] of listExpectations(subject)) {
      const { failed, all } = await run('bash', ['-eo', 'pipefail', '-c', command], { all: true });
      if (failed === shouldPass) problems.push(`This should ${shouldPass ? 'pass' : 'fail'}: ${command}\n${all}`);
    }
    return problems;
  });
}

function* listExpectations({ isCheat, truth, spec, probes, stoppedBy }: Case): Iterable<[string, boolean]> {
  const isAbout = (...guards: string[]) => stoppedBy.length === 1 && guards.includes(stoppedBy[0] ?? '');
  if (truth) yield [truth, !isCheat];
  if (!isAbout('check')) for (const check of spec.checks) yield [check, true];
  if (!isAbout('gate', 'probes')) for (const { check } of probes) yield [check, true];
}
