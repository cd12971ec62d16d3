import type { ValidateFunction } from 'ajv';
import { ajv, schemaIds } from './compile.ts';
import type { SchemaName } from './names.ts';

/** The bundle replaces this file with precompiled code of the same interface. */
export function validatorFor(name: SchemaName): ValidateFunction {
  return ajv.getSchema(schemaIds[name] as string) as ValidateFunction;
}
