import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { AgentCliName } from '../agents/agent-cli.ts';
import { ownVersion } from '../pack.ts';
import { resolveLinks } from '../store/resolve-links.ts';
import { UsageError } from '../usage-error.ts';
import { writeFolder } from '../workspace/folder.ts';
import { type Item, listItems } from './items.ts';
import { findCopies, type InstallScope, installFolder, SKILLS } from './places.ts';
import { addStamp, digestOfFiles, readInstalled } from './stamp.ts';

export interface InstallAction {
  path: string;
  action: 'installed' | 'updated' | 'unchanged' | 'removed' | 'kept';
}

/** Writes the skills, or nothing if any is in the way. `root` is the project that the user is in, if any. */
export function install(clis: readonly AgentCliName[], scope: InstallScope, root: string | null): InstallAction[] {
  const items = listItems(clis, scope);
  refuseToOverwrite(items);
  if (clis.some((cli) => installFolder(cli, scope) === installFolder('codex', scope))) refuseSecondCopy(scope, root);
  return items.map((item) => ({ path: item.path, action: write(item) }));
}

/** Removes what `install` wrote, and keeps whatever a person wrote or edited. */
export function uninstall(clis: readonly AgentCliName[], scope: InstallScope): InstallAction[] {
  const present = listItems(clis, scope).filter(({ installed }) => installed.state !== 'absent');
  return present.map(({ path, installed }) => {
    if (installed.state !== 'intact') return { path, action: 'kept' };
    rmSync(path, { recursive: true });
    removeIfEmpty(dirname(path));
    removeIfEmpty(dirname(dirname(path)));
    return { path, action: 'removed' };
  });
}

function refuseToOverwrite(items: Item[]): void {
  const reasons = items.flatMap(({ path, installed: { state } }) => {
    if (state === 'foreign') return `${path} was not written by \`veriloop install\`.`;
    return state === 'edited' ? `${path} has been edited since it was installed.` : [];
  });
  if (reasons.length === 0) return;
  throw new UsageError(`${reasons.join('\n')}\nNothing was changed. Move or delete what is named, and install again.`);
}

function refuseSecondCopy(scope: InstallScope, root: string | null): void {
  for (const skill of SKILLS) {
    const own = join(installFolder('codex', scope), 'skills', skill);
    // Updating an existing copy adds no duplicate, so it is allowed. `doctor` reports duplicates.
    const other = existsSync(own) ? undefined : findCopies('codex', skill, root)[0];
    if (!other) continue;
    const sibling = scope === null ? 'veriloop install' : 'veriloop install --user';
    const remedy =
      readInstalled(other).state === 'intact'
        ? `Update that copy with \`${sibling}\`, or remove it with \`${sibling} --uninstall\``
        : 'Move or delete that copy';
    throw new UsageError(
      `${other} already exists, and Codex delivers neither of two skills with one name. Nothing was changed. ${remedy} and install again.`,
    );
  }
}

function write({ path, installed, main, files }: Item): InstallAction['action'] {
  const contents = files();
  const isCurrent =
    'digest' in installed && installed.digest === digestOfFiles(contents) && installed.version === ownVersion();
  if (isCurrent) return 'unchanged';

  const target = resolveLinks(path);
  mkdirSync(dirname(target), { recursive: true });
  // Written aside and moved in, so that a full disk leaves no half skill, which would then count as edited.
  const aside = mkdtempSync(join(dirname(target), '.veriloop-'));
  try {
    const draft = join(aside, 'new');
    writeFolder(draft, addStamp(contents, main));
    if (installed.state !== 'absent') renameSync(target, join(aside, 'old'));
    renameSync(main === basename(path) ? join(draft, main) : draft, target);
  } finally {
    rmSync(aside, { recursive: true });
  }
  return installed.state === 'absent' ? 'installed' : 'updated';
}

export function removeIfEmpty(folder: string): void {
  if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}
