import { cpSync, existsSync } from 'node:fs';
import { execa } from 'execa';
import { packPath } from '../../../scripts/pack.ts';
import { folderAt, temporaryFolder } from '../../workspace/project.ts';

/** This checkout's files as they are now, committed in a repository that can be deleted. */
export async function copyCheckout() {
  const source = folderAt(temporaryFolder());
  const { stdout } = await execa('git', ['ls-files', '-z', '-co', '--exclude-standard'], { cwd: packPath('') });
  for (const file of stdout.split('\0').filter((file) => file && existsSync(packPath(file)))) {
    cpSync(packPath(file), source.path(file));
  }
  source.git('init', '-q');
  source.commit();
  return source;
}
