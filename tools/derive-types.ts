import { readdirSync } from 'node:fs';
import { compile } from 'json-schema-to-typescript';
import { packPath } from '../scripts/pack.ts';

export const TYPES_FILE = packPath('scripts/schema/types.ts');

/** The TypeScript types of every schema, and `Documents`, which maps a schema's name to its type. */
export function deriveTypes(): Promise<string> {
  const properties = Object.fromEntries(
    readdirSync(packPath('schemas')).map((file) => [file.replace('.schema.json', ''), { $ref: file }]),
  );
  return compile(
    { type: 'object', additionalProperties: false, required: Object.keys(properties), properties },
    'Documents',
    {
      cwd: packPath('schemas'),
      bannerComment: '// Derived from schemas/ by `npm run types`. Edit the schemas, not this file.',
      ignoreMinAndMaxItems: true,
      style: { singleQuote: true, printWidth: 120, bracketSpacing: true },
    },
  );
}
