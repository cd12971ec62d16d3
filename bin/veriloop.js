#!/usr/bin/env node
// Runs the TypeScript controller with no build step: the first use bundles it, and later uses load that bundle.
import { existsSync, lstatSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const name = fingerprint();
const bundle = existsSync(join(root, '.cache', name)) ? join(root, '.cache', name) : await findOrBuild();
await import(pathToFileURL(join(bundle, 'scripts/main.js')).href);

/** Changes with any file that goes into the bundle. FNV-1a, since loading node:crypto costs more than the rest. */
function fingerprint() {
  const files = ['scripts', 'schemas', 'skills'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => `${root}${folder}/${file}`),
  );
  let hash = 0x811c9dc5;
  for (const file of [`${root}package.json`, ...files]) {
    const { size, mtimeMs } = statSync(file);
    const text = `${file}${size}:${mtimeMs}`;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

async function findOrBuild() {
  const { accessSync, constants } = await import('node:fs');
  let cache = join(root, '.cache');
  try {
    mkdirSync(cache, { recursive: true });
    accessSync(cache, constants.W_OK);
  } catch {
    cache = privateCache();
  }
  const target = join(cache, name);
  if (!existsSync(target)) {
    const { tsImport } = await import('tsx/esm/api');
    const { buildBundle } = await tsImport('../scripts/bundle/build.ts', import.meta.url);
    await buildBundle(target);
  }
  return target;
}

/** For a read-only install. Code is loaded from this folder, so nobody else may be able to write it. */
function privateCache() {
  const cache = join(tmpdir(), `veriloop-bundles-${process.getuid()}`);
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  const { uid, mode } = lstatSync(cache);
  if (uid !== process.getuid() || mode & 0o077) {
    throw new Error(`${cache} is not private to you. Remove it, or point TMPDIR elsewhere.`);
  }
  return cache;
}
