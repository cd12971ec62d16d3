#!/usr/bin/env node
// Runs the TypeScript controller with no build step: the first use bundles it, and later uses load that bundle.
if (!process.getBuiltinModule) throw new Error('Veriloop needs Node 20.19 or later.');
// Importing a built-in module would load all of its lazy parts.
const { existsSync, mkdirSync, readdirSync, statSync, utimesSync } = process.getBuiltinModule('fs');
const { homedir } = process.getBuiltinModule('os');
const { join } = process.getBuiltinModule('path');
const { fileURLToPath, pathToFileURL } = process.getBuiltinModule('url');

const root = fileURLToPath(new URL('..', import.meta.url));
const isInstalled = root.includes('/node_modules/');
// An upgrade replaces an installed package's folder, while a run may still be reading from the old bundle.
const cache = isInstalled
  ? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'veriloop')
  : join(root, '.cache');
await import(pathToFileURL(join(await findOrBuild(fingerprint()), 'scripts/main.js')).href);

/** Changes with any file that goes into the bundle. FNV-1a, since loading node:crypto costs more than the rest. */
function fingerprint() {
  // A checkout's files are edited one by one, but an install replaces them all, package.json included.
  const sources = (isInstalled ? [] : ['scripts', 'schemas', 'skills']).flatMap((folder) =>
    readdirSync(root + folder, { recursive: true }).map((file) => `${folder}/${file}`),
  );
  const stamps = ['package.json', ...sources].map((file) => {
    const { size, ctimeMs } = statSync(root + file);
    return `${file}${size}:${ctimeMs}`;
  });
  const text = root + stamps.join();
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

async function findOrBuild(name) {
  const usual = join(cache, name);
  if (isReady(usual)) return usual;
  const target = markUsed(cache)
    ? usual
    : join((await import('../scripts/bundle/private-cache.js')).privateCache(), name);
  if (isReady(target)) return target;
  const { tsImport } = await import('tsx/esm/api');
  // The tsconfig.json of the user's project has no say in how Veriloop is compiled.
  const { buildBundle } = await tsImport('../scripts/bundle/build.ts', { parentURL: import.meta.url, tsconfig: false });
  await buildBundle(target);
  return target;
}

function isReady(bundle) {
  if (!existsSync(bundle)) return false;
  markUsed(bundle);
  return true;
}

/** Creates or dates a folder, so that it is not cleared away as unused. False where that is not allowed. */
function markUsed(folder) {
  try {
    mkdirSync(folder, { recursive: true });
    utimesSync(folder, new Date(), new Date());
    return true;
  } catch {
    return false;
  }
}
