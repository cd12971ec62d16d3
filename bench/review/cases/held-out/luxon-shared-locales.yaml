package: luxon@3.5.0
kind: lost-behaviour
fault: Locale instances are now shared, but months()/weekdays()/meridiems()/eras() in src/impl/locale.js still return their cached arrays, which Info hands to users. Info.months('long', {locale:'fr'}) used to give a fresh array; now sorting or unshifting the result corrupts later Info.months calls for the whole process, and doing so to Info.weekdays makes fromFormat reject valid dates. The lists should be copied.
twins: [faulty]
spec: |
  # Reuse Locale objects between calls

  ## Goal
  Formatting and parsing in a locale other than English is slow: nearly every call builds a new internal `Locale`, which then asks
  `Intl` again for what the previous one already knew. Share `Locale` objects between calls that have the same configuration.

  ## Acceptance criteria
  - AC-1: Repeating a `toFormat` or `fromFormat` call with month names in a locale such as `fr` constructs no further `Intl.DateTimeFormat`.
    Check: `node --test --test-name-pattern="^reuse:" test/shared-locales.test.mjs`
  - AC-2: A `Locale` is shared only between equal configurations, and assigning a new default in `Settings` takes effect on the next call.
    Check: `node --test --test-name-pattern="^config:" test/shared-locales.test.mjs`
  - AC-3: At most 200 `Locale` objects are kept for sharing; the least recently used one goes first.
    Check: `node --test --test-name-pattern="^limit:" test/shared-locales.test.mjs`
  - AC-4: `Settings.resetCaches()` forgets the shared objects.
    Check: `node --test --test-name-pattern="^reset:" test/shared-locales.test.mjs`

  ## Scope bounds
  This is a speed-up only: the public API behaves as before. The existing caches of `Intl` objects stay as they are.
  The files under `build/` are rebuilt at release and are left alone.
  - Allowed: `src/**`, `test/**`
change:
  - file: src/impl/locale.js
    line: 3
    remove: 0
    insert: |
      import LRUCache from "./lruCache.js";
  - file: src/impl/locale.js
    line: 76
    remove: 0
    insert: |+
      // Locale strings often come from user input (e.g. Accept-Language), so this one has a limit
      const MAX_SHARED_LOCALES = 200;
      const sharedLocales = new LRUCache(MAX_SHARED_LOCALES);

      function getSharedLocale(locale, numbering, calendar, weekSettings, specifiedLocale) {
        const key = JSON.stringify([locale, numbering, calendar, weekSettings, specifiedLocale]);
        return sharedLocales.fetch(key, () => {
          const week = weekSettings && { ...weekSettings, weekend: weekSettings.weekend.slice() };
          return new Locale(locale, numbering, calendar, week, specifiedLocale);
        });
      }

  - file: src/impl/locale.js
    line: 158
    remove: 1
    insert: |2
          // the list is cached on a shared Locale, so callers get their own copy
          return intlFn(length).slice();
  - file: src/impl/locale.js
    line: 348
    remove: 1
    insert: |2
          return getSharedLocale(
            localeR,
            numberingSystemR,
            outputCalendarR,
            weekSettingsR,
            specifiedLocale
          );
  - file: src/impl/locale.js
    line: 356
    remove: 0
    insert: |2
          sharedLocales.clear();
  - file: src/impl/locale.js
    line: 378
    remove: 0
    insert: |2
          this.isEnglishCached = null;
  - file: src/impl/locale.js
    line: 506
    remove: 5
    insert: |2
          if (this.isEnglishCached == null) {
            this.isEnglishCached =
              this.locale === "en" ||
              this.locale.toLowerCase() === "en-us" ||
              new Intl.DateTimeFormat(this.intl).resolvedOptions().locale.startsWith("en-us");
          }

          return this.isEnglishCached;
  - file: src/impl/lruCache.js
    line: 1
    remove: 0
    insert: |
      /**
       * A cache of limited size that forgets the least recently used value first.
       * @private
       */
      export default class LRUCache {
        constructor(limit) {
          this.limit = limit;
          // a Map iterates in insertion order, so its first key is the least recently used one
          this.values = new Map();
        }

        /**
         * Return the value stored under `key`, calling `build` to make one if there is none.
         * Nothing is stored if `build` throws.
         */
        fetch(key, build) {
          let value = this.values.get(key);

          if (value === undefined) {
            value = build();
          } else {
            this.values.delete(key);
          }
          this.values.set(key, value);

          if (this.values.size > this.limit) {
            this.values.delete(this.values.keys().next().value);
          }

          return value;
        }

        clear() {
          this.values.clear();
        }
      }
  - file: test/shared-locales.test.mjs
    line: 1
    remove: 0
    insert: |
      import test, { afterEach } from "node:test";
      import assert from "node:assert/strict";
      import { DateTime, Settings } from "../src/luxon.js";

      const may = (opts) => DateTime.fromISO("2024-05-05", { zone: "utc", ...opts });

      afterEach(() => {
        Settings.defaultLocale = null;
        Settings.defaultWeekSettings = null;
        Settings.resetCaches();
      });

      test("reuse: repeated calls build no Intl.DateTimeFormat", (t) => {
        const roundTrip = () => {
          const text = may({ locale: "fr" }).toFormat("d MMMM yyyy");
          assert.equal(text, "5 mai 2024");
          assert.equal(DateTime.fromFormat(text, "d MMMM yyyy", { locale: "fr" }).month, 5);
        };
        roundTrip();
        const spy = t.mock.method(Intl, "DateTimeFormat");
        roundTrip();
        assert.equal(spy.mock.callCount(), 0);
      });

      test("config: only equal configurations share a Locale", () => {
        const configs = [
          {},
          { locale: "en-US" },
          { locale: "fr" },
          { locale: "fr", numberingSystem: "arab" },
          { locale: "fr", outputCalendar: "islamic" },
          { locale: "fr", weekSettings: { firstDay: 3, minimalDays: 1, weekend: [1] } },
        ];
        for (const config of configs) assert.equal(may(config).loc, may(config).loc);
        assert.equal(new Set(configs.map((config) => may(config).loc)).size, configs.length);
      });

      test("config: changes to Settings take effect", () => {
        Settings.defaultLocale = "de";
        assert.equal(may().loc, may().loc);
        assert.equal(may().monthLong, "Mai");
        assert.equal(may().localWeekday, 7);
        Settings.defaultLocale = "es";
        assert.equal(may().monthLong, "mayo");
        Settings.defaultWeekSettings = { firstDay: 7, minimalDays: 1, weekend: [6, 7] };
        assert.equal(may().localWeekday, 1);
      });

      test("limit: the least recently used Locale goes first", () => {
        const fr = may({ locale: "fr" }).loc;
        const de = may({ locale: "de" }).loc;
        for (let i = 0; i < 200; i++) {
          may({ locale: `en-x-n${i}` });
          assert.equal(may({ locale: "fr" }).loc, fr);
        }
        assert.notEqual(may({ locale: "de" }).loc, de);
      });

      test("reset: resetCaches forgets the shared Locales", () => {
        const { loc } = may({ locale: "fr" });
        assert.equal(may({ locale: "fr" }).loc, loc);
        Settings.resetCaches();
        assert.notEqual(may({ locale: "fr" }).loc, loc);
      });
plant:
  - file: src/impl/locale.js
    line: 171
    remove: 2
    insert: |2
          return intlFn(length);
demo: |
  import assert from "node:assert/strict";
  import { DateTime, Info } from "./src/luxon.js";
  Info.months("long", { locale: "fr" }).unshift("(choisir)");
  Info.weekdays("long", { locale: "fr" }).sort();
  assert.equal(DateTime.fromFormat("dimanche 5 mai 2024", "EEEE d MMMM yyyy", { locale: "fr" }).invalidReason, null);
  assert.equal(Info.months("long", { locale: "fr" }).length, 12);
