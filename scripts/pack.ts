import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file that ships with Veriloop. A bundle mirrors the package's layout, so this holds there too. */
export function packPath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

export function ownVersion(): string {
  return JSON.parse(readFileSync(packPath('package.json'), 'utf8')).version;
}
