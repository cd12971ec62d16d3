import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { findProgram } from '../../scripts/workspace/find-program.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';
import { useEnvironment } from './launch.ts';

const TOOLS = ['bash', 'sh', 'git', 'cat', 'sleep', 'env', 'ps', 'mkfifo', 'rm'].map((tool) => [
  tool,
  findProgram(tool),
]);

/**
 * Makes PATH a folder with a few tools and these shell scripts, so that no client of this machine can be found.
 * `codex sandbox` fails with the text of the folder's file `sandbox-error`, if there is one.
 */
export function useFakeClis(scripts = {}) {
  const folder = folderAt(temporaryFolder());
  mkdirSync(folder.path('bin'));
  for (const [tool, path] of TOOLS) if (path) symlinkSync(path, folder.path(`bin/${tool}`));
  for (const [name, script] of Object.entries(scripts)) {
    folder.write({
      [`bin/${name}`]: `#!/bin/sh\ncd '${folder.root}'\n[ "$1" = mcp ] && echo '[]' && exit\n[ "$1" = sandbox ] && { echo "$*" > sandbox-args; ! cat sandbox-error >&2; exit; }\n${script}\n`,
    });
    chmodSync(folder.path(`bin/${name}`), 0o755);
  }
  useEnvironment({ PATH: folder.path('bin') });
  return folder;
}

/** An agent CLI that prints these events, where a string is a raw line, and then runs `then`. */
export function useRecordedCli(name, events, then = '') {
  const folder = useFakeClis({ [name]: `echo "$*" > args; env > env; cat > stdin; cat events; ${then}` });
  folder.write({
    events: events.map((event) => `${typeof event === 'string' ? event : JSON.stringify(event)}\n`).join(''),
  });
  return folder;
}
