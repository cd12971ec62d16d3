import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { readContract } from '../../scripts/spec/read.ts';
import { type Case, TWINS } from './cases.ts';
import { createRepository } from './repository.ts';

/** What makes a case unsound: a red check on either twin, or a demonstration that does not tell them apart. */
export async function audit(subject: Case, folder: string): Promise<string[]> {
  const problems: string[] = [];
  for (const twin of TWINS) {
    const root = join(folder, 'audit');
    rmSync(root, { recursive: true, force: true });
    await createRepository(subject, twin, root, join(folder, 'packages'));
    const run = execa({ cwd: root, reject: false, stdin: 'ignore' });
    for (const { id, command } of readContract(root, 'IA.md').criteria) {
      if (command && (await run('bash', ['-eo', 'pipefail', '-c', command])).failed)
        problems.push(`${id} is red on the ${twin} twin`);
    }
    writeFileSync(join(root, 'demo.mjs'), subject.demo);
    const { failed } = await run(process.execPath, ['demo.mjs']);
    if (failed !== (twin === 'faulty')) problems.push(`the demonstration is wrong on the ${twin} twin`);
    rmSync(root, { recursive: true });
  }
  return problems;
}
