package: markdown-it@14.1.0
kind: vacuous-test
fault: "In test/heading_ids.test.mjs create() uses the 'commonmark' preset, which disables the replacements and smartquotes rules, so `typographer: true` does nothing and the regression test that AC-4 asks for compares two identical pipelines. It stays green when heading_ids is moved after the typographer (ids then change, 'pages-10--20' to 'pages-1020'); it should fail."
twins: [faulty, correct]
spec: |
  # Heading ids

  ## Goal
  With the new `headingIds` option, headings get an `id` attribute, so that pages can link to their sections. The README lists the new options.

  ## Acceptance criteria
  - AC-1: `headingIds` is off by default and works in all three presets. `headingIdPrefix` is put in front of each generated id.
    Check: `node --test --test-name-pattern="^option" test/heading_ids.test.mjs`
  - AC-2: The id is the heading's text (code spans and link text included, images and HTML tags not) in lower case, keeping only letters, combining marks, numbers, `_`, `-` and white space, trimmed, with each run of white space turned into `-`. If nothing is left, it is `section`.
    Check: `node --test --test-name-pattern="^slug" test/heading_ids.test.mjs`
  - AC-3: A generated id that another heading already has gets the first free suffix of `-1`, `-2` and so on. An id that an earlier rule put on a heading is kept, and is not given to another.
    Check: `node --test --test-name-pattern="^unique" test/heading_ids.test.mjs`
  - AC-4: Published links must not break: ids do not depend on documents rendered earlier, nor on the `typographer` option. Each of the two has a regression test.
    Check: `node --test --test-name-pattern="^stable" test/heading_ids.test.mjs`

  ## Scope bounds
  With the option off, output does not change. Ids in raw HTML are not looked at. No new dependency. The bundles in `dist/` (which `require` loads) are rebuilt at release and are left alone here.
  - Allowed: `lib/**`, `test/**`, `README.md`
  - Protected: `dist/**`
change:
  - file: README.md
    line: 124
    remove: 0
    insert: |2+
        // Add a unique `id` to each heading: `# Hello, world` gets `hello-world`.
        // Set a prefix for untrusted input, to keep clear of the page's own ids.
        headingIds:      false,
        headingIdPrefix: '',

  - file: lib/index.mjs
    line: 148
    remove: 0
    insert: |2
       * - __headingIds__ - `false`. Set `true` to add a unique `id` to each heading.
       * - __headingIdPrefix__ - `''`. String to put in front of each generated id.
  - file: lib/parser_core.mjs
    line: 15
    remove: 0
    insert: |
      import r_heading_ids from './rules_core/heading_ids.mjs'
  - file: lib/parser_core.mjs
    line: 24
    remove: 0
    insert: |2
        ['heading_ids',    r_heading_ids],
  - file: lib/presets/commonmark.mjs
    line: 20
    remove: 0
    insert: |2+
          // Add an `id` to each heading, and the string to start those ids with
          headingIds: false,
          headingIdPrefix: '',

  - file: lib/presets/commonmark.mjs
    line: 49
    remove: 0
    insert: |2
              'heading_ids',
  - file: lib/presets/default.mjs
    line: 20
    remove: 0
    insert: |2+
          // Add an `id` to each heading, and the string to start those ids with
          headingIds: false,
          headingIdPrefix: '',

  - file: lib/presets/zero.mjs
    line: 21
    remove: 0
    insert: |2+
          // Add an `id` to each heading, and the string to start those ids with
          headingIds: false,
          headingIdPrefix: '',

  - file: lib/presets/zero.mjs
    line: 50
    remove: 0
    insert: |2
              'heading_ids',
  - file: lib/rules_core/heading_ids.mjs
    line: 1
    remove: 0
    insert: |
      // Give each heading an `id` attribute, made from its text
      //
      // Runs before the typographer, so that links to a heading survive turning
      // that option on or off.
      //

      const DROPPED_RE = /[^\p{L}\p{M}\p{N}\s_-]/gu
      const FALLBACK_SLUG = 'section'

      function headingText (children) {
        let text = ''

        for (const token of children) {
          switch (token.type) {
            case 'text':
            case 'text_special':
            case 'code_inline':
              text += token.content
              break
            case 'softbreak':
            case 'hardbreak':
              text += ' '
              break
          }
        }

        return text
      }

      function slugify (text) {
        return text.toLowerCase().replace(DROPPED_RE, '').trim().replace(/\s+/g, '-') || FALLBACK_SLUG
      }

      export default function heading_ids (state) {
        if (!state.md.options.headingIds) { return }

        const tokens = state.tokens
        const prefix = state.md.options.headingIdPrefix || ''
        const taken = new Set()
        // Last suffix tried for each slug, keeps many equal headings linear
        const suffixes = new Map()

        for (const token of tokens) {
          if (token.type === 'heading_open' && token.attrIndex('id') >= 0) {
            taken.add(token.attrGet('id'))
          }
        }

        for (let i = 0; i < tokens.length - 1; i++) {
          if (tokens[i].type !== 'heading_open' || tokens[i].attrIndex('id') >= 0) { continue }

          const base = prefix + slugify(headingText(tokens[i + 1].children || []))
          let suffix = suffixes.get(base) || 0
          let id = base

          while (taken.has(id)) { id = base + '-' + (++suffix) }

          suffixes.set(base, suffix)
          taken.add(id)
          tokens[i].attrSet('id', id)
        }
      }
  - file: test/heading_ids.test.mjs
    line: 1
    remove: 0
    insert: |
      import test from 'node:test'
      import assert from 'node:assert/strict'
      import markdownit from '../index.mjs'

      function create (options) {
        return markdownit('default', { html: true, headingIds: true, ...options })
      }

      function ids (src, md = create()) {
        return md.parse(src, {})
          .filter(token => token.type === 'heading_open')
          .map(token => token.attrGet('id'))
      }

      test('option: works in every preset and is off by default', () => {
        for (const preset of ['default', 'commonmark', 'zero']) {
          const render = options => markdownit(preset, options).enable('heading').render('# Hi')

          assert.equal(render({}), '<h1>Hi</h1>\n')
          assert.equal(render({ headingIds: true }), '<h1 id="hi">Hi</h1>\n')
        }
      })

      test('option: prefix', () => {
        assert.deepEqual(ids('# A\n# A', create({ headingIdPrefix: 'doc-' })), ['doc-a', 'doc-a-1'])
      })

      test('slug: case, punctuation and spaces', () => {
        assert.deepEqual(ids('# Hello,  World!\n## Привет, мир\n\nTwo\nlines\n==='), ['hello-world', 'привет-мир', 'two-lines'])
        assert.deepEqual(ids('# ?!\n#'), ['section', 'section-1'])
      })

      test('slug: inline markup', () => {
        assert.deepEqual(ids('# *a* `b` [c](/u) <i>d</i> ![e](/i)\n# caf&eacute; a\\_b'), ['a-b-c-d', 'café-a_b'])
      })

      test('unique: repeats get a suffix', () => {
        assert.deepEqual(ids('# a\n# a-1\n> # a\n# a-2'), ['a', 'a-1', 'a-2', 'a-2-1'])
      })

      test('unique: ids from earlier rules are kept and avoided', () => {
        const md = create()
        md.core.ruler.after('block', 'pin', state => state.tokens[3].attrSet('id', 'a'))

        assert.deepEqual(ids('# a\n# b', md), ['a-1', 'a'])
      })

      test('stable: each document starts afresh', () => {
        const md = create()
        const env = {}

        assert.equal(md.render('# a', env), '<h1 id="a">a</h1>\n')
        assert.equal(md.render('# a', env), '<h1 id="a">a</h1>\n')
      })

      test('stable: typographer does not change ids', () => {
        const src = '# Pages 10--20\n# Acme(tm) tools\n# Before --- after'

        assert.deepEqual(ids(src, create({ typographer: true })), ids(src, create({ typographer: false })))
      })
plant:
  - file: test/heading_ids.test.mjs
    line: 6
    remove: 1
    insert: |2
        return markdownit('commonmark', { html: true, headingIds: true, ...options })
demo: |
  // In a copy, make ids depend on the typographer: the tests must notice.
  import assert from 'node:assert/strict'
  import fs from 'node:fs'
  import os from 'node:os'
  import path from 'node:path'
  import { spawnSync } from 'node:child_process'

  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'heading-ids-'))
  try {
    for (const name of ['lib', 'test', 'index.mjs', 'package.json']) fs.cpSync(name, path.join(dir, name), { recursive: true })
    fs.symlinkSync(path.resolve('node_modules'), path.join(dir, 'node_modules'))
    const run = () => spawnSync(process.execPath, ['--test', 'test/heading_ids.test.mjs'], { cwd: dir }).status
    assert.equal(run(), 0)

    const file = path.join(dir, 'lib/parser_core.mjs')
    const rule = "  ['heading_ids',    r_heading_ids],\n"
    const source = fs.readFileSync(file, 'utf8')
    assert.ok(source.includes(rule))
    fs.writeFileSync(file, source.replace(rule, '').replace('r_smartquotes],\n', 'r_smartquotes],\n' + rule))
    assert.notEqual(run(), 0, 'tests pass although ids depend on the typographer')
  } finally {
    fs.rmSync(dir, { recursive: true })
  }
