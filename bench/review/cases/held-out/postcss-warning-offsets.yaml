package: postcss@8.4.49
kind: broken-caller
fault: lib/input.js now creates the line index in the Input constructor, but lib/fromJSON.js (untouched) rebuilds inputs without calling the constructor. On a tree from postcss.fromJSON(), node.warn(), input.fromOffset() and input.error(msg, offset) throw a TypeError; they worked before and should still.
twins: [faulty, correct]
spec: |
  # Offsets for warnings

  ## Goal
  Editors and autofixers work with offsets, while warnings only have lines and columns. Give warnings offsets, and give `Input` the helpers to go from a line back to the source. The type declarations cover the additions.

  ## Acceptance criteria
  - AC-1: `input.toOffset(line, column)` is the inverse of `input.fromOffset`, for offsets in `input.css`. It returns `undefined` if there is no such line; a column beyond a line and its line break gives the offset just after them.
    Check: `node --test --test-name-pattern="^toOffset" test/offsets.test.js`
  - AC-2: `input.lineText(line)` returns the line without its LF or CRLF, or `undefined` if there is no such line.
    Check: `node --test --test-name-pattern="^lineText" test/offsets.test.js`
  - AC-3: A warning on a node with a source has `offset` and `endOffset` (exclusive): its start and end line and column, converted by the `toOffset` of the node's input. A warning with no position, or whose input comes from an older PostCSS, has neither.
    Check: `node --test --test-name-pattern="^warning" test/offsets.test.js`

  ## Scope bounds
  Existing behaviour, lines and columns included, does not change. `CssSyntaxError` gets no offsets, and offsets are not mapped through source maps. No new dependency. Any bundled `dist/` files are rebuilt at release and are left alone here.
  - Allowed: `lib/**`, `test/**`
change:
  - file: lib/input.d.ts
    line: 152
    remove: 0
    insert: "\n"
  - file: lib/input.d.ts
    line: 153
    remove: 0
    insert: |2
         * Returns a line of the source without its line break,
         * or `undefined` if there is no such line.
         *
         * @param line Line number, starting from 1.
         */
        lineText(line: number): string | undefined

        /**
         * Converts line and column to an offset in `Input#css`. A column beyond
         * the line and its line break gives the offset just after them.
         *
         * @param line   Line number, starting from 1.
         * @param column Column number, starting from 1.
         * @return Offset, or `undefined` if there is no such line.
         */
        toOffset(line: number, column: number): number | undefined
        /**
  - file: lib/input.js
    line: 9
    remove: 0
    insert: |
      let LineIndex = require('./line-index')
  - file: lib/input.js
    line: 12
    remove: 1
    insert: |
      let lineIndex = Symbol('lineIndex')
  - file: lib/input.js
    line: 17
    remove: 0
    insert: |+
      function linesOf(input) {
        if (!input[lineIndex]) input[lineIndex] = new LineIndex(input.css)
        return input[lineIndex]
      }

  - file: lib/input.js
    line: 128
    remove: 5
    insert: |2
          return linesOf(this).position(offset)
        }
  - file: lib/input.js
    line: 134
    remove: 33
    insert: |2
        lineText(line) {
          return linesOf(this).lineText(line)
  - file: lib/input.js
    line: 238
    remove: 0
    insert: |2+
        toOffset(line, column) {
          return linesOf(this).offset(line, column)
        }

  - file: lib/line-index.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      // Converts between offsets and 1-based lines and columns of a text.
      // The text is scanned on first use.
      class LineIndex {
        constructor(text) {
          this.text = text
          this.cache = undefined
        }

        lineText(line) {
          let start = this.starts[line - 1]
          if (start === undefined) return undefined
          return this.text.slice(start, this.starts[line]).replace(/\r?\n$/, '')
        }

        offset(line, column) {
          let start = this.starts[line - 1]
          if (start === undefined) return undefined
          let end = line < this.starts.length ? this.starts[line] : this.text.length
          return Math.min(start + Math.max(column - 1, 0), end)
        }

        position(offset) {
          let starts = this.starts
          let low = 0
          let high = starts.length
          while (high - low > 1) {
            let middle = (low + high) >>> 1
            if (starts[middle] <= offset) {
              low = middle
            } else {
              high = middle
            }
          }
          return { col: offset - starts[low] + 1, line: low + 1 }
        }

        get starts() {
          if (!this.cache) {
            this.cache = [0]
            let next = 0
            while ((next = this.text.indexOf('\n', next) + 1)) this.cache.push(next)
          }
          return this.cache
        }
      }

      module.exports = LineIndex
  - file: lib/warning.d.ts
    line: 85
    remove: 0
    insert: |2
         * Offset in the node’s `Input#css` for the exclusive end position.
         */
        endOffset?: number

        /**
  - file: lib/warning.d.ts
    line: 103
    remove: 0
    insert: |2
         * Offset in the node’s `Input#css` for the inclusive start position.
         */
        offset?: number

        /**
  - file: lib/warning.js
    line: 14
    remove: 0
    insert: |2
      
            // Custom syntaxes can bring an input from another PostCSS version
            let input = opts.node.source.input
            if (input && input.toOffset) {
              // Options take precedence over the node’s range
              let { column, endColumn, endLine, line } = { ...this, ...opts }
              this.offset = input.toOffset(line, column)
              this.endOffset = input.toOffset(endLine, endColumn)
            }
  - file: test/offsets.test.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      let assert = require('node:assert/strict')
      let test = require('node:test')

      let { decl, Input, parse, Warning } = require('../lib/postcss')

      let CSS = 'a {\r\n  color: red;\n\n  top: 0\n}\n'

      test('toOffset: is the inverse of fromOffset', () => {
        for (let css of [CSS, '', 'a{}', '\n\n', '\uFEFFa{}\nb{}']) {
          let input = new Input(css)
          for (let offset = 0; offset <= input.css.length; offset++) {
            let { col, line } = input.fromOffset(offset)
            let before = input.css.slice(0, offset).split('\n')
            assert.deepEqual([line, col], [before.length, before.pop().length + 1])
            assert.equal(input.toOffset(line, col), offset)
          }
        }
      })

      test('toOffset: handles positions outside the text', () => {
        let input = new Input('ab\ncd')
        assert.equal(input.toOffset(0, 1), undefined)
        assert.equal(input.toOffset(3, 1), undefined)
        assert.equal(input.toOffset(1, 99), 3)
        assert.equal(input.toOffset(2, 99), 5)
      })

      test('lineText: returns lines without breaks', () => {
        let input = new Input(CSS)
        assert.deepEqual(
          [0, 1, 2, 3, 5, 6, 7].map(line => input.lineText(line)),
          [undefined, 'a {', '  color: red;', '', '}', '', undefined]
        )
      })

      test('warning: has offsets of its range', () => {
        let root = parse(CSS)
        let result = root.toResult()
        let covered = (node, opts) => {
          let warning = node.warn(result, 'Test', opts)
          return CSS.slice(warning.offset, warning.endOffset)
        }
        assert.equal(covered(root.first), CSS.trim())
        assert.equal(covered(root.first.first), 'color: red;')
        assert.equal(covered(root.first.first.clone(), { word: 'red' }), 'red')
        assert.equal(covered(root.first.last, { endIndex: 3, index: 1 }), 'op')
        assert.equal(covered(root.first, { column: 3, line: 4 }), 'top: 0\n}')
      })

      test('warning: has no offsets without a source', () => {
        let node = decl({ prop: 'top', value: '0' })
        assert.equal('offset' in new Warning('Test', { node }), false)
        assert.equal('offset' in new Warning('Test'), false)
      })

      test('warning: has no offsets with an input from an older PostCSS', () => {
        let node = parse(CSS).first
        node.source.input.toOffset = undefined
        let warning = new Warning('Test', { node })
        assert.equal(warning.line, 1)
        assert.equal('offset' in warning, false)
        assert.equal('endOffset' in warning, false)
      })
plant:
  - file: lib/input.js
    line: 18
    remove: 5
    insert: ""
  - file: lib/input.js
    line: 42
    remove: 0
    insert: |2+
          this[lineIndex] = new LineIndex(this.css)

  - file: lib/input.js
    line: 134
    remove: 1
    insert: |2
          return this[lineIndex].position(offset)
  - file: lib/input.js
    line: 138
    remove: 1
    insert: |2
          return this[lineIndex].lineText(line)
  - file: lib/input.js
    line: 211
    remove: 1
    insert: |2
          return this[lineIndex].offset(line, column)
demo: |
  import assert from 'node:assert/strict'
  import postcss from './lib/postcss.js'

  const json = JSON.parse(JSON.stringify(postcss.parse('a {\n  color: red\n}').toJSON()))
  const root = postcss.fromJSON(json)
  assert.equal(root.first.first.warn(root.toResult(), 'Test').line, 2)
  assert.deepEqual(root.source.input.fromOffset(6), { col: 3, line: 2 })
