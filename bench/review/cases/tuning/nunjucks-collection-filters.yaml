package: nunjucks@3.2.4
kind: lost-behaviour
fault: collections.items() copies arrays with Array.from, which turns holes into undefined. For an array filled by index (byMonth[2]=5; byMonth[7]=3), `| sum` and `| sum("n")` now give NaN and rejectattr gives phantom items; the base skipped the holes and gave 8.
twins: [faulty, correct]
spec: |
  # Collection filters

  ## Goal
  Templates can total, join and filter any collection by nested attributes, and pick out values and extremes.

  ## Acceptance criteria
  - AC-1: `join`, `sum`, `selectattr` and `rejectattr` also take Sets, Maps (their values) and iterators. Null and undefined count as empty.
    Check: `node --test test/collections.test.js`
  - AC-2: Their attribute may be a dotted path; a defined property with that very name wins. A path that leads nowhere gives undefined.
    Check: `node --test test/collections.test.js`
  - AC-3: `pluck(attribute, default)` lists an attribute of the items, with `default` where it is undefined.
    Check: `node --test test/collections.test.js`
  - AC-4: `min` and `max` (`case_sensitive`, `attribute`) give the first smallest or largest item, or undefined if there is none. They ignore case by default and skip null, undefined and NaN.
    Check: `node --test test/collections.test.js`

  ## Scope bounds
  Templates that use these filters on arrays and render today give the same output, apart from dotted paths now resolving. Other filters do not change. The bundles in browser/ are rebuilt at release and stay as they are.
  - Allowed: `src/**`, `test/**`
change:
  - file: src/collections.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      var lib = require('./lib');
      var SafeString = require('./runtime').SafeString;
      var supportsIterators = typeof Symbol === 'function' && !!Symbol.iterator && typeof Array.from === 'function';
      function isIterable(val) {
        return supportsIterators && typeof val[Symbol.iterator] === 'function';
      }

      /**
       * The items of a collection as an array. A Map gives its values.
       */
      function items(val) {
        if (val === null || val === undefined) {
          return [];
        }
        if (typeof Map === 'function' && val instanceof Map) {
          return items(val.values());
        }
        return isIterable(val) && !lib.isArray(val) ? Array.from(val) : lib.toArray(val);
      }

      /**
       * Like items(), but an object that implements `method` itself (a typed
       * array, a collection class) is left to do so.
       */
      function supporting(method, val) {
        var custom = val && !lib.isArray(val) && typeof val[method] === 'function';
        return custom ? val : items(val);
      }

      /**
       * A function that reads `attr` from an item. A property with that very name
       * wins over the reading of `attr` as a dotted path.
       */
      function getter(attr) {
        var parts = typeof attr === 'string' ? attr.split('.') : [attr];
        return function read(item) {
          if (item === null || item === undefined) {
            return undefined;
          }
          var direct = item[attr];
          if (direct !== undefined || parts.length === 1) {
            return direct;
          }
          return parts.reduce(function (obj, part) {
            return obj === null || obj === undefined ? undefined : obj[part];
          }, item);
        };
      }

      /**
       * A function that gives the value by which an item is compared.
       */
      function comparisonKey(caseSensitive, attr) {
        var read = attr === undefined || attr === null ? null : getter(attr);
        return function key(item) {
          var val = read ? read(item) : item;
          if (val instanceof SafeString) {
            val = val.toString();
          }
          return !caseSensitive && lib.isString(val) ? val.toLowerCase() : val;
        };
      }

      /**
       * The first item whose key no other beats. Null, undefined and NaN keys
       * cannot be ordered, so they take no part.
       */
      function best(val, key, beats) {
        var winner;
        var winnerKey;
        items(val).forEach(function (item) {
          var k = key(item);
          if (k === null || k === undefined || typeof k === 'number' && isNaN(k)) {
            return;
          }
          if (winnerKey === undefined || beats(k, winnerKey)) {
            winner = item;
            winnerKey = k;
          }
        });
        return winner;
      }
      module.exports = {
        items: items,
        supporting: supporting,
        getter: getter,
        comparisonKey: comparisonKey,
        best: best
      };
  - file: src/filters.js
    line: 4
    remove: 0
    insert: |
      var collections = require('./collections');
  - file: src/filters.js
    line: 154
    remove: 3
    insert: |2
          arr = collections.items(arr).map(collections.getter(attr));
  - file: src/filters.js
    line: 158
    remove: 1
    insert: |2
        return collections.supporting('join', arr).join(del);
  - file: src/filters.js
    line: 238
    remove: 2
    insert: |2
        var read = collections.getter(attr);
        return collections.supporting('filter', arr).filter(function (item) {
          return !read(item);
  - file: src/filters.js
    line: 245
    remove: 2
    insert: |2
        var read = collections.getter(attr);
        return collections.supporting('filter', arr).filter(function (item) {
          return !!read(item);
  - file: src/filters.js
    line: 370
    remove: 3
    insert: |2
          arr = collections.items(arr).map(collections.getter(attr));
  - file: src/filters.js
    line: 374
    remove: 1
    insert: |2
        return start + collections.supporting('reduce', arr).reduce(function (a, b) {
  - file: src/filters.js
    line: 543
    remove: 0
    insert: |
      _exports.pluck = r.makeMacro(['value', 'attribute', 'default'], [], function pluck(val, attr, fallback) {
        var read = collections.getter(attr);
        return collections.items(val).map(function (item) {
          var found = read(item);
          return found === undefined ? fallback : found;
        });
      });
      var COMPARISON_ARGS = ['value', 'case_sensitive', 'attribute'];
      _exports.min = r.makeMacro(COMPARISON_ARGS, [], function min(val, caseSens, attr) {
        return collections.best(val, collections.comparisonKey(caseSens, attr), function (a, b) {
          return a < b;
        });
      });
      _exports.max = r.makeMacro(COMPARISON_ARGS, [], function max(val, caseSens, attr) {
        return collections.best(val, collections.comparisonKey(caseSens, attr), function (a, b) {
          return a > b;
        });
      });
  - file: test/collections.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const test = require('node:test');
      const assert = require('node:assert');
      const nunjucks = require('..');
      const render = (expr, ctx) => nunjucks.renderString(`{{ ${expr} }}`, ctx);
      const rows = [{id: 1, a: {n: 5}}, {id: 2, a: {n: 0}}, {id: 3, a: {n: 7}}];

      test('iterables', () => {
        assert.equal(render('v | join("-")', {v: new Set([1, 2])}), '1-2');
        assert.equal(render('v | sum', {v: new Map([['a', 1], ['b', 2]])}), '3');
        assert.equal(render('v | selectattr("id") | length', {v: rows.values()}), '3');
        assert.equal(render('v | sum'), '0');
      });
      test('dotted attributes', () => {
        assert.equal(render('rows | sum("a.n")', {rows}), '12');
        assert.equal(render('rows | rejectattr("a.n") | join(",", "id")', {rows}), '2');
        assert.equal(render('v | join(",", "a.n")', {v: [{'a.n': 1, a: {n: 2}}]}), '1');
        assert.equal(render('v | sum("n")', {v: [Object.create({n: 4})]}), '4');
      });
      test('pluck', () => {
        assert.equal(render('v | pluck("a.n", default=9) | join', {v: [...rows, {}]}), '5079');
      });
      test('min and max', () => {
        assert.equal(render('(rows | max(attribute="a.n")).id', {rows}), '3');
        assert.equal(render('["B", "a", none] | min'), 'a');
        assert.equal(render('["B", "a"] | min(case_sensitive=true)'), 'B');
        assert.equal(render('[] | max'), '');
      });
plant:
  - file: src/collections.js
    line: 20
    remove: 1
    insert: |2
        return isIterable(val) ? Array.from(val) : lib.toArray(val);
demo: |
  import assert from 'node:assert';
  import n from './index.js';
  const v=[];v[2]=5;v[7]=3;
  assert.equal(n.renderString('{{ v | sum }}',{v}),'8');
