package: qs@6.13.0
kind: boundary
fault: "lib/stringify.js computes keyDepth by comparing keyPrefix with adjustedPrefix, which already holds the [] that commaRoundTrip appends to a one-element array, so that level is not counted. stringify({a: {b: ['x']}}, {arrayFormat: 'comma', commaRoundTrip: true, maxDepth: 1}) writes a[b][]=x, one level over the limit, instead of throwing or omitting it."
twins: [faulty]
spec: |
  # A depth limit for stringify

  ## Goal
  Servers limit how deeply query keys may nest, and a client finds out only when its request is mangled or refused. Add `maxDepth` and `onMaxDepth` options to `qs.stringify`. A parameter's depth is the number of levels (`[b]`, `[0]`, `[]` or `.b`) that stringify appends to its top-level name; brackets and dots within the data's own property names do not count.

  ## Acceptance criteria
  - AC-1: A parameter whose depth is at most `maxDepth` is written as usual. A deeper one throws a `RangeError` that names its key.
    Check: `node --test --test-name-pattern="^limit:" test/max-depth.test.mjs`
  - AC-2: With `onMaxDepth: 'omit'`, deeper parameters are left out and the rest are written.
    Check: `node --test --test-name-pattern="^omit:" test/max-depth.test.mjs`
  - AC-3: Values for which nothing is written do not count against the limit.
    Check: `node --test --test-name-pattern="^unwritten:" test/max-depth.test.mjs`
  - AC-4: `maxDepth` is a non-negative integer or `Infinity` (the default), and `onMaxDepth` is `'throw'` (the default) or `'omit'`. Any other value but `undefined` is a `TypeError`.
    Check: `node --test --test-name-pattern="^options:" test/max-depth.test.mjs`

  ## Scope bounds
  Output without the new options is unchanged, as is `qs.parse`. The library stays ES5 with no new dependencies. `dist/` is rebuilt at release, not here.
  - Allowed: `lib/**`, `README.md`, `test/max-depth.test.mjs`
change:
  - file: README.md
    line: 581
    remove: 0
    insert: |+
      Use `maxDepth` to limit how many levels (`[b]`, `[0]`, `[]` or `.b`) are appended to a top-level name.
      A deeper parameter throws a `RangeError`, or is left out with `onMaxDepth: 'omit'`:

      ```javascript
      var shallow = qs.stringify({ a: { b: 1, c: { d: 2 } } }, { encode: false, maxDepth: 1, onMaxDepth: 'omit' });
      assert.equal(shallow, 'a[b]=1');
      ```

  - file: lib/depth.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      var defaults = {
          maxDepth: Infinity,
          onMaxDepth: 'throw'
      };

      var normalize = function normalize(opts) {
          var maxDepth = typeof opts.maxDepth === 'undefined' ? defaults.maxDepth : opts.maxDepth;
          if (typeof maxDepth !== 'number' || maxDepth < 0 || Math.floor(maxDepth) !== maxDepth) {
              throw new TypeError('`maxDepth` option can only be a non-negative integer or `Infinity`, when provided');
          }

          var onMaxDepth = typeof opts.onMaxDepth === 'undefined' ? defaults.onMaxDepth : opts.onMaxDepth;
          if (onMaxDepth !== 'throw' && onMaxDepth !== 'omit') {
              throw new TypeError('The onMaxDepth option must be either throw or omit');
          }

          return { maxDepth: maxDepth, onMaxDepth: onMaxDepth };
      };

      // Whether a parameter may be written. Asked only once there is something to write, as empty branches cost nothing.
      var admits = function admits(limit, key, depth) {
          if (depth <= limit.maxDepth) {
              return true;
          }

          if (limit.onMaxDepth === 'throw') {
              throw new RangeError('Key "' + key + '" exceeds maxDepth option of ' + limit.maxDepth);
          }

          return false;
      };

      module.exports = {
          admits: admits,
          defaults: defaults,
          normalize: normalize
      };
  - file: lib/stringify.js
    line: 4
    remove: 0
    insert: |
      var depths = require('./depth');
  - file: lib/stringify.js
    line: 38
    remove: 0
    insert: |2
          depthLimit: depths.defaults,
  - file: lib/stringify.js
    line: 81
    remove: 0
    insert: |2
          depthLimit,
          depth,
  - file: lib/stringify.js
    line: 119
    remove: 0
    insert: |2
                  if (!depths.admits(depthLimit, prefix, depth)) {
                      return [];
                  }
  - file: lib/stringify.js
    line: 126
    remove: 0
    insert: |2
              if (!depths.admits(depthLimit, prefix, depth)) {
                  return [];
              }
  - file: lib/stringify.js
    line: 158
    remove: 1
    insert: |2
              var emptyKey = adjustedPrefix + '[]';
              return depths.admits(depthLimit, emptyKey, depth + 1) ? emptyKey : [];
  - file: lib/stringify.js
    line: 174
    remove: 0
    insert: |2+
              // Not every array format adds a level to the key
              var keyDepth = keyPrefix === encodedPrefix ? depth : depth + 1;

  - file: lib/stringify.js
    line: 195
    remove: 0
    insert: |2
                  depthLimit,
                  keyDepth,
  - file: lib/stringify.js
    line: 262
    remove: 0
    insert: |2
              depthLimit: depths.normalize(opts),
  - file: lib/stringify.js
    line: 333
    remove: 0
    insert: |2
                  options.depthLimit,
                  0,
  - file: test/max-depth.test.mjs
    line: 1
    remove: 0
    insert: |
      import { test } from 'node:test';
      import assert from 'node:assert/strict';
      import qs from '../lib/index.js';

      const write = (data, options) => qs.stringify(data, { encode: false, ...options });

      const assertDepth = (data, depth, options) => {
          assert.equal(write(data, { ...options, maxDepth: depth }), write(data, options));
          assert.throws(() => write(data, { ...options, maxDepth: depth - 1 }), RangeError);
      };

      test('limit: objects', () => {
          assertDepth({ a: { b: 1 } }, 1);
          assertDepth({ a: { b: { c: new Date(0) } } }, 2);
          assertDepth({ 'a.x': { b: { c: 1 } } }, 2, { encodeDotInKeys: true });
          assertDepth({ a: { b: { c: null } } }, 2, { allowDots: true, strictNullHandling: true });
          assert.equal(write({ a: 1 }, { maxDepth: 0 }), 'a=1');
          assert.throws(() => write({ a: { b: 1 } }, { maxDepth: 0 }), /a\[b\]/);
      });

      test('limit: arrays', () => {
          const data = { a: { b: [1, 2] } };
          assertDepth(data, 2, { arrayFormat: 'indices' });
          assertDepth(data, 2, { arrayFormat: 'brackets' });
          assertDepth(data, 1, { arrayFormat: 'repeat' });
          assertDepth(data, 1, { arrayFormat: 'comma' });
          assertDepth({ a: [{ b: 1 }] }, 1, { arrayFormat: 'repeat' });
          assertDepth({ a: { b: [] } }, 2, { allowEmptyArrays: true });
      });

      test('omit: leaves out only the deep parameters', () => {
          const options = { maxDepth: 1, onMaxDepth: 'omit' };
          assert.equal(write({ a: { b: 1, c: { d: 2 }, e: 3 }, f: 4 }, options), 'a[b]=1&a[e]=3&f=4');
          assert.equal(write({ a: { b: { c: 1 } } }, { ...options, addQueryPrefix: true }), '');
      });

      test('unwritten: values that write nothing do not count', () => {
          assertDepth({ a: { b: 1, c: { d: undefined, e: {}, f: [] } } }, 1);
          assertDepth({ a: { b: 1, c: { d: null } } }, 1, { skipNulls: true });
          assertDepth({ a: { b: { c: 1 } } }, 1, { filter: (key, value) => (key === 'a[b]' ? 'flat' : value) });
      });

      test('options: are validated', () => {
          for (const maxDepth of [-1, 1.5, NaN, '2', null]) {
              assert.throws(() => write({}, { maxDepth }), TypeError);
          }
          assert.throws(() => write({}, { onMaxDepth: 'skip' }), TypeError);
          assert.equal(write({ a: { b: 1 } }, { maxDepth: Infinity }), 'a[b]=1');
      });
plant:
  - file: lib/stringify.js
    line: 186
    remove: 1
    insert: |2
              var keyDepth = keyPrefix === adjustedPrefix ? depth : depth + 1;
demo: |
  import assert from 'node:assert/strict';
  import qs from './lib/index.js';

  const options = { arrayFormat: 'comma', commaRoundTrip: true, encode: false };
  const data = { a: { b: ['x'] } };
  assert.equal(qs.stringify(data, { ...options, maxDepth: 2 }), 'a[b][]=x');
  assert.throws(() => qs.stringify(data, { ...options, maxDepth: 1 }), RangeError);
