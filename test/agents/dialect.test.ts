import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { plainDialect, strictDialect } from '../../scripts/agents/dialect.ts';
import { ROLES } from '../../scripts/roles/roles.ts';
import { shapeProblems } from '../../scripts/schema/problems.ts';

const STRICT_KEYWORDS =
  'type title description enum properties required additionalProperties items pattern minimum maximum minItems maxItems'.split(
    ' ',
  );

const nodesOf = (schema) => [
  schema,
  ...[...Object.values(schema.properties ?? {}), schema.items ?? []].flat().flatMap(nodesOf),
];
const onWire = (schema) => JSON.parse(JSON.stringify(schema));

/** A value with every property, which is null wherever it may be if `sparse`. */
function example(schema, sparse) {
  const types = [schema.type].flat();
  if (sparse && types.includes('null')) return null;
  if (schema.enum) return schema.enum[0];
  if (schema.properties)
    return Object.fromEntries(Object.entries(schema.properties).map(([key, each]) => [key, example(each, sparse)]));
  if (schema.items) return [example(schema.items, sparse)];
  return types.includes('string') ? 'a'.repeat(64) : 1;
}

describe.each([...new Set(Object.values(ROLES).map(({ schema }) => schema))])('%s', (name) => {
  test("the strict dialect keeps to OpenAI's documented subset", () => {
    for (const node of nodesOf(onWire(strictDialect(name)))) {
      expect(STRICT_KEYWORDS).toEqual(expect.arrayContaining(Object.keys(node)));
      if (![node.type].flat().includes('object')) continue;
      expect(node).toMatchObject({ additionalProperties: false, required: Object.keys(node.properties) });
    }
  });

  test('an optional property can be left empty, so requiring it makes a model invent nothing', () => {
    for (const { properties = {}, required = [] } of nodesOf(plainDialect(name))) {
      const optional = Object.entries(properties).filter(([key]) => !required.includes(key));
      expect(optional.filter(([, { type }]) => type !== 'array' && !type.includes('null'))).toEqual([]);
    }
  });

  test.each([true, false])('a reply in either dialect has the real shape (sparse: %s)', (sparse) => {
    for (const dialect of [plainDialect(name), strictDialect(name)].map(onWire)) {
      const reply = example(dialect, sparse);
      expect(new Ajv({ allowUnionTypes: true }).validate(dialect, reply)).toBe(true);
      expect(shapeProblems(name, reply)).toEqual([]);
    }
  });
});

test.each([plainDialect, strictDialect])("%o offers a model none of the controller's fields", (dialect) => {
  expect(Object.keys(dialect('gate-result').properties.probes.items.properties)).toEqual([
    'category',
    'purpose',
    'check',
    'result',
    'evidence',
  ]);
  expect(JSON.stringify(dialect('worker-result'))).not.toContain('expected_exit_code');
});
