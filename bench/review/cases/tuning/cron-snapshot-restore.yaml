package: cron-parser@4.9.0
kind: missed-requirement
fault: CronExpression.restore() rebuilds through fieldsToExpression(), which refuses duplicate values, but parse() keeps duplicates from overlapping list items. Snapshots of working expressions such as '0 */6,12 * * *' or '0 9 * * 0,7' throw 'contains duplicate values' on restore, although AC-2 requires a parsed expression to resume.
twins: [faulty, correct]
spec: |
  # Save and resume an iterator

  ## Goal
  A worker should be able to store where it is in a schedule and carry on after a restart. Add `interval.snapshot()` and
  `parser.restore(snapshot)`, with type declarations and a README section.

  ## Acceptance criteria
  - AC-1: `snapshot()` returns data that survives JSON unchanged. Taking it does not move the iterator, and later iteration does not alter it.
    Check: `node --test --test-name-pattern="^data" test/snapshot.test.js`
  - AC-2: An expression restored from its snapshot yields the same dates from `next()` and `prev()` as the original would have, also across DST changes.
    Check: `node --test --test-name-pattern="^resume" test/snapshot.test.js`
  - AC-3: The time zone, `startDate`, `endDate`, iterator mode and the date that `reset()` returns to carry over. Without `tz` or `utc`, the local zone of the restoring process applies.
    Check: `node --test --test-name-pattern="^options" test/snapshot.test.js`
  - AC-4: `restore()` throws on an unknown format version, a missing cron field or a missing position.
    Check: `node --test --test-name-pattern="^invalid" test/snapshot.test.js`

  ## Scope bounds
  Existing methods keep their behaviour. The layout of a snapshot is internal, and `restore()` need not detect other edits to one.
  - Allowed: `lib/**`, `types/**`, `README.md`, `test/snapshot.test.js`
change:
  - file: README.md
    line: 114
    remove: 0
    insert: |+
      Saving and resuming

      `snapshot()` returns JSON-safe data, and `parser.restore()` turns it into an iterator that continues from the same point.
      An expression without `tz` or `utc` follows the local time zone of the process that restores it.

      ```javascript
      var parser = require('cron-parser');

      var interval = parser.parseExpression('0 9 * * 1#2', { tz: 'Europe/Athens' });
      interval.next();

      var saved = JSON.stringify(interval.snapshot());
      var resumed = parser.restore(JSON.parse(saved));
      console.log(resumed.next().toString()); // Same as interval.next()
      ```

  - file: lib/date.js
    line: 208
    remove: 0
    insert: |+
      /**
       * Returns the instant and its zone as plain data. The system zone is saved as null.
       */
      CronDate.prototype._save = function() {
        return {
          time: this.getTime(),
          zone: this._date.zone.type === 'system' ? null : this._date.zoneName
        };
      };

      CronDate._load = function(saved) {
        if (!saved || typeof saved.time !== 'number') {
          throw new Error('Validation error, invalid date in snapshot');
        }

        return new CronDate(new Date(saved.time), saved.zone || undefined);
      };

  - file: lib/expression.js
    line: 14
    remove: 0
    insert: |2
       * Format version of snapshots
       */
      var SNAPSHOT_VERSION = 1;

      /**
  - file: lib/expression.js
    line: 808
    remove: 0
    insert: |2
       * Capture the schedule and the iterator state as JSON-safe data
       *
       * @public
       * @return {Object}
       */
      CronExpression.prototype.snapshot = function snapshot () {
        var origin = this._options.currentDate;
        var fields = {};

        CronExpression.map.forEach(function(field) {
          fields[field] = this.fields[field].slice();
        }, this);

        return {
          version: SNAPSHOT_VERSION,
          fields: fields,
          nthDayOfWeek: this._nthDayOfWeek,
          tz: this._tz || null,
          iterator: this._isIterator,
          startDate: this._startDate && this._startDate._save(),
          endDate: this._endDate && this._endDate._save(),
          origin: origin ? new CronDate(origin)._save() : null, // Where reset() returns to
          position: this._currentDate._save(),
          hasIterated: this._hasIterated,
          dstStart: typeof this._dstStart === 'number' ? this._dstStart : null,
          dstEnd: typeof this._dstEnd === 'number' ? this._dstEnd : null
        };
      };

      /**
  - file: lib/expression.js
    line: 1002
    remove: 0
    insert: |+
      /**
       * Recreate an expression from the result of snapshot()
       *
       * @public
       * @param {Object} snapshot
       * @return {Object}
       */
      CronExpression.restore = function restore(snapshot) {
        if (!snapshot || snapshot.version !== SNAPSHOT_VERSION || !snapshot.fields) {
          throw new Error('Validation error, unsupported snapshot');
        }

        var fields = {};
        CronExpression.map.forEach(function(field) {
          if (!Array.isArray(snapshot.fields[field])) {
            throw new Error('Validation error, Field ' + field + ' is missing');
          }

          fields[field] = snapshot.fields[field].slice();
        });

        var expression = new CronExpression(fields, {
          nthDayOfWeek: snapshot.nthDayOfWeek,
          tz: snapshot.tz || undefined,
          iterator: snapshot.iterator,
          startDate: snapshot.startDate && CronDate._load(snapshot.startDate),
          endDate: snapshot.endDate && CronDate._load(snapshot.endDate),
          currentDate: snapshot.origin && CronDate._load(snapshot.origin)
        });

        expression._currentDate = CronDate._load(snapshot.position);
        expression._hasIterated = snapshot.hasIterated;
        expression._dstStart = snapshot.dstStart;
        expression._dstEnd = snapshot.dstEnd;

        return expression;
      };

  - file: lib/parser.js
    line: 57
    remove: 0
    insert: |2
       * Wrapper for CronExpression.restore method
       *
       * @public
       * @param {Object} snapshot Result of an expression's snapshot method
       * @return {Object}
       */
      CronParser.restore = function restore (snapshot) {
        return CronExpression.restore(snapshot);
      };

      /**
  - file: test/snapshot.test.js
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

      function roundTrip(interval) {
        return parser.restore(JSON.parse(JSON.stringify(interval.snapshot())));
      }

      test('data: is JSON-safe and independent of the iterator', function() {
        var interval = parser.parseExpression('0 9 * * *', { utc: true, currentDate: '2024-05-01' });
        var snapshot = interval.snapshot();
        var text = JSON.stringify(snapshot);

        assert.deepEqual(JSON.parse(text), snapshot);
        assert.equal(interval.next().toISOString(), '2024-05-01T09:00:00.000Z');
        parser.restore(snapshot).next();
        assert.equal(JSON.stringify(snapshot), text);
      });

      test('resume: continues in both directions', function() {
        [
          '*/20 * * * * *', '5,10-12,40/5 8-17 * * mon-fri', '0 9 * * 1#2', '0 0 15,L 2 *',
          '0 12 * * 1,5L', '0 0 15 * 0-6', '0 6 * * 5-7', '@weekly'
        ].forEach(function(expression) {
          var interval = parser.parseExpression(expression, { tz: 'America/New_York', currentDate: '2024-01-10 10:00:00' });
          interval.next();
          var resumed = roundTrip(interval);

          assert.deepEqual(resumed.fields, interval.fields);
          assert.deepEqual(iso(resumed.iterate(3)), iso(interval.iterate(3)));
          assert.deepEqual(iso(resumed.iterate(-4)), iso(interval.iterate(-4)));
        });
      });

      test('resume: in the middle of a DST change', function() {
        var interval = parser.parseExpression('0,30 3 * * *', { tz: 'Europe/Athens', currentDate: '2024-03-30 12:00:00' });

        assert.equal(interval.next().toISOString(), '2024-03-31T01:00:00.000Z');
        assert.equal(roundTrip(interval).next().toISOString(), '2024-03-31T01:30:00.000Z');
      });

      test('options: bounds, iterator mode and reset() carry over', function() {
        var interval = parser.parseExpression('0 9 * * *', {
          utc: true,
          iterator: true,
          currentDate: new Date('2024-05-01T00:00:00Z'),
          startDate: '2024-05-01',
          endDate: '2024-05-03'
        });
        interval.next();
        var resumed = roundTrip(interval);

        assert.equal(resumed.hasPrev(), false);
        assert.equal(resumed.next().done, true);
        resumed.reset();
        assert.equal(resumed.next().value.toISOString(), '2024-05-01T09:00:00.000Z');
      });

      test('invalid: unknown version and missing parts', function() {
        var snapshot = parser.parseExpression('0 9 * * *').snapshot();

        function restoreWith(changes) {
          return function() {
            parser.restore(Object.assign({}, snapshot, changes));
          };
        }

        assert.throws(restoreWith({ version: 2 }), /unsupported snapshot/);
        assert.throws(restoreWith({ fields: { second: [0] } }), /minute is missing/);
        assert.throws(restoreWith({ position: null }), /invalid date/);
      });
  - file: types/common.d.ts
    line: 103
    remove: 0
    insert: |+
      /** JSON-safe state of an expression. Its other properties are internal. */
      export interface Snapshot<IsIterable extends boolean = false> {
          readonly version: number
          readonly iterator: IsIterable
      }

  - file: types/common.d.ts
    line: 124
    remove: 0
    insert: |2+
          /** Capture the schedule and the iterator state */
          snapshot(): Snapshot<IsIterable>

  - file: types/index.d.ts
    line: 7
    remove: 0
    insert: |2
          Snapshot,
  - file: types/index.d.ts
    line: 43
    remove: 0
    insert: |+
      export {Snapshot}

      export function restore<IsIterable extends boolean = false>(snapshot: Snapshot<IsIterable>): CronExpression<IsIterable>;

  - file: types/ts3/index.d.ts
    line: 7
    remove: 0
    insert: |2
          Snapshot,
  - file: types/ts3/index.d.ts
    line: 26
    remove: 0
    insert: |+
      export {Snapshot}

      export function restore<IsIterable extends boolean = false>(snapshot: Snapshot<IsIterable>): CronExpression<IsIterable>;

plant:
  - file: lib/expression.js
    line: 1049
    remove: 10
    insert: |2
        var expression = CronExpression.fieldsToExpression(snapshot.fields, {
demo: |
  import assert from 'node:assert/strict';
  import { createRequire } from 'node:module';
  const require = createRequire(import.meta.url);
  const parser = require('./lib/parser.js');
  for (const expression of ['0 */6,12 * * *', '0 9 * * 0,7']) {
    const interval = parser.parseExpression(expression, { utc: true, currentDate: '2024-05-01' });
    interval.next();
    const resumed = parser.restore(JSON.parse(JSON.stringify(interval.snapshot())));
    assert.equal(resumed.next().getTime(), interval.next().getTime());
  }
