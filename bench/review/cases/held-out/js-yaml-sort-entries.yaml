package: js-yaml@4.1.0
kind: ordering
fault: "lib/dumper.js sorts the pairs after they have been serialised, but writeNode gives the anchor to the first occurrence that it writes. With a shared object and a comparator that swaps its occurrences ({b: s, a: s} sorted by key) the output has `*ref_0` before `&ref_0` and load() throws 'unidentified alias'; entries must be sorted before they are written (AC-4)."
twins: [faulty]
spec: |
  # Order mapping entries by key and value

  ## Goal
  `sortKeys` only sees keys. The new `sortEntries` option of `dump` orders mapping entries by key and value, for example to list simple settings before nested sections. The README describes it.

  ## Acceptance criteria
  - AC-1: A function is used as a comparator over `{ key, value }` objects, in block and flow mappings at every level. Ties keep the order that they would have without the option. The input is not modified.
    Check: `node --test --test-name-pattern="^comparator" test/sort-entries.test.js`
  - AC-2: `'scalarsFirst'` puts entries whose value is an array or an object (dates and binary data count as scalars) after the others. `false`, `null` and `undefined` turn the option off; any other value throws a `YAMLException`.
    Check: `node --test --test-name-pattern="^preset" test/sort-entries.test.js`
  - AC-3: `replacer` is still called once per entry, and the comparator sees the values that it returned.
    Check: `node --test --test-name-pattern="^replacer" test/sort-entries.test.js`
  - AC-4: Only the order changes: the output loads to the same data as it does without the option.
    Check: `node --test --test-name-pattern="^data" test/sort-entries.test.js`

  ## Scope bounds
  Without the option, output does not change. Whether the comparator sees entries that end up skipped is left open, as is the order of `replacer` calls with the option on. No new dependency. The bundles in `dist/` (which `import` loads) are rebuilt at release and are left alone here.
  - Allowed: `lib/**`, `test/**`, `README.md`
  - Protected: `dist/**`
change:
  - file: README.md
    line: 133
    remove: 0
    insert: |
      - `sortEntries` _(default: `false`)_ - order the entries of block and flow mappings. Either a
        comparator `function (a, b)` over `{ key, value }` objects (values as returned by `replacer`),
        or `'scalarsFirst'` to put arrays and objects last. Ties keep their order, `sortKeys` included.
  - file: lib/dumper.js
    line: 6
    remove: 0
    insert: |
      var entries             = require('./entries');
  - file: lib/dumper.js
    line: 123
    remove: 0
    insert: |2
        this.sortEntries   = entries.compileComparator(options['sortEntries']);
  - file: lib/dumper.js
    line: 627
    remove: 0
    insert: |+
      function readEntry(state, object, key) {
        var value = object[key];

        return { key: key, value: state.replacer ? state.replacer.call(object, key, value) : value };
      }

      // Entries of a mapping as `sortEntries` wants them, or null without that option.
      function readSortedEntries(state, object, keys) {
        if (!state.sortEntries) return null;

        return entries.sort(keys.map(function (key) {
          return readEntry(state, object, key);
        }), state.sortEntries);
      }

  - file: lib/dumper.js
    line: 633
    remove: 0
    insert: |2
            sorted,
            entry,
  - file: lib/dumper.js
    line: 637
    remove: 0
    insert: |2+
        sorted = readSortedEntries(state, object, objectKeyList);

  - file: lib/dumper.js
    line: 644
    remove: 2
    insert: |2
          entry = sorted ? sorted[index] : readEntry(state, object, objectKeyList[index]);
          objectKey = entry.key;
          objectValue = entry.value;
  - file: lib/dumper.js
    line: 647
    remove: 4
    insert: ""
  - file: lib/dumper.js
    line: 679
    remove: 0
    insert: |2
            sorted,
            entry,
  - file: lib/dumper.js
    line: 696
    remove: 0
    insert: |2+
        sorted = readSortedEntries(state, object, objectKeyList);

  - file: lib/dumper.js
    line: 703
    remove: 2
    insert: |2
          entry = sorted ? sorted[index] : readEntry(state, object, objectKeyList[index]);
          objectKey = entry.key;
          objectValue = entry.value;
  - file: lib/dumper.js
    line: 706
    remove: 4
    insert: ""
  - file: lib/entries.js
    line: 1
    remove: 0
    insert: |
      // Ordering of mapping entries, for the `sortEntries` option of the dumper.
      //
      'use strict';


      var common        = require('./common');
      var YAMLException = require('./exception');

      var _toString = Object.prototype.toString;


      function rank(value) {
        var type = _toString.call(value);

        return (type === '[object Object]' || type === '[object Array]') ? 1 : 0;
      }


      function scalarsFirst(a, b) {
        return rank(a.value) - rank(b.value);
      }


      // Turns the option into a comparator, or null if it is not set.
      function compileComparator(option) {
        if (common.isNothing(option) || option === false) return null;
        if (option === 'scalarsFirst') return scalarsFirst;
        if (typeof option === 'function') return option;

        throw new YAMLException('sortEntries must be "scalarsFirst" or a function');
      }


      // Returns a sorted copy. Array#sort is not stable in older engines,
      // so ties are settled by position.
      function sort(entries, compare) {
        var items = entries.map(function (entry, position) {
          return { entry: entry, position: position, view: { key: entry.key, value: entry.value } };
        });

        items.sort(function (a, b) {
          return compare(a.view, b.view) || a.position - b.position;
        });

        return items.map(function (item) { return item.entry; });
      }


      module.exports.compileComparator = compileComparator;
      module.exports.sort              = sort;
  - file: test/sort-entries.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const test   = require('node:test');
      const assert = require('node:assert/strict');
      const yaml   = require('../index.js');

      const byValue = (a, b) => a.value - b.value;

      test('comparator: orders block and flow mappings', () => {
        const data = { a: 3, b: 1, c: 2 };

        assert.equal(yaml.dump(data, { sortEntries: byValue }), 'b: 1\nc: 2\na: 3\n');
        assert.equal(yaml.dump([ data ], { sortEntries: byValue }), '- b: 1\n  c: 2\n  a: 3\n');
        assert.equal(yaml.dump(data, { sortEntries: byValue, flowLevel: 0 }), '{b: 1, c: 2, a: 3}\n');
        assert.deepEqual(Object.keys(data), [ 'a', 'b', 'c' ]);
      });

      test('comparator: ties keep their order', () => {
        const data = { c: 1, b: 1, z: 0 };

        assert.equal(yaml.dump(data, { sortEntries: byValue }), 'z: 0\nc: 1\nb: 1\n');
        assert.equal(yaml.dump(data, { sortEntries: byValue, sortKeys: true }), 'z: 0\nb: 1\nc: 1\n');
      });

      test('preset: scalarsFirst puts collections last at every level', () => {
        const data = { spec: { ports: [ 80 ], id: 1 }, at: new Date(0), name: 'x' };

        assert.equal(
          yaml.dump(data, { sortEntries: 'scalarsFirst' }),
          'at: 1970-01-01T00:00:00.000Z\nname: x\nspec:\n  id: 1\n  ports:\n    - 80\n'
        );
      });

      test('preset: other values are refused', () => {
        assert.throws(() => yaml.dump({}, { sortEntries: 'keys' }), yaml.YAMLException);
        assert.throws(() => yaml.dump({}, { sortEntries: true }), /sortEntries must be/);
      });

      test('replacer: runs once per entry, and its values are compared', () => {
        const seen = [];

        function replacer(key, value) {
          seen.push(key);
          return typeof value === 'number' ? -value : value;
        }

        assert.equal(yaml.dump({ a: 1, b: 2 }, { sortEntries: byValue, replacer }), 'b: -2\na: -1\n');
        assert.deepEqual(seen, [ '', 'a', 'b' ]);
      });

      test('data: loads back the same', () => {
        const limits = { cpu: 1 };
        const data = { web: { limits, note: 'a\nb\n' }, job: { limits, tags: [] }, version: 2 };

        for (const flowLevel of [ -1, 0, 1 ]) {
          const text = yaml.dump(data, { sortEntries: 'scalarsFirst', flowLevel });

          assert.match(text, /^\{?version: 2/);
          assert.deepEqual(yaml.load(text), data);
        }
      });

      test('data: skipped entries leave no gap', () => {
        const data = { list: [ 1 ], fn() {}, none: undefined, id: 1 };

        assert.equal(yaml.dump(data, { sortEntries: 'scalarsFirst', skipInvalid: true }), 'id: 1\nlist:\n  - 1\n');
      });
plant:
  - file: lib/dumper.js
    line: 629
    remove: 2
    insert: |
      // Text of the pairs of a mapping, as `sortEntries` wants them.
      function arrangePairs(state, pairs) {
        if (state.sortEntries) pairs = entries.sort(pairs, state.sortEntries);
  - file: lib/dumper.js
    line: 632
    remove: 1
    insert: |2
        return pairs.map(function (pair) { return pair.text; });
  - file: lib/dumper.js
    line: 635
    remove: 9
    insert: ""
  - file: lib/dumper.js
    line: 645
    remove: 1
    insert: |2
        var pairs         = [],
  - file: lib/dumper.js
    line: 650
    remove: 2
    insert: ""
  - file: lib/dumper.js
    line: 656
    remove: 2
    insert: ""
  - file: lib/dumper.js
    line: 661
    remove: 1
    insert: ""
  - file: lib/dumper.js
    line: 665
    remove: 3
    insert: |2
          objectKey = objectKeyList[index];
          objectValue = object[objectKey];
  - file: lib/dumper.js
    line: 669
    remove: 0
    insert: |2+
          if (state.replacer) {
            objectValue = state.replacer.call(object, objectKey, objectValue);
          }

  - file: lib/dumper.js
    line: 684
    remove: 1
    insert: |2
          pairs.push({ key: objectKey, value: objectValue, text: pairBuffer });
  - file: lib/dumper.js
    line: 688
    remove: 1
    insert: |2
        state.dump = '{' + arrangePairs(state, pairs).join(', ') + '}';
  - file: lib/dumper.js
    line: 693
    remove: 0
    insert: |2
            pairs         = [],
  - file: lib/dumper.js
    line: 697
    remove: 2
    insert: ""
  - file: lib/dumper.js
    line: 716
    remove: 2
    insert: ""
  - file: lib/dumper.js
    line: 721
    remove: 2
    insert: |2
          objectKey = objectKeyList[index];
          objectValue = object[objectKey];

          if (state.replacer) {
            objectValue = state.replacer.call(object, objectKey, objectValue);
  - file: lib/dumper.js
    line: 725
    remove: 4
    insert: ""
  - file: lib/dumper.js
    line: 763
    remove: 1
    insert: |2
          pairs.push({ key: objectKey, value: objectValue, text: pairBuffer });
  - file: lib/dumper.js
    line: 766
    remove: 0
    insert: |2+
        arrangePairs(state, pairs).forEach(function (text, position) {
          if (!compact || position > 0) _result += generateNextLine(state, level);

          _result += text;
        });

demo: |
  import assert from 'node:assert/strict'
  import yaml from './index.js'

  const shared = { cpu: 1 }
  const data = { web: shared, job: shared }
  const text = yaml.dump(data, { sortEntries: (a, b) => a.key.localeCompare(b.key) })
  assert.deepEqual(yaml.load(text), data)
