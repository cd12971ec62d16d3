package: luxon@3.5.0
kind: boundary
fault: src/impl/calendar.js does not snap the first cursor back with startOf. When the unit that holds the interval's start begins in a midnight DST gap (America/Santiago, 2024-09-08T12:00, by day), startOf gives 01:00, so the first cut is 2024-09-09T01:00 instead of 00:00 and an hour goes to the wrong day; intervals that merely cross that day are right.
twins: [faulty, correct]
spec: |
  # Split an Interval along the calendar

  ## Goal
  Reports often need a span of time broken down per day, week, month, quarter or year. `splitBy` counts from the interval's start, so
  it cannot do that. Add `Interval#boundaries(unit, opts)` and `Interval#splitByCalendar(unit, opts)`, documented in JSDoc.

  ## Acceptance criteria
  - AC-1: `boundaries(unit)` returns, in order, the start of each day, week, month, quarter or year (as `DateTime#startOf` understands it) that begins strictly between the interval's endpoints.
    Check: `node --test --test-name-pattern="^boundaries:" test/split-by-calendar.test.mjs`
  - AC-2: `splitByCalendar(unit)` cuts the interval at those boundaries. The pieces are in order, are not empty and together cover the interval exactly.
    Check: `node --test --test-name-pattern="^split:" test/split-by-calendar.test.mjs`
  - AC-3: Both follow the local calendar in the zone of the interval's start. Weeks are ISO weeks, or those of the start's locale with `useLocaleWeeks: true`.
    Check: `node --test --test-name-pattern="^local:" test/split-by-calendar.test.mjs`
  - AC-4: An invalid or empty interval gives `[]`. On a valid interval, a unit name other than those five (singular or plural) throws the usual invalid-unit error.
    Check: `node --test --test-name-pattern="^input:" test/split-by-calendar.test.mjs`

  ## Scope bounds
  Existing methods keep their behaviour. Where the clocks go back so that a unit starts twice, either of the two starts will do.
  The files under `build/` are rebuilt at release and are left alone.
  - Allowed: `src/**`, `test/**`
change:
  - file: src/impl/calendar.js
    line: 1
    remove: 0
    insert: |
      import Duration from "../duration.js";
      import { InvalidUnitError } from "../errors.js";

      const calendarUnits = ["years", "quarters", "months", "weeks", "days"];

      /**
       * Normalize the name of a unit, refusing the ones that are shorter than a day.
       * @private
       */
      export function normalizeCalendarUnit(unit) {
        const normalized = Duration.normalizeUnit(unit);
        if (!calendarUnits.includes(normalized)) throw new InvalidUnitError(unit);
        return normalized;
      }

      /**
       * List the starts of `unit` that fall strictly between two DateTimes, in the zone and locale of
       * the first one.
       * @private
       */
      export function unitStartsBetween(start, end, unit, opts) {
        const step = { [unit]: 1 },
          found = [];

        let cursor = start.startOf(unit, opts).plus(step).startOf(unit, opts);
        while (cursor < end) {
          if (cursor > start) found.push(cursor);
          cursor = cursor.plus(step).startOf(unit, opts);
        }

        return found;
      }
  - file: src/interval.js
    line: 5
    remove: 0
    insert: |
      import { normalizeCalendarUnit, unitStartsBetween } from "./impl/calendar.js";
  - file: src/interval.js
    line: 35
    remove: 1
    insert: |2
       * * **Transformation** To create other Intervals out of this one, use {@link Interval#set}, {@link Interval#splitAt}, {@link Interval#splitBy}, {@link Interval#splitByCalendar}, {@link Interval#divideEqually}, {@link Interval.merge}, {@link Interval.xor}, {@link Interval#union}, {@link Interval#intersection}, or {@link Interval#difference}.
  - file: src/interval.js
    line: 369
    remove: 0
    insert: |2
         * Return the moments inside this Interval at which a new day, week, month, quarter or year begins.
         * The Interval's own endpoints are never included. Uses the zone and locale of the start DateTime.
         * @param {string} unit - 'day', 'week', 'month', 'quarter' or 'year'
         * @param {Object} opts - options
         * @param {boolean} [opts.useLocaleWeeks=false] - If true, use weeks based on the locale, i.e. use the locale-dependent start of the week
         * @example Interval.fromISO('2024-01-15/2024-03-10').boundaries('month').map((dt) => dt.toISODate()) //=> ['2024-02-01', '2024-03-01']
         * @return {DateTime[]}
         */
        boundaries(unit, opts) {
          if (!this.isValid) return [];
          return unitStartsBetween(this.s, this.e, normalizeCalendarUnit(unit), opts);
        }

        /**
         * Split this Interval wherever a new day, week, month, quarter or year begins.
         * Unlike {@link Interval#splitBy} this follows the calendar, so the first and the last piece may be partial.
         * @param {string} unit - 'day', 'week', 'month', 'quarter' or 'year'
         * @param {Object} opts - The same options as {@link Interval#boundaries}
         * @example Interval.fromISO('2024-01-15/2024-03-10').splitByCalendar('month').map((i) => i.length('days')) //=> [17, 29, 9]
         * @return {Interval[]}
         */
        splitByCalendar(unit, opts) {
          const cuts = this.boundaries(unit, opts);
          if (!this.isValid || this.isEmpty()) return [];

          const starts = [this.s].concat(cuts);
          return starts.map((s, i) => Interval.fromDateTimes(s, starts[i + 1] || this.e));
        }

        /**
  - file: test/split-by-calendar.test.mjs
    line: 1
    remove: 0
    insert: |
      import test from "node:test";
      import assert from "node:assert/strict";
      import { DateTime, Interval } from "../src/luxon.js";

      const span = (text, opts) => Interval.fromISO(text, { zone: "utc", ...opts });
      const dates = (list) => list.map((dt) => dt.toISODate());
      const hours = (list) => list.map((i) => i.length("hours"));

      test("boundaries: lists the starts of each unit", () => {
        const i = span("2023-11-30T10:00/2024-04-02");
        assert.deepEqual(dates(i.boundaries("year")), ["2024-01-01"]);
        assert.deepEqual(dates(i.boundaries("quarters")), ["2024-01-01", "2024-04-01"]);
        assert.equal(i.boundaries("month").length, 5);
        assert.deepEqual(dates(span("2024-01-31/2024-03-02").boundaries("month")), [
          "2024-02-01",
          "2024-03-01",
        ]);
      });

      test("boundaries: leaves out the endpoints", () => {
        assert.deepEqual(dates(span("2024-05-01/2024-05-03").boundaries("day")), ["2024-05-02"]);
        assert.deepEqual(span("2024-05-01/2024-06-01").boundaries("month"), []);
      });

      test("split: covers the interval", () => {
        const i = span("2024-05-01T18:00/2024-05-03T03:00");
        const pieces = i.splitByCalendar("day");
        assert.deepEqual(hours(pieces), [6, 24, 3]);
        assert.ok(Interval.merge(pieces)[0].equals(i));
        assert.deepEqual(hours(i.splitByCalendar("year")), [33]);
      });

      test("local: follows the zone of the start", () => {
        const start = DateTime.fromISO("2024-05-01T20:00", { zone: "Asia/Tokyo" });
        const i = start.until(start.plus({ hours: 10 }).toUTC());
        assert.deepEqual(hours(i.splitByCalendar("day")), [4, 6]);
      });

      test("local: keeps short and long days whole", () => {
        const days = (text, zone) => hours(span(text, { zone }).splitByCalendar("day"));
        assert.deepEqual(days("2024-03-09T12:00/2024-03-12", "America/New_York"), [12, 23, 24]);
        assert.deepEqual(days("2024-11-02T12:00/2024-11-05", "America/New_York"), [12, 25, 24]);
        assert.deepEqual(days("2018-11-03T12:00/2018-11-07", "America/Sao_Paulo"), [12, 23, 24, 24]);
      });

      test("local: supports locale weeks", () => {
        const i = span("2024-05-01/2024-05-10", { locale: "en-US" });
        assert.deepEqual(dates(i.boundaries("week")), ["2024-05-06"]);
        assert.deepEqual(dates(i.boundaries("week", { useLocaleWeeks: true })), ["2024-05-05"]);
      });

      test("input: invalid and empty intervals give nothing", () => {
        for (const i of [Interval.invalid("nope"), span("2024-05-01/2024-05-01")]) {
          assert.deepEqual(i.boundaries("day"), []);
          assert.deepEqual(i.splitByCalendar("day"), []);
        }
      });

      test("input: other units are refused", () => {
        const i = span("2024-05-01/2024-05-03");
        assert.throws(() => i.boundaries("hour"), /Invalid unit hour/);
        assert.throws(() => i.splitByCalendar("fortnight"), /Invalid unit fortnight/);
      });
plant:
  - file: src/impl/calendar.js
    line: 25
    remove: 1
    insert: |2
        let cursor = start.startOf(unit, opts).plus(step);
demo: |
  import assert from "node:assert/strict";
  import { Interval } from "./src/luxon.js";
  const i = Interval.fromISO("2024-09-08T12:00/2024-09-10T12:00", { zone: "America/Santiago" });
  assert.deepEqual(i.boundaries("day").map((d) => d.toFormat("MM-dd HH:mm")), ["09-09 00:00", "09-10 00:00"]);
  assert.deepEqual(i.splitByCalendar("day").map((p) => p.length("hours")), [12, 24, 12]);
