import { chmod, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import standalone from 'ajv/dist/standalone/index.js';
import { build, type Plugin } from 'esbuild';
import { packPath } from '../pack.ts';
import { ajv, schemaIds } from '../schema/compile.ts';
import { readFolder, writeFolder } from '../workspace/folder.ts';

// A run reads schemas and guidance as it goes, so a bundle has to outlast the runs that started before an upgrade.
const KEEP_UNUSED_BUNDLES_MS = 7 * 24 * 60 * 60 * 1000;
const READABLE_BY_ALL = 0o755;
const ACP_SDK = '@agentclientprotocol/sdk';
const ACP_FILE = './acp-sdk.cjs';
const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'error',
  absWorkingDir: packPath(''),
} as const;

/** Replaces schema/validators.ts with generated code, so that a command neither loads ajv nor compiles a schema. */
const precompiledValidators: Plugin = {
  name: 'precompiled-validators',
  setup(build) {
    build.onLoad({ filter: /scripts[\\/]schema[\\/]validators\.ts$/ }, () => ({
      contents: `const exports = {}; ${standalone.default(ajv, schemaIds)}; export const validatorFor = (name) => exports[name];`,
      loader: 'js',
      resolveDir: packPath('scripts'),
    }));
  },
};

/** yargs measures its help with string-width, whose Unicode tables take longer to load than Node does. ASCII needs none. */
const lazyStringWidth: Plugin = {
  name: 'lazy-string-width',
  setup(build) {
    build.onResolve({ filter: /^string-width$/, namespace: 'file' }, ({ resolveDir }) => ({
      path: resolveDir,
      namespace: 'string-width',
    }));
    build.onLoad({ filter: /.*/, namespace: 'string-width' }, ({ path }) => ({
      contents: String.raw`export default (text, options) =>
        /^[ -~\n]*$/.test(text) ? text.replaceAll('\n', '').length : require('string-width').default(text, options);`,
      resolveDir: path,
    }));
  },
};

/** node:assert is slow to load and to word a failure, and yargs catches one at every start. */
const plainAssert: Plugin = {
  name: 'plain-assert',
  setup(build) {
    build.onResolve({ filter: /^assert$/ }, ({ importer, path }) =>
      importer.includes('/node_modules/yargs/') ? { path, namespace: 'assert' } : undefined,
    );
    build.onLoad({ filter: /.*/, namespace: 'assert' }, () => ({
      contents: `const check = (holds, message = 'An assertion of yargs failed.') => { if (!holds) throw new Error(message); };
        export const strictEqual = (a, b, message) => check(Object.is(a, b), message);
        export const notStrictEqual = (a, b, message) => check(!Object.is(a, b), message);`,
    }));
  },
};

/** Every command reads the controller's file, so the protocol's large SDK has a file of its own. */
const separateAcpSdk: Plugin = {
  name: 'separate-acp-sdk',
  setup: (build) => build.onResolve({ filter: new RegExp(`^${ACP_SDK}$`) }, () => ({ path: ACP_FILE, external: true })),
};

/** Writes a self-contained controller to `target`. The folder appears whole, however many processes build it. */
export async function buildBundle(target: string): Promise<void> {
  const draft = await mkdtemp(`${target}-`);
  try {
    await Promise.all([buildController(draft), buildAcpSdk(draft), buildScripts(draft), buildLauncher(draft)]);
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

/** One function, which loader.js calls. A module behind a dynamic import is still evaluated only when it is needed. */
async function buildController(bundle: string): Promise<void> {
  const outfile = join(bundle, 'scripts/controller.js');
  await build({
    ...FOR_NODE,
    entryPoints: [packPath('scripts/cli/main.ts')],
    outfile,
    minifyWhitespace: true,
    minifySyntax: true,
    format: 'cjs',
    supported: { 'dynamic-import': false, 'template-literal': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "(function (require, __filename, bundleUrl) { 'use strict';" },
    footer: { js: '})' },
    plugins: [precompiledValidators, lazyStringWidth, plainAssert, separateAcpSdk],
  });
  await writeFile(outfile, toAscii(await readFile(outfile, 'utf8')));
}

/** ASCII is read several times sooner. With templates compiled to strings, only patterns and comments hold anything else. */
function toAscii(code: string): string {
  return code.replace(/\\?([^\0-\x7f])|\\./g, (text, other?: string) =>
    other ? `\\u${other.charCodeAt(0).toString(16).padStart(4, '0')}` : text,
  );
}

function buildAcpSdk(bundle: string): Promise<unknown> {
  const outfile = join(bundle, 'scripts', ACP_FILE);
  return build({ ...FOR_NODE, entryPoints: [ACP_SDK], outfile, format: 'cjs', minify: true });
}

function buildScripts(bundle: string): Promise<unknown> {
  const entryPoints = { main: packPath('scripts/bundle/loader.js'), 'demo-agent': packPath('scripts/demo/agent.ts') };
  return build({ ...FOR_NODE, entryPoints, outdir: join(bundle, 'scripts'), format: 'esm' });
}

/** With no extension, the user's package.json decides whether this is a module, so it has to run as either kind. */
function buildLauncher(bundle: string): Promise<unknown> {
  return build({
    ...FOR_NODE,
    entryPoints: [packPath('scripts/install/launcher.js')],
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
