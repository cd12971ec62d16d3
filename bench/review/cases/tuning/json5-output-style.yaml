package: json5@2.2.3
kind: missed-requirement
fault: style.identifier escapes only what the ID_Start/ID_Continue tables match, but util.isIdContinueChar also admits U+200C and U+200D. With asciiOnly, an unquoted key with a ZWNJ (common in Persian) keeps the raw character, so the output is not ASCII.
twins: [faulty, correct]
spec: |
  # Output style options for stringify

  ## Goal
  The options object of `JSON5.stringify` lets a project match its house style and its tools.

  ## Acceptance criteria
  - AC-1: With `asciiOnly`, keys and strings are written in ASCII, using `\uXXXX` escapes, and parse back to the same value. Keys that need no quotes stay unquoted, unless they hold a character above U+FFFF. `space` and `quote` are used as given.
    Check: `node --test test/style.test.js`
  - AC-2: `sortKeys` (true for code unit order, or a compare function) orders the keys at every depth, also with a replacer array.
    Check: `node --test test/style.test.js`
  - AC-3: `quoteKeys` quotes every key, and `trailingComma: false` drops the trailing commas of indented output. `eol` (LF, the default, or CRLF) sets its line ending.
    Check: `node --test test/style.test.js`
  - AC-4: Null or undefined selects the default of a new option; a value of another wrong type throws a TypeError.
    Check: `node --test test/style.test.js`

  ## Scope bounds
  Without the new options the output is unchanged. The type declarations cover them. The bundles in dist/ are rebuilt at release and stay as they are; the README follows then too.
  - Allowed: `lib/**`, `test/**`
change:
  - file: lib/stringify.d.ts
    line: 23
    remove: 1
    insert: |2
           * will be used in objects and arrays, unless `trailingComma` is false.
  - file: lib/stringify.d.ts
    line: 32
    remove: 0
    insert: |2
      
          /**
           * Whether to escape characters outside ASCII. Defaults to false.
           */
          asciiOnly?: boolean | null

          /**
           * The line ending of indented output. Defaults to LF.
           */
          eol?: '\n' | '\r\n' | null

          /**
           * Whether to quote every key. Defaults to false.
           */
          quoteKeys?: boolean | null

          /**
           * Whether to sort keys, or a function that compares two. Defaults to false.
           */
          sortKeys?: boolean | ((a: string, b: string) => number) | null

          /**
           * Whether indented output has trailing commas. Defaults to true.
           */
          trailingComma?: boolean | null
  - file: lib/stringify.js
    line: 1
    remove: 0
    insert: |
      const createStyle = require('./style')
  - file: lib/stringify.js
    line: 10
    remove: 0
    insert: |2
          let options = {}
  - file: lib/stringify.js
    line: 16
    remove: 0
    insert: |2
              options = replacer
  - file: lib/stringify.js
    line: 21
    remove: 0
    insert: |2+
          const style = createStyle(options)

  - file: lib/stringify.js
    line: 161
    remove: 1
    insert: |2
              return quoteChar + style.string(product) + quoteChar
  - file: lib/stringify.js
    line: 174
    remove: 1
    insert: |2
              let keys = style.order(propertyList || Object.keys(value))
  - file: lib/stringify.js
    line: 197
    remove: 1
    insert: |2
                      let separator = ',' + style.eol + indent
  - file: lib/stringify.js
    line: 199
    remove: 1
    insert: |2
                      final = '{' + style.eol + indent + properties + style.lastComma + style.eol + stepback + '}'
  - file: lib/stringify.js
    line: 209
    remove: 1
    insert: |2
              if (key.length === 0 || style.mustQuote(key)) {
  - file: lib/stringify.js
    line: 224
    remove: 1
    insert: |2
              return style.identifier(key)
  - file: lib/stringify.js
    line: 251
    remove: 1
    insert: |2
                      let separator = ',' + style.eol + indent
  - file: lib/stringify.js
    line: 253
    remove: 1
    insert: |2
                      final = '[' + style.eol + indent + properties + style.lastComma + style.eol + stepback + ']'
  - file: lib/style.js
    line: 1
    remove: 0
    insert: |
      const NON_ASCII = /[\u0080-\uFFFF]/g
      const SURROGATE = /[\uD800-\uDFFF]/

      const DEFAULTS = {
          asciiOnly: false,
          quoteKeys: false,
          sortKeys: false,
          trailingComma: true,
      }

      function readFlag (options, name) {
          const value = options[name]
          if (value == null) {
              return DEFAULTS[name]
          }

          if (typeof value !== 'boolean') {
              throw new TypeError(`JSON5: ${name} must be a boolean`)
          }

          return value
      }

      function readEol (options) {
          if (options.eol == null) {
              return '\n'
          }

          if (options.eol !== '\n' && options.eol !== '\r\n') {
              throw new TypeError('JSON5: eol must be LF or CRLF')
          }

          return options.eol
      }

      function escapeUnits (text) {
          let escaped = ''
          for (let i = 0; i < text.length; i++) {
              escaped += '\\u' + ('000' + text.charCodeAt(i).toString(16)).slice(-4)
          }

          return escaped
      }

      // The choices of presentation that stringify makes for one call.
      module.exports = function createStyle (options) {
          const asciiOnly = readFlag(options, 'asciiOnly')
          const quoteKeys = readFlag(options, 'quoteKeys')
          const trailingComma = readFlag(options, 'trailingComma')
          const compare = typeof options.sortKeys === 'function' ? options.sortKeys : undefined
          const sortKeys = compare !== undefined || readFlag(options, 'sortKeys')

          return {
              eol: readEol(options),

              // What follows the last member of an indented object or array.
              lastComma: trailingComma ? ',' : '',

              order (keys) {
                  return sortKeys ? keys.slice().sort(compare) : keys
              },

              // Each escape in an identifier has to be a whole character, so a
              // surrogate pair can only be escaped inside a string.
              mustQuote (key) {
                  return quoteKeys || (asciiOnly && SURROGATE.test(key))
              },

              identifier (name) {
                  return asciiOnly ? name.replace(NON_ASCII, escapeUnits) : name
              },

              string (text) {
                  return asciiOnly ? text.replace(NON_ASCII, escapeUnits) : text
              },
          }
      }
  - file: test/style.test.js
    line: 1
    remove: 0
    insert: |
      const test = require('node:test')
      const assert = require('node:assert')
      const {parse, stringify} = require('../lib')

      test('asciiOnly', () => {
          const value = {'été': 'ü😀', 'a→b': 1, '𠮷': 2, 'नाम': 3}
          const text = stringify(value, {asciiOnly: true})
          assert.match(text, /^[ -~]+$/)
          assert.ok(text.startsWith('{\\u00e9t\\u00e9:'))
          assert.deepStrictEqual(parse(text), value)
      })

      test('sortKeys', () => {
          const value = {b: {d: 1, c: 2}, a: 3, 10: 4, 9: 5}
          assert.equal(stringify(value, {sortKeys: true}), "{'10':4,'9':5,a:3,b:{c:2,d:1}}")
          assert.equal(stringify(value, {sortKeys: true, replacer: ['b', 'a']}), '{a:3,b:{}}')
          assert.equal(stringify({a: 1, b: 2}, {sortKeys: (x, y) => x < y ? 1 : -1}), '{b:2,a:1}')
      })

      test('quoteKeys and trailingComma', () => {
          assert.equal(stringify({a: [1]}, {quoteKeys: true, quote: '"'}), '{"a":[1]}')
          assert.equal(stringify({a: [1]}, {space: 1, trailingComma: false}), '{\n a: [\n  1\n ]\n}')
      })

      test('eol', () => {
          assert.equal(stringify({a: [1, 2]}, {space: 1, eol: '\r\n'}), '{\r\n a: [\r\n  1,\r\n  2,\r\n ],\r\n}')
      })

      test('bad options', () => {
          assert.throws(() => stringify(1, {quoteKeys: 'yes'}), TypeError)
      })
plant:
  - file: lib/style.js
    line: 1
    remove: 0
    insert: |
      const unicode = require('./unicode')

      const NON_ASCII_ID = new RegExp(`${unicode.ID_Start.source}|${unicode.ID_Continue.source}`, 'g')
  - file: lib/style.js
    line: 70
    remove: 1
    insert: |2
                  return asciiOnly ? name.replace(NON_ASCII_ID, escapeUnits) : name
demo: |
  import assert from 'node:assert';import J from './lib/index.js';
  assert.match(J.stringify({'\u0646\u0627\u0645\u200c\u0647\u0627':1},{asciiOnly:true}),/^[ -~]+$/);
