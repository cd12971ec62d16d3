// Plain JavaScript, because bin/veriloop.js needs it before there is a bundle.
import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A place for code that even a sandbox can write. Since code is loaded from it, nobody else may be able to. */
export function privateCache() {
  const cache = join(tmpdir(), `veriloop-bundles-${process.getuid()}`);
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  const { uid, mode } = lstatSync(cache);
  if (uid !== process.getuid() || mode & 0o077) {
    throw new Error(`${cache} is not private to you. Remove it, or point TMPDIR elsewhere.`);
  }
  return cache;
}
