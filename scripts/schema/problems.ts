import type { ErrorObject } from 'ajv';
import { firstFew } from '../wording.ts';
import type { SchemaName } from './names.ts';
import { validatorFor } from './validators.ts';

/** One thing that is wrong with a JSON document. */
export interface Problem {
  /** Such as `$.checks[0].evidence`. */
  path: string;
  message: string;
}

const MAX_DESCRIBED = 8;
const MAX_SHOWN_CHARACTERS = 60;

export function shapeProblems(name: SchemaName, document: unknown): Problem[] {
  const validate = validatorFor(name);
  if (validate(document)) return [];
  const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== 'anyOf');
  // Where one alternative of a union got further than the others, their complaints about the type are noise.
  const telling = errors.filter((error) => !errors.some((other) => outranks(other, error)));
  return telling.map((error) => describeError(error, document));
}

export function describeProblems(problems: Problem[]): string {
  const lines = problems.map(({ path, message }) => `${path}: ${message}`);
  return firstFew(lines, MAX_DESCRIBED).join('; ');
}

function outranks(other: ErrorObject, error: ErrorObject): boolean {
  if (other === error || (error.keyword !== 'type' && error.keyword !== 'enum')) return false;
  if (other.instancePath.startsWith(`${error.instancePath}/`)) return true;
  return (
    other.instancePath === error.instancePath &&
    other.keyword !== 'type' &&
    (error.keyword === 'type' || other.keyword !== 'enum')
  );
}

function describeError({ instancePath, keyword, params, message }: ErrorObject, document: unknown): Problem {
  const keys = instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const path = `$${keys.map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`)).join('')}`;
  if (keyword === 'required') return { path: `${path}.${params.missingProperty}`, message: 'is required' };
  if (keyword === 'additionalProperties')
    return { path: `${path}.${params.additionalProperty}`, message: 'is not a known key' };

  const value = keys.reduce((parent, key) => (parent as Record<string, unknown>)[key], document);
  const expected = keyword === 'enum' ? `must be one of ${params.allowedValues.map(show).join(', ')}` : message;
  return { path, message: `${expected}, got ${show(value)}` };
}

function show(value: unknown): string {
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value === 'string' && value.length > MAX_SHOWN_CHARACTERS) return `${value.length} characters`;
  return JSON.stringify(value);
}
