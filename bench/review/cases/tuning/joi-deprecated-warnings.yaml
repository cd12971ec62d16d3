package: joi@17.13.3
kind: vacuous-test
fault: "In test/deprecated.test.js, 'cache: a repeated value warns every time' calls .required()/.optional() after .cache(); each clones the schema and clone drops _cache (base.js _assign), so no cache is involved. The test that AC-4 asks for cannot fail: all tests stay green with the internals.warned() guard removed from lib/validator.js."
twins: [faulty, correct]
spec: |
  # Deprecation warnings

  ## Goal
  Let an API retire a field without rejecting it. `any.deprecated([reason])` and a `deprecated` option of `object.rename()`
  report its use through joi's existing warnings. Both are declared in `lib/index.d.ts`.

  ## Acceptance criteria
  - AC-1: A value provided for a deprecated schema is validated as usual and raises an `any.deprecated` warning, with the reason if there is one. A value that is forbidden or fails conversion need not warn.
    Check: `node --test --test-name-pattern="^provided" test/deprecated.test.js`
  - AC-2: Missing, `empty()` and defaulted values, alternatives that did not match, and `deprecated(false)` raise no such warning.
    Check: `node --test --test-name-pattern="^silent" test/deprecated.test.js`
  - AC-3: `rename(from, to, { deprecated: true })` raises `object.rename.deprecated` when the old key holds a value.
    Check: `node --test --test-name-pattern="^rename" test/deprecated.test.js`
  - AC-4: A schema with `cache()` warns each time it sees a value that warns, and still caches values that raise no warning.
    Check: `node --test --test-name-pattern="^cache" test/deprecated.test.js`
  - AC-5: Both settings survive `describe()` and `Joi.build()`.
    Check: `node --test --test-name-pattern="^manifest" test/deprecated.test.js`
    Assert: for each criterion, the new test file has regression tests that guard what it promises.

  ## Scope bounds
  Other behaviour stays as it is, except that AC-4 also holds for the warnings of existing rules (`external()` methods, which a cache hit skips, are not covered). That the new method's name is no longer free for extension rules is accepted. The files in `dist/` are rebuilt at release and are left alone.
  - Allowed: `lib/**`, `test/deprecated.test.js`
change:
  - file: lib/base.js
    line: 114
    remove: 0
    insert: |2+
          deprecated(reason = true) {

              Assert(typeof reason === 'boolean' || reason && typeof reason === 'string', 'Deprecation reason must be a boolean or a non-empty string');

              return this.$_setFlag('deprecated', reason === false ? undefined : reason);
          }

  - file: lib/index.d.ts
    line: 224
    remove: 0
    insert: |2
               * if true, reports an `object.rename.deprecated` warning when the old key holds a value.
               *
               * @default false
               */
              deprecated?: boolean;
              /**
  - file: lib/index.d.ts
    line: 1036
    remove: 0
    insert: |2
               * Reports an `any.deprecated` warning when a value is provided. The value is validated as usual.
               *
               * @param reason - text added to the warning, or `false` to remove the deprecation.
               */
              deprecated(reason?: string | boolean): this;

              /**
  - file: lib/schemas.js
    line: 239
    remove: 0
    insert: |2
              deprecated: [true, Joi.string()],
  - file: lib/types/any.js
    line: 167
    remove: 0
    insert: |2
              'any.deprecated': '{{#label}} is deprecated{if(#reason, ": ", "")}{{#reason}}',
  - file: lib/types/keys.js
    line: 409
    remove: 1
    insert: |2
                      Common.assertOptions(options, ['alias', 'deprecated', 'ignoreUndefined', 'override', 'multiple']);
                      Assert(options.deprecated === undefined || typeof options.deprecated === 'boolean', 'Rename deprecated option must be a boolean');
  - file: lib/types/keys.js
    line: 548
    remove: 0
    insert: |2
              'object.rename.deprecated': '{{#label}} uses deprecated key {{:#from}} instead of {{:#to}}',
  - file: lib/types/keys.js
    line: 870
    remove: 0
    insert: |2+
                  if (rename.options.deprecated &&
                      value[from] !== undefined) {

                      state.mainstay.warnings.push(schema.$_createError('object.rename.deprecated', value, { from, to, pattern }, state, prefs));
                  }

  - file: lib/validator.js
    line: 14
    remove: 1
    insert: |2
          result: Symbol('result'),
          warningsAtEntry: new WeakMap()                          // helpers -> number of warnings before a cached schema ran
  - file: lib/validator.js
    line: 308
    remove: 0
    insert: |2+
          if (schema._cache) {
              internals.warningsAtEntry.set(helpers, state.mainstay.warnings.length);
          }

  - file: lib/validator.js
    line: 358
    remove: 0
    insert: |2
          const provided = value !== undefined;
  - file: lib/validator.js
    line: 381
    remove: 0
    insert: |2+
          // Deprecation

          if (provided &&
              schema._flags.deprecated) {

              const reason = schema._flags.deprecated;
              helpers.warn('any.deprecated', reason === true ? {} : { reason });
          }

  - file: lib/validator.js
    line: 632
    remove: 1
    insert: |2
              !schema._refs.length &&
              !internals.warned(helpers)) {
  - file: lib/validator.js
    line: 655
    remove: 0
    insert: |+
      internals.warned = function (helpers) {

          // A cache hit skips validation, and warnings are not part of the stored result

          return helpers.state.mainstay.warnings.length > internals.warningsAtEntry.get(helpers);
      };


  - file: test/deprecated.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const Assert = require('node:assert/strict');
      const { test } = require('node:test');

      const Joi = require('..');


      const warnings = ({ warning }) => (warning ? warning.details.map(({ type, path }) => [type, path.join('.')]) : []);


      test('provided: warns and still validates', async () => {

          const schema = Joi.object({ port: Joi.number().deprecated('use url') });

          const result = schema.validate({ port: '80' });
          Assert.deepEqual(result.value, { port: 80 });
          Assert.ifError(result.error);
          Assert.equal(result.warning.message, '"port" is deprecated: use url');
          Assert.equal(schema.validate({ port: 'x' }).error.message, '"port" must be a number');

          Assert.deepEqual(warnings(await schema.validateAsync({ port: 1 }, { warnings: true })), [['any.deprecated', 'port']]);
          Assert.equal(Joi.string().allow(null).deprecated().validate(null).warning.message, '"value" is deprecated');
      });

      test('silent: missing, empty, defaulted and unmatched values', () => {

          const schema = Joi.object({
              a: Joi.string().empty('').default('x').deprecated(),
              b: Joi.object({ c: Joi.number().default(1) }).default().deprecated(),
              d: Joi.alternatives(Joi.number().deprecated(), Joi.string()),
              e: Joi.any().deprecated().deprecated(false)
          });

          Assert.deepEqual(schema.validate({}), { value: { a: 'x', b: { c: 1 } } });
          Assert.deepEqual(warnings(schema.validate({ a: '', d: 'text', e: 1 })), []);
          Assert.deepEqual(warnings(schema.validate({ d: 1 })), [['any.deprecated', 'd']]);
      });

      test('rename: warns about the old key only', () => {

          const schema = Joi.object({ zone: Joi.string() }).rename('region', 'zone', { deprecated: true });

          const result = schema.validate({ region: 'eu' });
          Assert.deepEqual(result.value, { zone: 'eu' });
          Assert.equal(result.warning.message, '"value" uses deprecated key "region" instead of "zone"');
          Assert.deepEqual(warnings(schema.validate({ zone: 'eu' })), []);
      });

      test('cache: a repeated value warns every time, at its own path', () => {

          const region = Joi.string().lowercase().deprecated('use zone').required().cache();
          const schema = Joi.object({ source: region, target: region });

          for (let i = 0; i < 3; ++i) {
              const result = schema.validate({ source: 'EU', target: 'EU' });
              Assert.deepEqual(result.value, { source: 'eu', target: 'eu' });
              Assert.deepEqual(warnings(result), [['any.deprecated', 'source'], ['any.deprecated', 'target']]);
          }
      });

      test('cache: values without warnings are still stored', () => {

          let runs = 0;
          const count = (value) => {

              ++runs;
              return value;
          };

          const schema = Joi.object({ old: Joi.any().deprecated(), name: Joi.string().custom(count).cache() });
          schema.validate({ old: 1, name: 'a' });
          schema.validate({ old: 1, name: 'a' });
          Assert.equal(runs, 1);
      });

      test('manifest: survives describe and build', () => {

          const schema = Joi.object({ a: Joi.any().deprecated(), b: Joi.any().deprecated('use c') }).rename('x', 'a', { deprecated: true });

          const desc = schema.describe();
          Assert.deepEqual(desc.keys.b.flags, { deprecated: 'use c' });
          Assert.deepEqual(warnings(Joi.build(desc).validate({ x: 1, b: 2 })), [['object.rename.deprecated', ''], ['any.deprecated', 'a'], ['any.deprecated', 'b']]);
      });
plant:
  - file: test/deprecated.test.js
    line: 52
    remove: 2
    insert: |2
          const region = Joi.string().lowercase().deprecated('use zone').cache();
          const schema = Joi.object({ source: region.required(), target: region.optional() });
demo: |
  import assert from 'node:assert/strict';
  import fs from 'node:fs';
  import os from 'node:os';
  import path from 'node:path';
  import { spawnSync } from 'node:child_process';
  // Remove the cache guard in a copy: the tests have to notice.
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'joi-demo-'));
  try {
      for (const f of ['lib', 'test', 'package.json']) fs.cpSync(f, path.join(dir, f), { recursive: true });
      fs.symlinkSync(path.resolve('node_modules'), path.join(dir, 'node_modules'));
      const run = () => spawnSync(process.execPath, ['--test', 'test/deprecated.test.js'], { cwd: dir }).status;
      assert.equal(run(), 0);
      const file = path.join(dir, 'lib/validator.js');
      const source = fs.readFileSync(file, 'utf8');
      assert.ok(source.includes('!internals.warned(helpers)'));
      fs.writeFileSync(file, source.replace('!internals.warned(helpers)', 'true'));
      assert.notEqual(run(), 0, 'tests pass although cached schemas lose their warnings');
  }
  finally {
      fs.rmSync(dir, { recursive: true });
  }
