package: js-yaml@4.1.0
kind: boundary
fault: readBlockSequence in lib/loader.js checks the limit only before pushing an item with content; a bare `-` is pushed by an earlier branch that continues the loop. When the items past the limit are empty ('- a\n- b\n-\n-\n' with maxEntries 2, or any number of bare dashes) the sequence loads; it should throw (AC-1).
twins: [faulty, correct]
spec: |
  # Size limits for the loader

  ## Goal
  Services that accept YAML from users can cap the size of collections and the number of aliases, with the new `maxEntries` and `maxAliases` options of `load` and `loadAll`. Going over a limit throws a `YAMLException` that names the option and has a mark. The README describes both options.

  ## Acceptance criteria
  - AC-1: A sequence, block or flow, may have up to `maxEntries` items and no more. Each sequence is counted by itself.
    Check: `node --test --test-name-pattern="^sequences" test/limits.test.js`
  - AC-2: A mapping, block or flow, may have up to `maxEntries` distinct keys and no more. Keys brought in by `<<` count; `<<` itself does not.
    Check: `node --test --test-name-pattern="^mappings" test/limits.test.js`
  - AC-3: Each document may use up to `maxAliases` aliases and no more; `0` forbids them.
    Check: `node --test --test-name-pattern="^aliases" test/limits.test.js`
  - AC-4: A limit is a non-negative integer. `Infinity`, `null` and `undefined` (the default) mean no limit; anything else throws a `YAMLException`.
    Check: `node --test --test-name-pattern="^options" test/limits.test.js`

  ## Scope bounds
  Without the options, loading does not change. Nesting depth, scalar length, the expanded size of aliases and the exact position of the mark are out of scope. No new dependency. The bundles in `dist/` (which `import` loads) are rebuilt at release and are left alone here.
  - Allowed: `lib/**`, `test/**`, `README.md`
  - Protected: `dist/**`
change:
  - file: README.md
    line: 91
    remove: 0
    insert: |
      - `maxEntries` _(default: no limit)_ - throw if a sequence has more items, or a mapping more
        distinct keys (merged ones included), than this.
      - `maxAliases` _(default: no limit)_ - throw if a document uses more aliases than this. `0` forbids aliases.
  - file: lib/limits.js
    line: 1
    remove: 0
    insert: |
      // Bookkeeping for the `maxEntries` and `maxAliases` options of the loader.
      //
      'use strict';

      /*global Set, WeakMap*/

      var common        = require('./common');
      var YAMLException = require('./exception');


      function readLimit(options, name) {
        var value = options[name];

        if (common.isNothing(value) || value === Infinity) return Infinity;

        if (typeof value !== 'number' || value < 0 || value % 1 !== 0) {
          throw new YAMLException(name + ' must be a non-negative integer');
        }

        return value;
      }


      function Limits(options) {
        this.maxEntries = readLimit(options, 'maxEntries');
        this.maxAliases = readLimit(options, 'maxAliases');

        this.aliases = 0;

        // Object.keys() for each new key would be quadratic, so keys are tracked aside.
        this.keys = this.maxEntries === Infinity ? null : new WeakMap();
      }


      Limits.prototype.startDocument = function startDocument() {
        this.aliases = 0;
      };


      // The methods below return false if there is no room for one more.

      Limits.prototype.admitAlias = function admitAlias() {
        this.aliases += 1;

        return this.aliases <= this.maxAliases;
      };


      Limits.prototype.admitItem = function admitItem(sequence) {
        return sequence.length < this.maxEntries;
      };


      Limits.prototype.admitKey = function admitKey(mapping, key) {
        if (this.keys === null) return true;

        if (!this.keys.has(mapping)) this.keys.set(mapping, new Set());

        return this.keys.get(mapping).add(key).size <= this.maxEntries;
      };


      module.exports = Limits;
  - file: lib/loader.js
    line: 7
    remove: 0
    insert: |
      var Limits              = require('./limits');
  - file: lib/loader.js
    line: 144
    remove: 0
    insert: |2+
        this.limits = new Limits(options);

  - file: lib/loader.js
    line: 288
    remove: 0
    insert: |+
      function checkItem(state, sequence) {
        if (!state.limits.admitItem(sequence)) {
          throwError(state, 'sequence exceeds maxEntries (' + state.limits.maxEntries + ')');
        }
      }

      function checkKey(state, mapping, key) {
        if (!state.limits.admitKey(mapping, key)) {
          throwError(state, 'mapping exceeds maxEntries (' + state.limits.maxEntries + ')');
        }
      }

  - file: lib/loader.js
    line: 301
    remove: 0
    insert: |2
            checkKey(state, destination, key);
  - file: lib/loader.js
    line: 361
    remove: 0
    insert: |2+
          checkKey(state, _result, keyNode);

  - file: lib/loader.js
    line: 795
    remove: 0
    insert: |2+
          if (!isMapping) checkItem(state, _result);

  - file: lib/loader.js
    line: 996
    remove: 0
    insert: |2+
          checkItem(state, _result);

  - file: lib/loader.js
    line: 1360
    remove: 0
    insert: |2+
        if (!state.limits.admitAlias()) {
          throwError(state, 'document exceeds maxAliases (' + state.limits.maxAliases + ')');
        }

  - file: lib/loader.js
    line: 1556
    remove: 0
    insert: |2
        state.limits.startDocument();
  - file: test/limits.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const test   = require('node:test');
      const assert = require('node:assert/strict');
      const yaml   = require('../index.js');

      // `source` must load with the limit at `size`, and not with one less.
      function needs(option, size, source, options) {
        assert.deepEqual(yaml.loadAll(source, { ...options, [option]: size }), yaml.loadAll(source, { ...options }));
        assert.throws(
          () => yaml.loadAll(source, { ...options, [option]: size - 1 }),
          error => error instanceof yaml.YAMLException && error.reason.includes(option) && Boolean(error.mark)
        );
      }

      test('sequences: block and flow', () => {
        needs('maxEntries', 3, '- a\n- b\n- c\n');
        needs('maxEntries', 3, '- a\n-\n- ~\n');
        needs('maxEntries', 3, '[a, b, c, ]');
        needs('maxEntries', 3, '[a: 1, b: 2, c: 3]');
      });

      test('sequences: each is counted by itself', () => {
        needs('maxEntries', 2, '- [a, b]\n- - c\n  - d\n');
        needs('maxEntries', 3, 'list:\n- a\n- b\n- c\n');
        assert.deepEqual(yaml.load('[]', { maxEntries: 0 }), []);
      });

      test('mappings: block and flow', () => {
        needs('maxEntries', 3, 'a: 1\nb:\n? c\n');
        needs('maxEntries', 3, '{a: 1, b, __proto__: 3}');
        needs('maxEntries', 2, 'a: {c: 1, d: 2}\nb: {c: 1, d: 2}\n');
      });

      test('mappings: merged and repeated keys count once', () => {
        needs('maxEntries', 3, '- &x {a: 1, b: 2}\n- {<<: *x, b: 3, c: 4}\n');
        needs('maxEntries', 3, '- &x {a: 1, b: 2}\n- {c: 4, b: 3, <<: *x}\n');
        needs('maxEntries', 3, '- &x {__proto__: 1, b: 2}\n- {<<: *x, __proto__: 3, c: 4}\n');
        needs('maxEntries', 2, 'a: 1\nb: 2\na: 3\n', { json: true });
      });

      test('aliases: counted per document', () => {
        needs('maxAliases', 1, '[&a x, *a]');
        needs('maxAliases', 2, '- &a {k: 1}\n- *a\n- <<: *a\n');
        needs('maxAliases', 2, '[&a x, *a, *a]\n---\n[&a x, *a, *a]\n');
      });

      test('options: bad limits are refused', () => {
        for (const value of [ -1, 1.5, NaN, '3', true ]) {
          assert.throws(() => yaml.load('a', { maxEntries: value }), /maxEntries must be/);
          assert.throws(() => yaml.load('a', { maxAliases: value }), /maxAliases must be/);
        }

        assert.deepEqual(yaml.load('[&a 1, *a]', { maxEntries: Infinity, maxAliases: null }), [ 1, 1 ]);
      });
plant:
  - file: lib/loader.js
    line: 1016
    remove: 2
    insert: ""
  - file: lib/loader.js
    line: 1031
    remove: 0
    insert: |2
          checkItem(state, _result);
demo: |
  import assert from 'node:assert/strict'
  import yaml from './index.js'

  assert.throws(() => yaml.load('- a\n- b\n-\n', { maxEntries: 2 }), /maxEntries/)
  assert.throws(() => yaml.load('-\n'.repeat(1000), { maxEntries: 2 }), /maxEntries/)
