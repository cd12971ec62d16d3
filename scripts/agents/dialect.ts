import { readFileSync } from 'node:fs';
import { type SchemaName, schemaPath } from '../schema/names.ts';

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  readOnly?: boolean;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean;
  items?: Schema;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  [keyword: string]: unknown;
}

/** A schema as a model is given it: in one piece, and without the properties that the controller fills in. */
export function plainDialect(name: SchemaName): Schema {
  return derive(name, (schema) => schema);
}

/**
 * For OpenAI's strict mode, where every object is closed and every property required. An optional property takes
 * null or an empty list in the real schema, so a reply needs no translating back.
 */
export function strictDialect(name: SchemaName): Schema {
  return derive(name, ({ minLength, maxLength, pattern, ...schema }) => {
    const limits = [minLength && 'Not empty.', maxLength && `${maxLength} characters at most.`];
    const { properties, type } = schema;
    return {
      ...schema,
      description: [schema.description, ...limits].filter(Boolean).join(' ') || undefined,
      // A decoder may match a pattern against the whole text, which would cut an unanchored one to a single character.
      pattern: pattern?.startsWith('^') ? pattern : undefined,
      ...(properties && { required: Object.keys(properties), additionalProperties: false }),
      ...(!properties && Array.isArray(type) && { type: type.filter((each) => each !== 'object') }),
    };
  });
}

function derive(name: SchemaName, adapt: (schema: Schema) => Schema): Schema {
  const { $schema: _, $id: __, definitions, ...root } = JSON.parse(readFileSync(schemaPath(name), 'utf8'));
  const visit = ({ $ref, properties, items, ...rest }: Schema): Schema => {
    if ($ref) return visit({ ...definitions[$ref.replace('#/definitions/', '')], ...rest });
    const kept = Object.entries(properties ?? {}).filter(([, property]) => !property.readOnly);
    return adapt({
      ...rest,
      ...(properties && { properties: Object.fromEntries(kept.map(([key, property]) => [key, visit(property)])) }),
      ...(items && { items: visit(items) }),
    });
  };
  return visit(root);
}
