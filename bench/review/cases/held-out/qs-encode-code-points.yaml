package: qs@6.13.0
kind: broken-caller
fault: "The encoder now writes one entity per astral character, but interpretNumericEntities in the untouched lib/parse.js still uses String.fromCharCode, which truncates to 16 bits. parse(stringify({a: '😀'}, {charset: 'iso-8859-1'}), {charset: 'iso-8859-1', interpretNumericEntities: true}) gave '😀' on the base and now gives U+F600."
twins: [faulty, correct]
spec: |
  # Encode whole characters in stringify

  ## Goal
  `qs.stringify` mishandles UTF-16 surrogates: an emoji in a long value can be corrupted, a truncated emoji swallows the character after it, and in `iso-8859-1` an emoji is written as two entities that other servers reject. Make the default encoder treat them as browsers do.

  ## Acceptance criteria
  - AC-1: In `utf-8`, a surrogate pair is encoded as one four-byte character wherever it falls in a key or value.
    Check: `node --test --test-name-pattern="^pairs:" test/code-points.test.mjs`
  - AC-2: In both charsets, an unpaired surrogate is encoded as U+FFFD and its neighbours are kept.
    Check: `node --test --test-name-pattern="^unpaired:" test/code-points.test.mjs`
  - AC-3: In `iso-8859-1`, each character outside the charset is written as one percent-encoded numeric entity with its code point.
    Check: `node --test --test-name-pattern="^entities:" test/code-points.test.mjs`

  ## Scope bounds
  Text without surrogates is encoded as before, and what worked with well-formed text keeps working. The library stays ES5 with no new dependencies. `dist/` is rebuilt at release, not here.
  - Allowed: `lib/**`, `README.md`, `test/code-points.test.mjs`
change:
  - file: README.md
    line: 644
    remove: 0
    insert: |+
      In either charset, a surrogate pair is encoded as one character, and an unpaired surrogate as U+FFFD.

      ```javascript
      assert.equal(qs.stringify({ a: '😀' }, { charset: 'iso-8859-1' }), 'a=%26%23128512%3B');
      assert.equal(qs.stringify({ a: '\uD83Dx' }), 'a=%EF%BF%BDx');
      ```

  - file: lib/parse.js
    line: 3
    remove: 0
    insert: |
      var unicode = require('./unicode');
  - file: lib/parse.js
    line: 33
    remove: 1
    insert: |2
              return unicode.fromCodePoint(parseInt(numberStr, 10));
  - file: lib/unicode.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      var REPLACEMENT_CHARACTER = 0xFFFD;

      var isHighSurrogate = function isHighSurrogate(unit) {
          return unit >= 0xD800 && unit <= 0xDBFF;
      };

      var isLowSurrogate = function isLowSurrogate(unit) {
          return unit >= 0xDC00 && unit <= 0xDFFF;
      };

      // The character that starts at `index`. Half of a pair counts as U+FFFD, as it does in browsers.
      var scalarAt = function scalarAt(string, index) {
          var unit = string.charCodeAt(index);

          if (isHighSurrogate(unit)) {
              var next = string.charCodeAt(index + 1);
              return isLowSurrogate(next) ? 0x10000 + ((unit - 0xD800) * 0x400) + (next - 0xDC00) : REPLACEMENT_CHARACTER;
          }

          return isLowSurrogate(unit) ? REPLACEMENT_CHARACTER : unit;
      };

      // Where a slice of about `size` units should end, so that it does not cut a pair in two.
      var sliceEnd = function sliceEnd(string, start, size) {
          var end = start + size;
          return scalarAt(string, end - 1) > 0xFFFF ? end + 1 : end;
      };

      var fromCodePoint = function fromCodePoint(code) {
          if (code > 0xFFFF && code <= 0x10FFFF) {
              var offset = code - 0x10000;
              return String.fromCharCode(0xD800 + Math.floor(offset / 0x400), 0xDC00 + (offset % 0x400));
          }
          return String.fromCharCode(code);
      };

      module.exports = {
          fromCodePoint: fromCodePoint,
          scalarAt: scalarAt,
          sliceEnd: sliceEnd
      };
  - file: lib/utils.js
    line: 4
    remove: 0
    insert: |
      var unicode = require('./unicode');
  - file: lib/utils.js
    line: 125
    remove: 0
    insert: |+
      var beyondLatin1 = /[\uD800-\uDBFF][\uDC00-\uDFFF]|[\u0100-\uFFFF]/g;

      var encodeLatin1 = function encodeLatin1(string) {
          return escape(string.replace(beyondLatin1, function (character) {
              return '&#' + unicode.scalarAt(character, 0) + ';';
          }));
      };

  - file: lib/utils.js
    line: 144
    remove: 3
    insert: |2
              return encodeLatin1(string);
  - file: lib/utils.js
    line: 150
    remove: 2
    insert: |2
          var end;
          for (var j = 0; j < string.length; j = end) {
              end = unicode.sliceEnd(string, j, limit);
              var segment = string.slice(j, end);
  - file: lib/utils.js
    line: 155
    remove: 1
    insert: |2
                  var c = unicode.scalarAt(segment, i);
  - file: lib/utils.js
    line: 181
    remove: 1
    insert: |2
                  if (c < 0x10000) {
  - file: lib/utils.js
    line: 188
    remove: 2
    insert: |2
                  i += 1; // step over the second half of the pair
  - file: test/code-points.test.mjs
    line: 1
    remove: 0
    insert: |
      import { test } from 'node:test';
      import assert from 'node:assert/strict';
      import qs from '../lib/index.js';

      const latin1 = { charset: 'iso-8859-1' };

      test('pairs: are encoded whole at any offset', () => {
          for (const offset of [0, 1022, 1023, 1024, 2047, 2048]) {
              const a = 'x'.repeat(offset) + '😀😀y';
              assert.equal(qs.stringify({ a }), 'a=' + encodeURIComponent(a));
              assert.deepEqual(qs.parse(qs.stringify({ a })), { a });
          }
          const key = 'x' + '𠮷'.repeat(2000);
          assert.equal(qs.stringify({ [key]: 1 }), encodeURIComponent(key) + '=1');
      });

      test('unpaired: surrogates become U+FFFD', () => {
          for (const a of ['\uD83D', '\uD83Dx', '\uDE00x', '\uDE00\uD83D', '\uD83D😀', 'x'.repeat(1023) + '\uD83D😀']) {
              assert.equal(qs.stringify({ a }), new URLSearchParams({ a }).toString());
          }
          assert.equal(qs.stringify({ a: '\uD83Dx' }, latin1), 'a=%26%2365533%3Bx');
      });

      test('entities: one per character', () => {
          assert.equal(qs.stringify({ a: '😀' }, latin1), 'a=%26%23128512%3B');
          assert.equal(qs.stringify({ '𠮷': 'æ ☺' }, latin1), '%26%23134071%3B=%E6%20%26%239786%3B');
          assert.equal(qs.stringify({ a: 'ÿĀ%u0100' }, latin1), 'a=%FF%26%23256%3B%25u0100');
      });
plant:
  - file: lib/parse.js
    line: 3
    remove: 1
    insert: ""
  - file: lib/parse.js
    line: 34
    remove: 1
    insert: |2
              return String.fromCharCode(parseInt(numberStr, 10));
  - file: lib/unicode.js
    line: 31
    remove: 8
    insert: ""
  - file: lib/unicode.js
    line: 40
    remove: 1
    insert: ""
demo: |
  import assert from 'node:assert/strict';
  import qs from './lib/index.js';

  const data = { a: 'hi 😀' };
  const text = qs.stringify(data, { charset: 'iso-8859-1' });
  assert.deepEqual(qs.parse(text, { charset: 'iso-8859-1', interpretNumericEntities: true }), data);
