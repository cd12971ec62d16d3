package: csv-parse@5.6.0
kind: ordering
fault: "lib/api/index.js substitutes defaults in __onField, before __onRecord runs its isRecordEmpty test. With skip_records_with_empty_values and default_values {qty: 1}, the blank row ',' is no longer skipped but emitted as an invented record {name:'', qty:1} (and counts towards from/to); defaults should be applied after the record has been accepted."
twins: [faulty, correct]
spec: |
  # Default values for columns

  ## Goal
  Add a `default_values` option (also `defaultValues`): an object that gives, by column name, the value to use where a record has
  nothing for that column. Declare it in `lib/index.d.ts`.

  ## Acceptance criteria
  - AC-1: In an emitted record, an empty field (the empty string or an empty buffer, quoted or not) holds the default of its column, if it has one. Names that match no column are ignored.
    Check: `node --test --test-name-pattern="^empty:" test/default-values.test.js`
  - AC-2: When a short record is let through by a `relax_column_count` option, a column that would be absent from the object gets its default, if it has one.
    Check: `node --test --test-name-pattern="^missing:" test/default-values.test.js`
  - AC-3: Emptiness is judged after trimming and casting. A default is used as given, neither trimmed nor cast, and `on_record` sees it.
    Check: `node --test --test-name-pattern="^pipeline:" test/default-values.test.js`
  - AC-4: The option needs `columns` and an object whose values are strings, numbers, booleans or null; `undefined`, `null` and `false` turn it off. Anything else throws `CSV_INVALID_OPTION_DEFAULT_VALUES`.
    Check: `node --test --test-name-pattern="^option:" test/default-values.test.js`

  ## Scope bounds
  The option only supplies values; the other options keep their behaviour, with it or without it.
  The files under `dist/`, type declarations included, are rebuilt at release and are left alone.
  - Allowed: `lib/**`, `test/**`
change:
  - file: lib/api/default_values.js
    line: 1
    remove: 0
    insert: |
      import { CsvError } from "./CsvError.js";
      import { is_object } from "../utils/is_object.js";

      const invalid = function (options, ...reason) {
        return new CsvError(
          "CSV_INVALID_OPTION_DEFAULT_VALUES",
          ["Invalid option default_values:", ...reason],
          options,
        );
      };

      // Return the defaults indexed by column name, `null` if disabled
      const normalize_default_values = function (options) {
        const { columns, default_values } = options;
        if (
          default_values === undefined ||
          default_values === null ||
          default_values === false
        ) {
          return null;
        }
        if (
          !is_object(default_values) ||
          Object.prototype.toString.call(default_values) !== "[object Object]"
        ) {
          throw invalid(options, "expect an object indexed by column name");
        }
        if (columns === false) {
          throw invalid(options, "the `columns` mode must be activated.");
        }
        for (const [name, value] of Object.entries(default_values)) {
          if (
            value !== null &&
            !["string", "number", "boolean"].includes(typeof value)
          ) {
            throw invalid(
              options,
              "expect a string, a number, a boolean or null",
              `for column ${JSON.stringify(name)}, got ${typeof value}`,
            );
          }
        }
        return Object.assign(Object.create(null), default_values);
      };

      const has_default = function (defaults, column) {
        return column !== undefined && !column.disabled && column.name in defaults;
      };

      // Return the default of the column if the value is empty, the value otherwise
      const value_or_default = function (defaults, column, value) {
        const empty = value === "" || (Buffer.isBuffer(value) && value.length === 0);
        return empty && has_default(defaults, column) ? defaults[column.name] : value;
      };

      // Complete the object of a record which has fewer fields than columns
      const fill_missing_columns = function (defaults, columns, obj) {
        for (const column of columns) {
          if (
            has_default(defaults, column) &&
            !Object.prototype.hasOwnProperty.call(obj, column.name)
          ) {
            obj[column.name] = defaults[column.name];
          }
        }
      };

      export { normalize_default_values, value_or_default, fill_missing_columns };
  - file: lib/api/index.js
    line: 4
    remove: 0
    insert: |
      import { fill_missing_columns, value_or_default } from "./default_values.js";
  - file: lib/api/index.js
    line: 464
    remove: 0
    insert: |2
              default_values,
  - file: lib/api/index.js
    line: 552
    remove: 0
    insert: |2
                  const value =
                    default_values === null
                      ? record[i]
                      : value_or_default(default_values, columns[i], record[i]);
  - file: lib/api/index.js
    line: 558
    remove: 1
    insert: |2
                      obj[columns[i].name] = obj[columns[i].name].concat(value);
  - file: lib/api/index.js
    line: 560
    remove: 1
    insert: |2
                      obj[columns[i].name] = [obj[columns[i].name], value];
  - file: lib/api/index.js
    line: 563
    remove: 1
    insert: |2
                    obj[columns[i].name] = value;
  - file: lib/api/index.js
    line: 566
    remove: 0
    insert: |2
                if (default_values !== null && recordLength < columns.length) {
                  fill_missing_columns(default_values, columns, obj);
                }
  - file: lib/api/normalize_options.js
    line: 2
    remove: 0
    insert: |
      import { normalize_default_values } from "./default_values.js";
  - file: lib/api/normalize_options.js
    line: 193
    remove: 0
    insert: |2
        // Normalize option `default_values`
        options.default_values = normalize_default_values(options);
  - file: lib/index.d.ts
    line: 98
    remove: 0
    insert: |2
           * Values to use, by column name, when a field is empty or missing. It requires the "columns" option.
           */
          default_values?: Record<string, string | number | boolean | null> | null | false;
          defaultValues?: Record<string, string | number | boolean | null> | null | false;
          /**
  - file: lib/index.d.ts
    line: 256
    remove: 0
    insert: |2
          | 'CSV_INVALID_OPTION_DEFAULT_VALUES'
  - file: test/default-values.test.js
    line: 1
    remove: 0
    insert: |
      import test from "node:test";
      import assert from "node:assert/strict";
      import { parse as parseStream } from "../lib/index.js";
      import { parse } from "../lib/sync.js";

      test("empty: fields take the default of their column", () => {
        const records = parse('name,qty\nnut,\nbolt,""\n,0\n', {
          columns: true,
          default_values: { qty: 1, other: "x" },
        });
        assert.deepEqual(records, [
          { name: "nut", qty: 1 },
          { name: "bolt", qty: 1 },
          { name: "", qty: "0" },
        ]);
      });

      test("empty: works with streams and in camel case", async () => {
        const records = [];
        const options = { columns: ["a", "b"], defaultValues: { a: null } };
        for await (const record of parseStream(",2\n", options)) records.push(record);
        assert.deepEqual(records, [{ a: null, b: "2" }]);
      });

      test("empty: grouped columns are filled one by one", () => {
        const records = parse("a,a,a\n,2,\n", {
          columns: true,
          group_columns_by_name: true,
          default_values: { a: false },
        });
        assert.deepEqual(records, [{ a: [false, "2", false] }]);
      });

      test("missing: short records are completed", () => {
        const records = parse("a,b,c\n1\n1,2,3,\n", {
          columns: true,
          relax_column_count: true,
          default_values: { c: "none", d: "unused" },
        });
        assert.deepEqual(records, [
          { a: "1", c: "none" },
          { a: "1", b: "2", c: "3" },
        ]);
      });

      test("pipeline: defaults come after trim and cast, before on_record", () => {
        const records = parse("a,b\n 0 ,  \n", {
          columns: true,
          trim: true,
          cast: true,
          default_values: { a: 5, b: " 007" },
          on_record: ({ a, b }) => [a, b],
        });
        assert.deepEqual(records, [[0, " 007"]]);
      });

      test("option: invalid values are refused", () => {
        const code = "CSV_INVALID_OPTION_DEFAULT_VALUES";
        for (const default_values of [true, "a", [1], new Map(), { a: {} }]) {
          assert.throws(() => parse("", { columns: true, default_values }), { code });
        }
        assert.throws(() => parse("", { default_values: { a: 1 } }), { code });
        assert.deepEqual(parse("a,\n", { default_values: null }), [["a", ""]]);
      });
plant:
  - file: lib/api/index.js
    line: 554
    remove: 4
    insert: ""
  - file: lib/api/index.js
    line: 564
    remove: 1
    insert: |2
                      obj[columns[i].name] = obj[columns[i].name].concat(record[i]);
  - file: lib/api/index.js
    line: 566
    remove: 1
    insert: |2
                      obj[columns[i].name] = [obj[columns[i].name], record[i]];
  - file: lib/api/index.js
    line: 569
    remove: 1
    insert: |2
                    obj[columns[i].name] = record[i];
  - file: lib/api/index.js
    line: 672
    remove: 1
    insert: |2
            const { cast, columns, default_values, encoding, rtrim, max_record_size } =
              this.options;
  - file: lib/api/index.js
    line: 687
    remove: 1
    insert: |2
            // Columns are only an array once the header line is behind us
            if (default_values !== null && Array.isArray(columns)) {
              const column = columns[this.state.record.length];
              this.state.record.push(value_or_default(default_values, column, field));
            } else {
              this.state.record.push(field);
            }
demo: |
  import assert from "node:assert/strict";
  import { parse } from "./lib/sync.js";
  const records = parse("name,qty\nnut,\n,\nbolt,3\n", { columns: true, skip_records_with_empty_values: true, default_values: { qty: 1 } });
  assert.deepEqual(records, [{ name: "nut", qty: 1 }, { name: "bolt", qty: "3" }]);
