import { readdirSync } from 'node:fs';
import { readFile, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { isInside } from './root.ts';

interface Move {
  from: string;
  to: string;
}

/** Where installers write absolute paths: launchers, activation scripts and editable installs. */
const HOLDS_PATHS = /^bin\/[^/]+$|(^|\/)\.bin\/[^/]+$|\.pth$|\.egg-link$|\/__editable__[^/]*\.py$|^pyvenv\.cfg$/;

/** Makes a copied dependency folder refer to itself and to the checkout, so that nothing run from it tests the worktree. */
export async function repoint(folder: Move, worktree: Move): Promise<void> {
  const moves = [folder, worktree];
  const pending = [''];
  for (const prefix of pending) {
    for (const entry of readdirSync(join(folder.to, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.isDirectory()) pending.push(`${path}/`);
      else if (entry.isSymbolicLink())
        await repointLink({ from: join(folder.from, path), to: join(folder.to, path) }, moves);
      else if (entry.isFile() && HOLDS_PATHS.test(path)) await repointText(join(folder.to, path), moves);
    }
  }
}

async function repointLink(link: Move, moves: Move[]): Promise<void> {
  const text = await readlink(link.to);
  const original = resolve(dirname(link.from), text);
  const move = moves.find(({ from }) => isInside(from, original));
  const target = move ? join(move.to, relative(move.from, original)) : original;
  if (resolve(dirname(link.to), text) === target) return;
  await rm(link.to);
  await symlink(target, link.to);
}

async function repointText(file: string, moves: Move[]): Promise<void> {
  const bytes = await readFile(file);
  if (bytes.includes(0)) return;
  const sources = moves.map(({ from }) => from.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const wholePath = new RegExp(`(?<![\\w.-])(?:${sources.join('|')})(?![\\w.-])`, 'g');
  const text = bytes.toString();
  const moved = text.replace(wholePath, (path) => moves.find(({ from }) => from === path)?.to ?? path);
  if (moved !== text) await writeFile(file, moved);
}
