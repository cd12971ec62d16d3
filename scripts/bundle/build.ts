import { chmod, mkdtemp, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { packPath } from '../pack.ts';
import { readFolder, writeFolder } from './folder.ts';
import { precompiledValidators } from './precompiled-validators.ts';

// A run loads its chunks lazily, so a bundle has to outlast the runs that started before an upgrade.
const KEEP_UNUSED_BUNDLES_MS = 7 * 24 * 60 * 60 * 1000;
const READABLE_BY_ALL = 0o755;
const FOR_NODE = { bundle: true, platform: 'node', target: 'node20', logLevel: 'error' } as const;

/** Writes a self-contained controller to `target`. The folder appears whole, however many processes build it. */
export async function buildBundle(target: string): Promise<void> {
  const draft = await mkdtemp(`${target}-`);
  try {
    await Promise.all([buildController(draft), buildLauncher(draft)]);
    writeFolder(draft, { 'package.json': await readFile(packPath('package.json')) });
    for (const shipped of ['schemas', 'skills']) writeFolder(join(draft, shipped), readFolder(packPath(shipped)));
    await chmod(draft, READABLE_BY_ALL);
    await rename(draft, target).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOTEMPTY' && error.code !== 'EEXIST') throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  await removeUnusedBundles(dirname(target));
}

function buildController(bundle: string): Promise<unknown> {
  return build({
    ...FOR_NODE,
    entryPoints: {
      main: packPath('scripts/cli/main.ts'),
      background: packPath('scripts/cli/background.ts'),
      'demo-agent': packPath('scripts/demo/agent.ts'),
    },
    absWorkingDir: packPath(''),
    outdir: join(bundle, 'scripts'),
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    format: 'esm',
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url), __filename = import.meta.url;",
    },
    plugins: [precompiledValidators],
  });
}

/** With no extension, the user's package.json decides whether this is a module, so it has to run as either kind. */
function buildLauncher(bundle: string): Promise<unknown> {
  return build({
    ...FOR_NODE,
    entryPoints: [packPath('scripts/install/launcher.js')],
    absWorkingDir: packPath(''),
    outfile: join(bundle, 'scripts/launcher.js'),
    format: 'cjs',
    banner: {
      js: [
        '// Written by `veriloop install`. Unpacks the controller beside this file into a private folder, and runs it.',
        "if (!process.getBuiltinModule) throw new Error('Veriloop needs Node 20.19 or later.');",
        'var require = process.getBuiltinModule;',
      ].join('\n'),
    },
  });
}

async function removeUnusedBundles(cache: string): Promise<void> {
  for (const name of await readdir(cache)) {
    const stats = await stat(join(cache, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > KEEP_UNUSED_BUNDLES_MS) {
      await rm(join(cache, name), { recursive: true, force: true });
    }
  }
}
