package: cron-parser@4.9.0
kind: leak
fault: "_window() in lib/expression.js rebuilds the cursor from this._options, which is the caller's own object and which parse() writes nthDayOfWeek into. If the same options object is later used to parse a '#' expression, that occurrence number leaks into the earlier expression's between(): '0 9 * * *' lists only days 8-14 after parsing '0 9 * * 1#2', while its next() still yields every day."
twins: [faulty, correct]
spec: |
  # List the dates in a window

  ## Goal
  A scheduler that wakes up after downtime needs the runs that each of its jobs missed. Add
  `interval.between(from, to, [limit])`, which returns them as an array of `CronDate`, with its type declaration and a README section.

  ## Acceptance criteria
  - AC-1: The result holds the dates after `from`, up to and including `to`, in order. Both take a `Date`, a timestamp or a string; a string without an offset is read in the expression's time zone.
    Check: `node --test --test-name-pattern="^window" test/between.test.js`
  - AC-2: The dates are those that the expression's `next()` yields when it starts from `from`, time zone, DST, `L` and `#` included.
    Check: `node --test --test-name-pattern="^schedule" test/between.test.js`
  - AC-3: The call does not move the iterator. The iterator's position, `startDate`, `endDate` and `iterator` have no effect on the result.
    Check: `node --test --test-name-pattern="^iterator" test/between.test.js`
  - AC-4: At most `limit` dates are returned, 1000 by default. A limit that is not a positive integer, a missing or unreadable date, and `from` later than `to` throw.
    Check: `node --test --test-name-pattern="^arguments" test/between.test.js`

  ## Scope bounds
  Existing methods keep their behaviour, and the way `next()` finds dates is not being changed. Passing a `CronDate` as `currentDate` to imply a time zone is not supported here.
  - Allowed: `lib/**`, `types/**`, `README.md`, `test/between.test.js`
change:
  - file: README.md
    line: 114
    remove: 0
    insert: |+
      Dates in a window

      `between(from, to, [limit])` lists the dates after `from`, up to and including `to`, and at most `limit` of them
      (default 1000). It ignores `startDate` and `endDate` and does not move the iterator.

      ```javascript
      var parser = require('cron-parser');

      var interval = parser.parseExpression('0 9 * * *', { tz: 'Europe/Athens' });
      var missed = interval.between('2024-05-01 09:00:00', '2024-05-03 09:00:00'); // May 2 and May 3, 09:00
      ```

  - file: lib/expression.js
    line: 14
    remove: 0
    insert: |2
       * Default number of dates returned by between()
       */
      var BETWEEN_LIMIT = 1000;

      var OUT_OF_RANGE = 'Out of the timespan range';

      /**
  - file: lib/expression.js
    line: 553
    remove: 1
    insert: |2
              throw new Error(OUT_OF_RANGE);
  - file: lib/expression.js
    line: 557
    remove: 1
    insert: |2
              throw new Error(OUT_OF_RANGE);
  - file: lib/expression.js
    line: 799
    remove: 0
    insert: |2
       * Read one end of a window in the time zone of the expression
       *
       * @private
       * @param {String} name Argument name
       * @param {Date|Number|String|CronDate} value
       * @return {CronDate}
       */
      CronExpression.prototype._windowEdge = function _windowEdge (name, value) {
        if (!value && value !== 0) {
          throw new Error('Validation error, ' + name + ' date is missing');
        }

        // Only the instant matters, not the zone that a CronDate carries
        if (value instanceof CronDate) {
          value = value.toDate();
        }

        // CronDate reads a timestamp of 0 as "now"
        return new CronDate(typeof value === 'number' ? new Date(value) : value, this._tz);
      };

      /**
       * Create an independent iterator over the same schedule, limited to a window
       *
       * @private
       * @param {CronDate} from
       * @param {CronDate} to
       * @return {CronExpression}
       */
      CronExpression.prototype._window = function _window (from, to) {
        var options = {
          currentDate: from,
          endDate: to,
          tz: this._tz,
          nthDayOfWeek: this._nthDayOfWeek
        };

        return new CronExpression(Object.assign({}, this.fields), options);
      };

      /**
       * List the dates after `from`, up to and including `to`, without moving the iterator
       *
       * @public
       * @param {Date|Number|String} from Start of the window (exclusive)
       * @param {Date|Number|String} to End of the window (inclusive)
       * @param {Number} [limit] Maximum number of dates to return
       * @return {CronDate[]}
       */
      CronExpression.prototype.between = function between (from, to, limit) {
        if (typeof limit === 'undefined') {
          limit = BETWEEN_LIMIT;
        }

        if (!Number.isInteger(limit) || limit < 1) {
          throw new Error('Validation error, limit must be a positive integer');
        }

        var start = this._windowEdge('from', from);
        var end = this._windowEdge('to', to);

        if (start.getTime() > end.getTime()) {
          throw new Error('Validation error, from date is later than to date');
        }

        var cursor = this._window(start, end);
        var dates = [];

        try {
          while (dates.length < limit) {
            dates.push(cursor.next());
          }
        } catch (err) {
          if (err.message !== OUT_OF_RANGE) {
            throw err;
          }
        }

        return dates;
      };

      /**
  - file: test/between.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      var assert = require('node:assert/strict');
      var test = require('node:test');

      var parser = require('../lib/parser');

      function iso(dates) {
        return dates.map(function(date) {
          return date.toISOString();
        });
      }

      test('window: excludes from and includes to', function() {
        var interval = parser.parseExpression('0 9 * * *', { utc: true });

        assert.deepEqual(iso(interval.between('2024-05-01T09:00:00Z', '2024-05-03T09:00:00Z')), ['2024-05-02T09:00:00.000Z', '2024-05-03T09:00:00.000Z']);
        assert.deepEqual(iso(interval.between(0, new Date(86400000))), ['1970-01-01T09:00:00.000Z']);
        assert.deepEqual(interval.between('2024-05-01T09:00:00Z', '2024-05-01T09:00:00Z'), []);
      });

      test('schedule: agrees with next()', function() {
        ['30 3 * * *', '0 9 * * 1#2', '0 0 L * *', '0 12 * * 5L'].forEach(function(expression) {
          var from = '2024-03-28 00:00:00';
          var to = '2024-04-30 00:00:00';
          var interval = parser.parseExpression(expression, { tz: 'Europe/Athens', currentDate: from, endDate: to });
          var dates = iso(interval.between(from, to));

          assert.ok(dates.length > 0);
          assert.deepEqual(dates, iso(interval.iterate(100)));
        });
      });

      test('iterator: position, bounds and mode play no part', function() {
        var interval = parser.parseExpression('30 3 * * *', {
          tz: 'Europe/Athens',
          currentDate: '2024-03-30 12:00:00',
          startDate: '2024-03-01 00:00:00',
          endDate: '2024-04-05 00:00:00',
          iterator: true
        });

        assert.equal(interval.next().value.toISOString(), '2024-03-31T01:30:00.000Z');
        assert.deepEqual(iso(interval.between('2024-06-01 04:00:00', '2024-06-02 04:00:00')), ['2024-06-02T00:30:00.000Z']);
        assert.deepEqual(iso(interval.between('2024-01-01 00:00:00', '2024-01-02 00:00:00')), ['2024-01-01T01:30:00.000Z']);
        assert.equal(interval.next().value.toISOString(), '2024-04-01T00:30:00.000Z');
      });

      test('arguments: limit and invalid input', function() {
        var interval = parser.parseExpression('* * * * * *', { utc: true });

        assert.equal(interval.between('2024-01-01', '2024-01-02').length, 1000);
        assert.deepEqual(iso(interval.between('2024-01-01', '2024-01-02', 1)), ['2024-01-01T00:00:01.000Z']);
        assert.throws(function() { interval.between('2024-01-01', '2024-01-02', 0); }, /positive integer/);
        assert.throws(function() { interval.between('2024-01-01'); }, /to date is missing/);
        assert.throws(function() { interval.between('2024-01-02', '2024-01-01'); }, /later than/);
        assert.throws(function() { interval.between('soon', '2024-01-01'); }, /unhandled timestamp/);
      });
  - file: types/common.d.ts
    line: 121
    remove: 0
    insert: |2+
          /** List the dates after `from`, up to and including `to`, without moving the iterator */
          between(from: DateType | CronDate, to: DateType | CronDate, limit?: number): CronDate[]

plant:
  - file: lib/expression.js
    line: 836
    remove: 1
    insert: |2
        var options = Object.assign({}, this._options, {
  - file: lib/expression.js
    line: 838
    remove: 0
    insert: |2
          startDate: null,
  - file: lib/expression.js
    line: 839
    remove: 3
    insert: |2
          iterator: false
        });
demo: |
  import assert from 'node:assert/strict';
  import { createRequire } from 'node:module';
  const require = createRequire(import.meta.url);
  const parser = require('./lib/parser.js');
  const options = { tz: 'UTC', currentDate: '2024-05-01T00:00:00Z' };
  const daily = parser.parseExpression('0 9 * * *', options);
  parser.parseExpression('0 9 * * 1#2', options);
  const iso = (dates) => dates.map((d) => d.toISOString());
  assert.deepEqual(iso(daily.between('2024-05-01T00:00:00Z', '2024-05-04T00:00:00Z')), iso(daily.iterate(3)));
