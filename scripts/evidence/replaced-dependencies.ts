import { changedFiles, readTreeFile } from '../workspace/trees.ts';
import { parseManifest } from './manifest.ts';
import { listsDependencies } from './paths.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

/** These tools take, for each tree, the versions that it names. */
const RESOLVED_PER_TREE = /(?:^|\/)(?:Cargo|Gemfile|go)\b[^/]*$/;
const INSTALLS = /\b(?:install|ci|sync)\b/;
const DEPENDENCY_KEY = /dependencies$|^(?:overrides|resolutions|pnpm)$/i;
const TOOL_SETTINGS = /^\[+tool\.(?!poetry|uv|pdm)/;
/** A release changes the project's own version. A locked package's is in its address or its hash too. */
const NO_DEPENDENCY = /^(?:#|"?version"?\s*[:=]|content-hash|$)/;

/**
 * The list of dependencies in which the change replaces or drops one, if the base is run with the same installed packages
 * as the change. Whatever that breaks is then red on both sides.
 */
export async function findReplacedDependencies({
  repository,
  target,
  config,
}: ScratchCheckout): Promise<string | undefined> {
  if (INSTALLS.test(config.setup ?? '')) return undefined;
  for (const { path } of await changedFiles(repository, target.base, target.candidate)) {
    if (!listsDependencies(path) || RESOLVED_PER_TREE.test(path)) continue;
    const read = async (tree: string) => entriesOf(path, (await readTreeFile(repository, tree, path)) ?? '');
    const kept = new Set(await read(target.candidate));
    if ((await read(target.base)).some((entry) => !kept.has(entry))) return path;
  }
  return undefined;
}

function entriesOf(path: string, text: string): string[] {
  if (path.endsWith('package.json'))
    return Object.entries(parseManifest(text) ?? {})
      .filter(([key]) => DEPENDENCY_KEY.test(key))
      .flatMap(([, versions]) => Object.entries(versions ?? {}).map((entry) => JSON.stringify(entry)));
  return text
    .split(/^(?=\[)/m)
    .flatMap((table) => (TOOL_SETTINGS.test(table) ? [] : table.split('\n')))
    .map((line) => line.trim().replace(/,$/, ''))
    .filter((line) => !NO_DEPENDENCY.test(line));
}
