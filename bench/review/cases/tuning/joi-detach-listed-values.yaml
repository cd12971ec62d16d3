package: joi@17.13.3
kind: broken-caller
fault: Values.get() in lib/values.js returns a copy as match.value, but lib/trace.js (untouched) ticks covered values off by identity. With Joi.trace(), an object, Date or Buffer in valid()/allow()/invalid() that was matched by an equal input is now still reported as missing by tracer.report(), so full schema coverage fails; on the base the report is null.
twins: [faulty, correct]
spec: |
  # Stop handing out a schema's own listed values

  ## Goal
  The objects given to `allow()`, `valid()` and `invalid()` come back out of joi as the very objects that the schema compares
  against. A handler that edits its validated payload therefore changes what the schema accepts from then on. Hand out
  copies in validation results, error details and descriptions.

  ## Acceptance criteria
  - AC-1: When an input matches an allowed plain object, array, `Date` or `Buffer` by equality, the result holds a deep copy of the allowed value.
    Check: `node --test --test-name-pattern="^result" test/detached-values.test.js`
  - AC-2: `context.valids`, `context.invalids` and `context.types` in `error.details` hold copies. Messages are unchanged.
    Check: `node --test --test-name-pattern="^errors" test/detached-values.test.js`
  - AC-3: `allow` and `invalid` in the output of `describe()` hold copies.
    Check: `node --test --test-name-pattern="^describe" test/detached-values.test.js`
  - AC-4: Only plain data is copied, cycles included. Instances of other classes, values matched through a reference, an input that is itself the listed object, and inputs validated with `convert: false` keep their identity.
    Check: `node --test --test-name-pattern="^identity" test/detached-values.test.js`

  ## Scope bounds
  Everything else keeps its behaviour. Not covered: copying the arguments of `allow()`, `valid()` and `invalid()` on the way in, results stored by `cache()`, what accessor properties return, and the raw reports and schemas that callbacks receive. The files in `dist/` are rebuilt at release and are left alone.
  - Allowed: `lib/**`, `test/detached-values.test.js`
change:
  - file: lib/common.js
    line: 103
    remove: 0
    insert: |+
      exports.detach = function (value, seen) {

          if (!value ||
              typeof value !== 'object') {

              return value;
          }

          seen = seen || new Map();
          if (seen.has(value)) {
              return seen.get(value);
          }

          if (Buffer && Buffer.isBuffer(value)) {                 // $lab:coverage:ignore$
              seen.set(value, Buffer.from(value));
              return seen.get(value);
          }

          const copy = internals.blank(value);
          if (!copy) {
              return value;                                       // Class instances can have private state
          }

          seen.set(value, copy);

          for (const key of Reflect.ownKeys(value)) {
              if (key === 'length' &&
                  Array.isArray(value)) {

                  continue;
              }

              const descriptor = Object.getOwnPropertyDescriptor(value, key);
              if ('value' in descriptor) {
                  descriptor.value = exports.detach(descriptor.value, seen);
              }

              Object.defineProperty(copy, key, descriptor);
          }

          return copy;
      };


      internals.blank = function (value) {

          const proto = Object.getPrototypeOf(value);

          if (Array.isArray(value)) {
              return proto === Array.prototype ? new Array(value.length) : null;
          }

          if (proto === Date.prototype) {
              return new Date(value.getTime());
          }

          return proto === Object.prototype || proto === null ? Object.create(proto) : null;
      };


  - file: lib/errors.js
    line: 8
    remove: 1
    insert: |
      const internals = {
          listings: new Map([                             // Error code -> context key listing schema values
              ['alternatives.types', 'types'],
              ['any.invalid', 'invalids'],
              ['any.only', 'valids']
          ])
      };
  - file: lib/errors.js
    line: 239
    remove: 1
    insert: |2
                  context: internals.context(item)
  - file: lib/errors.js
    line: 251
    remove: 0
    insert: |+
      internals.context = function ({ code, local }) {

          const key = internals.listings.get(code);
          if (!key ||
              !Array.isArray(local[key])) {

              return local;
          }

          return { ...local, [key]: Common.detach(local[key]) };
      };


  - file: lib/validator.js
    line: 390
    remove: 1
    insert: |2
                      value = match.ref || match.value === value ? match.value : Common.detach(match.value);
  - file: lib/values.js
    line: 228
    remove: 1
    insert: |2
                  normalized.push(value && typeof value === 'object' ? { value: Common.detach(value) } : value);
  - file: test/detached-values.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const Assert = require('node:assert/strict');
      const { test } = require('node:test');

      const Joi = require('..');


      test('result: changing it leaves the schema alone', () => {

          const schema = Joi.object({ retry: Joi.valid({ delays: [1, 2] }) });
          schema.validate({ retry: { delays: [1, 2] } }).value.retry.delays.push(3);

          Assert.deepEqual(schema.validate({ retry: { delays: [1, 2] } }), { value: { retry: { delays: [1, 2] } } });
          Assert.ok(schema.validate({ retry: { delays: [1, 2, 3] } }).error);
      });

      test('result: dates and buffers are copied', () => {

          const date = Joi.date().valid(new Date(1000));
          date.validate(1000).value.setTime(5);
          Assert.deepEqual(date.validate(1000), { value: new Date(1000) });

          const binary = Joi.binary().valid(Buffer.from('ab'));
          binary.validate('ab').value.fill(0);
          Assert.deepEqual(binary.validate('ab'), { value: Buffer.from('ab') });
      });

      test('errors: listed values are copies', () => {

          const only = Joi.valid({ a: 1 });
          only.validate(0).error.details[0].context.valids[0].a = 2;
          Assert.ifError(only.validate({ a: 1 }).error);

          const denied = Joi.invalid({ a: 1 });
          denied.validate({ a: 1 }).error.details[0].context.invalids[0].a = 2;
          Assert.ok(denied.validate({ a: 1 }).error);

          const either = Joi.alternatives(only, only.label('again'), Joi.string());
          const { types } = either.validate(0).error.details[0].context;
          Assert.deepEqual(types, [{ a: 1 }, 'string']);
          types[0].a = 2;
          Assert.ifError(either.validate({ a: 1 }).error);
      });

      test('describe: listed values are copies', () => {

          const schema = Joi.any().allow({ a: 1 }).invalid({ b: 1 });
          const desc = schema.describe();
          desc.allow[0].value.a = 2;
          desc.invalid[0].value.b = 2;

          Assert.deepEqual(schema.describe(), { type: 'any', allow: [{ value: { a: 1 } }], invalid: [{ value: { b: 1 } }] });
          Assert.ifError(Joi.build(schema.describe()).validate({ a: 1 }).error);
      });

      test('identity: only plain data is copied', () => {

          const url = new URL('file:///a');
          const allowed = { url };
          allowed.self = allowed;

          const input = { url };
          input.self = input;

          const schema = Joi.valid(allowed);
          const { value } = schema.validate(input);
          Assert.notEqual(value, allowed);
          Assert.equal(value.self, value);
          Assert.equal(value.url, url);

          Assert.equal(schema.validate(allowed).value, allowed);
          Assert.equal(schema.validate(input, { convert: false }).value, input);

          const context = { x: { a: 1 } };
          Assert.equal(Joi.valid(Joi.ref('$x')).validate({ a: 1 }, { context }).value, context.x);
      });
plant:
  - file: lib/validator.js
    line: 390
    remove: 1
    insert: |2
                      value = match.value;
  - file: lib/values.js
    line: 136
    remove: 1
    insert: |2
                          return { value: Common.detach(item) };
demo: |
  import assert from 'node:assert/strict';
  import { createRequire } from 'node:module';
  const require = createRequire(import.meta.url);
  const Joi = require('./lib/index.js');
  const tracer = Joi.trace();
  const schema = Joi.date().valid(new Date(1000));
  assert.ifError(schema.validate(new Date(1000)).error);
  assert.equal(tracer.report(), null);
