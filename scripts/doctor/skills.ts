import { dirname } from 'node:path';
import type { AgentCliName } from '../agents/agent-cli.ts';
import { findCopies, SKILLS } from '../install/places.ts';
import { readInstalled } from '../install/stamp.ts';
import { ownVersion } from '../pack.ts';
import { isInside } from '../workspace/root.ts';
import type { Diagnosis } from './diagnosis.ts';

/** Checks that this agent CLI finds each skill, unedited and at this version. */
export function diagnoseSkills(cli: AgentCliName, root: string | null): Diagnosis {
  const name = `${cli} skills`;
  const found = SKILLS.map((skill) => ({ skill, copies: findCopies(cli, skill, root) }));
  const doubled = found.find(({ copies }) => copies.length > 1);
  if (cli === 'codex' && doubled) {
    return {
      name,
      status: 'fail',
      detail: `Codex delivers neither of ${doubled.copies.join(' and ')}.`,
      remedy: 'Keep one: `veriloop install --user --uninstall --host codex` removes your own.',
    };
  }

  const paths = found.flatMap(({ copies }) => copies);
  const installFor = (path?: string): string =>
    root !== null && isInside(root, path ?? root) ? 'veriloop install' : 'veriloop install --user';
  const missing = found.filter(({ copies }) => copies.length === 0).map(({ skill }) => skill);
  if (missing.length > 0) {
    return { name, status: 'warn', detail: `Not installed: ${missing.join(', ')}.`, remedy: installFor(paths[0]) };
  }
  for (const path of paths) {
    const installed = readInstalled(path);
    if (installed.state !== 'intact') {
      const remedy = `If that is not on purpose, delete it and run \`${installFor(path)}\`.`;
      return { name, status: 'warn', detail: `${path} is not as \`veriloop install\` writes it.`, remedy };
    }
    if (installed.version !== ownVersion()) {
      const detail = `${path} is version ${installed.version}, and this is ${ownVersion()}.`;
      return { name, status: 'warn', detail, remedy: installFor(path) };
    }
  }
  return { name, status: 'ok', detail: [...new Set(paths.map((path) => dirname(path)))].join(', ') };
}
