package: csv-parse@5.6.0
kind: broken-caller
fault: CsvError now keeps class instances by reference, but the untouched lib/api/index.js passes its live ResizeableBuffer as `field` for INVALID_OPENING_QUOTE and relied on toJSON. For 'a,b"c' err.field was the string 'b'; it is now the parser's internal buffer object, whose content changes as parsing continues under skip_records_with_error.
twins: [faulty]
spec: |
  # Keep cast values intact in errors

  ## Goal
  With a `cast` function that returns a BigInt, a record of the wrong length crashes the parser with "Do not know how to serialize a
  BigInt", even under `relax_column_count`. Other values reach `err.record` distorted: dates become strings and `NaN` becomes null.
  The cause is that `CsvError` copies its context through JSON. Copy it without JSON.

  ## Acceptance criteria
  - AC-1: A record of the wrong length that holds BigInt values is reported, relaxed or skipped like any other.
    Check: `node --test --test-name-pattern="^bigint:" test/error-values.test.js`
  - AC-2: In `err.record`, primitives are what `cast` returned, and an instance of the user's own class is that same instance.
    Check: `node --test --test-name-pattern="^types:" test/error-values.test.js`
  - AC-3: Arrays, plain objects, maps, sets, dates and buffers in `err.record` keep their type and are deep copies of their elements, entries or enumerable string keys. Circular references are supported.
    Check: `node --test --test-name-pattern="^copy:" test/error-values.test.js`

  ## Scope bounds
  Values that the user supplies (through `cast`, `columns` or the `CsvError` constructor) and the fields of `err.record` no longer go through JSON.
  Apart from that, errors and parsed records stay as they are. How messages are built is out of scope.
  The files under `dist/`, type declarations included, are rebuilt at release and are left alone.
  - Allowed: `lib/**`, `test/**`
change:
  - file: lib/api/CsvError.js
    line: 1
    remove: 0
    insert: |+
      import { snapshot } from "../utils/snapshot.js";

  - file: lib/api/CsvError.js
    line: 14
    remove: 3
    insert: |2
                : snapshot(value);
  - file: lib/api/index.js
    line: 274
    remove: 1
    insert: |2
                              field: this.state.field.toString("utf8"),
  - file: lib/utils/snapshot.js
    line: 1
    remove: 0
    insert: |
      // Copy a value so that it stays as it is while the parser moves on.
      // Arrays, plain objects, maps, sets, dates and buffers are copied in depth.
      // There is no safe way to rebuild the instance of another class, which may have
      // private fields, so those are returned as is, like primitives and functions.
      // `copies` holds the objects already met, to preserve circular references.
      const snapshot = function (value, copies = new Map()) {
        if (typeof value !== "object" || value === null) return value;
        if (copies.has(value)) return copies.get(value);
        const remember = (copy) => {
          copies.set(value, copy);
          return copy;
        };
        if (Buffer.isBuffer(value)) return remember(Buffer.from(value));
        const prototype = Object.getPrototypeOf(value);
        switch (prototype) {
          case Date.prototype:
            return remember(new Date(value.getTime()));
          case Array.prototype: {
            const copy = remember(new Array(value.length));
            value.forEach((item, i) => {
              copy[i] = snapshot(item, copies);
            });
            return copy;
          }
          case Set.prototype: {
            const copy = remember(new Set());
            for (const item of value) {
              copy.add(snapshot(item, copies));
            }
            return copy;
          }
          case Map.prototype: {
            const copy = remember(new Map());
            for (const [key, item] of value) {
              copy.set(snapshot(key, copies), snapshot(item, copies));
            }
            return copy;
          }
          case Object.prototype:
          case null: {
            const copy = remember(Object.create(prototype));
            for (const key of Object.keys(value)) {
              // Not an assignment, the key may be `__proto__`
              Object.defineProperty(copy, key, {
                configurable: true,
                enumerable: true,
                value: snapshot(value[key], copies),
                writable: true,
              });
            }
            return copy;
          }
          default:
            return value;
        }
      };

      export { snapshot };
  - file: test/error-values.test.js
    line: 1
    remove: 0
    insert: |
      import test from "node:test";
      import assert from "node:assert/strict";
      import { CsvError, parse } from "../lib/sync.js";

      const failure = (data, options) => {
        try {
          parse(data, options);
        } catch (err) {
          assert.equal(err.code, "CSV_RECORD_INCONSISTENT_FIELDS_LENGTH");
          return err;
        }
        assert.fail("expected an error");
      };
      const reported = (value) => failure("a,b\nc\n", { cast: () => value }).record[0];

      test("bigint: a short record is reported", () => {
        const err = failure("1,2\n3\n", { cast: (value) => BigInt(value) });
        assert.ok(err instanceof CsvError);
        assert.deepEqual(err.record, [3n]);
        assert.equal(err.lines, 2);
      });

      test("bigint: a short record can be relaxed or skipped", () => {
        const cast = (value) => BigInt(value);
        assert.deepEqual(parse("1,2\n3\n", { cast, relax_column_count: true }), [
          [1n, 2n],
          [3n],
        ]);
        assert.deepEqual(parse("1,2\n3\n", { cast, skip_records_with_error: true }), [
          [1n, 2n],
        ]);
      });

      test("types: primitives are preserved", () => {
        for (const value of [NaN, Infinity, undefined, null, "a"]) {
          assert.equal(reported(value), value);
        }
      });

      test("types: an instance returned by cast is preserved", () => {
        class Money {
          #cents = 150;
          get cents() {
            return this.#cents;
          }
        }
        const money = new Money();
        assert.equal(reported(money), money);
      });

      test("copy: containers, dates and buffers are copied", () => {
        for (const value of [
          new Date(0),
          Buffer.from("a"),
          new Map([["a", [1]]]),
          new Set([1]),
          JSON.parse('{"__proto__":{"a":1},"b":[2]}'),
        ]) {
          assert.deepEqual(reported(value), value);
          assert.notEqual(reported(value), value);
        }
      });

      test("copy: circular values are supported", () => {
        const node = { children: [] };
        node.children.push(node);
        const copy = reported(node);
        assert.notEqual(copy, node);
        assert.equal(copy.children[0], copy);
      });
plant:
  - file: lib/api/index.js
    line: 274
    remove: 1
    insert: |2
                              field: this.state.field,
demo: |
  import assert from "node:assert/strict";
  import { parse } from "./lib/sync.js";
  const errors = [];
  parse('a,b"c\nd,e\n', { skip_records_with_error: true, on_skip: (err) => errors.push(err) });
  assert.equal(errors[0].code, "INVALID_OPENING_QUOTE");
  assert.equal(errors[0].field, "b");
