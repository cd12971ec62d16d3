import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { render as renderSarif } from '../../../scripts/report/formats/sarif.ts';
import { viewCheck } from '../../../scripts/report/views/check.ts';
import { finding, iteration, run, warning } from '../../report/runs.ts';
import { FAILING, PASSING, poison, view } from '../../report/sample-runs.ts';

const require = createRequire(import.meta.url);
const schema = require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const ajv = new Ajv({ schemaId: 'auto', format: 'full', allErrors: true, logger: false });
ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
const validate = ajv.compile(schema);
const problemsOf = (log) => (validate(log) ? [] : validate.errors);

const ODD = [warning({ accepted: true, file: 'données/a b#[1].js', line: 0 }), finding({ file: null, line: null })];

test.each([
  ['a passing run', PASSING],
  ['a failing run', FAILING],
  ['hostile text', poison(FAILING)],
  ['odd places', run({ iterations: [iteration(1, ODD)] })],
  ['a run with no iteration', run({ exit_reason: 'worker_blocked', iterations: [] })],
])('SARIF for %s fits the published schema', (_, record) => {
  expect(problemsOf(JSON.parse(renderSarif(view(record))))).toEqual([]);
});

test('SARIF for a check without a specification fits it too, and the schema can refuse', () => {
  const check = { title: 'A branch', spec: null, passed: false, criteria: [], findings: ODD, matters: [], notes: [] };
  const log = JSON.parse(renderSarif(viewCheck(check)));
  expect(problemsOf(log)).toEqual([]);
  log.runs[0].results[0].level = 'fatal';
  expect(problemsOf(log)).not.toEqual([]);
});
