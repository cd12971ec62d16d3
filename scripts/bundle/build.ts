import { cp, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { packPath } from '../pack.ts';
import { precompiledValidators } from './precompiled-validators.ts';

// A run loads its chunks lazily, so a bundle has to outlast the runs that started before an upgrade.
const KEEP_OLD_BUNDLES_MS = 7 * 24 * 60 * 60 * 1000;

/** Writes a self-contained controller to `target`. The folder appears whole, however many processes build it. */
export async function buildBundle(target: string): Promise<void> {
  const draft = await mkdtemp(`${target}-`);
  await build({
    entryPoints: {
      main: packPath('scripts/cli/main.ts'),
      background: packPath('scripts/cli/background.ts'),
      'demo-agent': packPath('scripts/demo/agent.ts'),
    },
    outdir: join(draft, 'scripts'),
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url), __filename = import.meta.url;",
    },
    plugins: [precompiledValidators],
  });
  for (const shipped of ['package.json', 'schemas', 'skills']) {
    await cp(packPath(shipped), join(draft, shipped), { recursive: true });
  }
  await rename(draft, target).catch(async (error: NodeJS.ErrnoException) => {
    await rm(draft, { recursive: true });
    if (error.code !== 'ENOTEMPTY' && error.code !== 'EEXIST') throw error;
  });
  await removeOldBundles(dirname(target));
}

async function removeOldBundles(cache: string): Promise<void> {
  for (const name of await readdir(cache)) {
    const stats = await stat(join(cache, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > KEEP_OLD_BUNDLES_MS) {
      await rm(join(cache, name), { recursive: true, force: true });
    }
  }
}
