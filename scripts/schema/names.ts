import { readdirSync } from 'node:fs';
import { packPath } from '../pack.ts';
import type { Documents } from './types.ts';

export type SchemaName = keyof Documents;

const SUFFIX = '.schema.json';

export function schemaNames(): SchemaName[] {
  return readdirSync(packPath('schemas')).map((file) => file.slice(0, -SUFFIX.length) as SchemaName);
}

export function schemaPath(name: SchemaName): string {
  return packPath(`schemas/${name}${SUFFIX}`);
}
