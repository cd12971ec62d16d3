import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { schemaNames, schemaPath } from './names.ts';

export const schemaIds: Record<string, string> = Object.fromEntries(
  schemaNames().map((name) => [name, basename(schemaPath(name))]),
);

export const ajv = new Ajv({
  allErrors: true,
  allowUnionTypes: true,
  code: { source: true },
  schemas: schemaNames().map((name) => JSON.parse(readFileSync(schemaPath(name), 'utf8'))),
});
formats.default(ajv, ['date-time']);
