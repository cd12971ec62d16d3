package: postcss@8.4.49
kind: lost-behaviour
fault: The rewritten file reading in lib/previous-map.js (readIfFile) drops the old .trim(), which also removed a leading byte order mark. CSS whose external .map file starts with a UTF-8 BOM now makes parse() throw a JSON SyntaxError; it parsed before and should still.
twins: [faulty]
spec: |
  # Read sourceMappingURL as a URL

  ## Goal
  Other tools write `sourceMappingURL` as a real URL, with cache-busting queries, percent-encoding or extra `data:` parameters. PostCSS should find those previous maps too.

  ## Acceptance criteria
  - AC-1: The annotation is first tried as a path, as written. Failing that, it is tried without its query and fragment, and then also percent-decoded, provided that the result ends in `.map`. `mapFile` and `root` describe the file that was found.
    Check: `node --test --test-name-pattern="^file" test/map-url.test.js`
  - AC-2: An annotation that leads to nothing, or to a directory, gives no previous map and no error.
    Check: `node --test --test-name-pattern="^missing" test/map-url.test.js`
  - AC-3: After `data:`, the media type and parameters of an inline map are case-insensitive, the charset may be quoted, and other `name=value` parameters are ignored. A type other than `application/json`, a charset other than UTF-8 or an unknown encoding throws an error that names it.
    Check: `node --test --test-name-pattern="^inline" test/map-url.test.js`

  ## Scope bounds
  Previous maps that load today still load, a map that is found but invalid is still an error, and the annotations that PostCSS writes do not change. `file:` and remote URLs, and restricting which directories a map may come from, are out of scope. No new dependency. Any bundled `dist/` files are rebuilt at release and are left alone here.
  - Allowed: `lib/**`, `test/**`
change:
  - file: lib/map-url.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      function decodePath(path) {
        try {
          return decodeURIComponent(path)
        } catch (e) {
          // Not percent-encoding, just a name with `%` in it
          return path
        }
      }

      // Paths that a `sourceMappingURL` can stand for, in the order to try them
      function candidatePaths(url) {
        let paths = [url]
        let bare = url.replace(/[#?].*/, '')
        for (let path of [bare, decodePath(bare)]) {
          // URLs like `app.css?map` must not resolve to the style sheet itself
          if (path.endsWith('.map') && !paths.includes(path)) paths.push(path)
        }
        return paths
      }

      function isSupportedParam(param) {
        if (!/^charset=/i.test(param)) return param.includes('=')
        return /^charset=("?)utf-?8\1$/i.test(param)
      }

      function parseDataUrl(url) {
        let comma = url.indexOf(',')
        if (comma === -1) throw new Error('Inline source map has no data')

        let [type, ...params] = url.slice('data:'.length, comma).split(';')
        if (type.trim().toLowerCase() !== 'application/json') {
          throw new Error('Unsupported source map type ' + type)
        }

        let encoding = params.join(';')
        params = params.map(i => i.trim())
        let base64 = /^base64$/i.test(params[params.length - 1] || '')
        if (base64) params.pop()
        if (!params.every(isSupportedParam)) {
          throw new Error('Unsupported source map encoding ' + encoding)
        }

        return { base64, data: url.slice(comma + 1) }
      }

      module.exports = { candidatePaths, parseDataUrl }
  - file: lib/previous-map.js
    line: 3
    remove: 1
    insert: |
      let { existsSync, readFileSync, statSync } = require('fs')
  - file: lib/previous-map.js
    line: 7
    remove: 0
    insert: |+
      let { candidatePaths, parseDataUrl } = require('./map-url')

  - file: lib/previous-map.js
    line: 16
    remove: 0
    insert: |+
      function readIfFile(path) {
        if (!existsSync(path) || statSync(path).isDirectory()) return undefined
        return readFileSync(path, 'utf-8').trim()
      }

  - file: lib/previous-map.js
    line: 39
    remove: 17
    insert: |2
          let { base64, data } = parseDataUrl(text)
          return base64 ? fromBase64(data) : decodeURIComponent(data)
  - file: lib/previous-map.js
    line: 85
    remove: 5
    insert: |2
        loadFile(...paths) {
          for (let path of paths) {
            let text = readIfFile(path)
            if (text !== undefined) {
              this.mapFile = path
              this.root = dirname(path)
              return text
            }
  - file: lib/previous-map.js
    line: 91
    remove: 0
    insert: |2
          return undefined
  - file: lib/previous-map.js
    line: 124
    remove: 3
    insert: |2
            let paths = candidatePaths(this.annotation)
            if (file) paths = paths.map(path => join(dirname(file), path))
            return this.loadFile(...paths)
  - file: test/map-url.test.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      let assert = require('node:assert/strict')
      let fs = require('node:fs')
      let { tmpdir } = require('node:os')
      let { join } = require('node:path')
      let test = require('node:test')

      let { parse } = require('../lib/postcss')

      let MAP = JSON.stringify({
        mappings: 'AAAA',
        names: [],
        sources: ['a.scss'],
        version: 3
      })
      let BASE64 = Buffer.from(MAP).toString('base64')

      function load(url, from) {
        return parse(`a{}\n/*# sourceMappingURL=${url} */`, { from }).source.input.map
      }

      function project(t, ...names) {
        let dir = fs.mkdtempSync(join(tmpdir(), 'postcss-'))
        t.after(() => fs.rmSync(dir, { recursive: true }))
        fs.mkdirSync(join(dir, 'my maps'))
        fs.writeFileSync(join(dir, 'a.css'), 'a{}')
        for (let name of names) fs.writeFileSync(join(dir, name), MAP)
        return { dir, find: url => load(url, join(dir, 'a.css')) }
      }

      test('file: ignores query and fragment', t => {
        let { find } = project(t, 'a.css.map')
        assert.equal(find('a.css.map?v=1').text, MAP)
        assert.equal(find('a.css.map#x').text, MAP)
      })

      test('file: decodes percent-encoding', t => {
        let { dir, find } = project(t, 'my maps/a.css.map')
        let map = find('my%20maps/a.css.map?v=1')
        assert.equal(map.mapFile, join(dir, 'my maps', 'a.css.map'))
        assert.equal(map.root, join(dir, 'my maps'))
      })

      test('file: prefers the name as written', t => {
        let names = ['a%20b.map', 'a b.map', '100%.map', 'a#b.map', 'a.json']
        let { dir, find } = project(t, ...names)
        for (let name of names) assert.equal(find(name).mapFile, join(dir, name))
      })

      test('missing: gives no map', t => {
        let { find } = project(t)
        for (let url of ['b.map?v=1', 'a.css?map', '?v=1', 'my maps', '%00.map']) {
          assert.equal(find(url), undefined)
        }
      })

      test('inline: accepts any case and extra parameters', () => {
        for (let url of [
          'data:application/json;base64,' + BASE64,
          'data:Application/JSON;charset=UTF-8;BASE64,' + BASE64,
          'data:application/json;name=a.map; charset="utf8";base64,' + BASE64,
          'data:application/json;charset=UTF-8,' + encodeURIComponent(MAP),
          'data:application/json,' + MAP
        ]) {
          assert.equal(load(url).text, MAP)
        }
      })

      test('inline: explains what is unsupported', () => {
        assert.throws(() => load('data:application/json;md5,x'), /encoding md5$/)
        assert.throws(
          () => load('data:application/json;charset=koi8-r,x'),
          /encoding charset=koi8-r$/
        )
        assert.throws(() => load('data:text/plain,x'), /type text\/plain$/)
      })
plant:
  - file: lib/previous-map.js
    line: 20
    remove: 1
    insert: |2
        return readFileSync(path, 'utf-8')
demo: |
  import assert from 'node:assert/strict'
  import fs from 'node:fs'
  import os from 'node:os'
  import path from 'node:path'
  import postcss from './lib/postcss.js'

  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'map-urls-'))
  try {
    const map = { version: 3, sources: ['a.scss'], names: [], mappings: 'AAAA' }
    fs.writeFileSync(path.join(dir, 'a.css.map'), '\uFEFF' + JSON.stringify(map))
    const root = postcss.parse('a{}\n/*# sourceMappingURL=a.css.map */', { from: path.join(dir, 'a.css') })
    assert.deepEqual(root.source.input.map.consumer().sources, ['a.scss'])
  } finally {
    fs.rmSync(dir, { recursive: true })
  }
