package: cacache@18.0.4
kind: error-path
fault: isDangling in lib/dangling.js negates hasContent(), which (in the untouched lib/content/read.js) swallows every stat error except EPERM and resolves undefined. On EACCES or EIO under the content directory, intact entries are listed as dangling and rm.dangling deletes them and resolves; it should reject and keep them.
twins: [faulty, correct]
spec: |
  # Find and remove entries whose content is gone

  ## Goal
  After `rm.content`, or after a disk cleaner has been at the cache, index entries point at content that no longer exists. Only
  `verify` removes them, and it hashes the whole cache. Add `ls.dangling` and `rm.dangling`, which never read content, and describe
  them in the README.

  ## Acceptance criteria
  - AC-1: `ls.dangling(cache)` resolves to those entries of `ls` whose content file (the one that `get` would read) does not exist, as an array sorted by key, and changes nothing. A cache that does not exist has none.
    Check: `node --test --test-name-pattern="^list:" test/dangling.test.js`
  - AC-2: `rm.dangling(cache)` removes those keys, as `rm.entry` would, and no others, and resolves to the removed entries. A key that was stored again with `put` during the scan is kept.
    Check: `node --test --test-name-pattern="^remove:" test/dangling.test.js`
  - AC-3: Both take `filter` (only entries for which it returns true are looked at) and `concurrency`. `rm.dangling` also takes `removeFully`.
    Check: `node --test --test-name-pattern="^options:" test/dangling.test.js`
  - AC-4: If the scan fails, the promise rejects with that error and nothing is removed.
    Check: `node --test --test-name-pattern="^failure:" test/dangling.test.js`

  ## Scope bounds
  Existing functions keep their behaviour. Corrupted content is left to `verify`. cacache takes no locks, so a write that lands between
  the last check of a key and its removal may be lost. Removal starts after the scan and goes key by key; if it is cut short, the keys already removed stay removed.
  Any built files are rebuilt at release and are left alone. No new dependencies.
  - Allowed: `lib/**`, `test/**`, `README.md`
change:
  - file: README.md
    line: 29
    remove: 0
    insert: |2
          * [`ls.dangling`](#ls-dangling)
  - file: README.md
    line: 39
    remove: 0
    insert: |2
          * [`rm.dangling`](#rm-dangling)
  - file: README.md
    line: 185
    remove: 0
    insert: |+
      #### <a name="ls-dangling"></a> `> cacache.ls.dangling(cache, [opts]) -> Promise<Array>`

      Lists the entries whose content file no longer exists, sorted by key. Content is
      not read; use [`verify`](#verify) to find corrupted content.

      `opts.filter` receives each entry and returns whether to look at it.
      `opts.concurrency` limits the number of lookups at a time, 20 by default.

  - file: README.md
    line: 510
    remove: 0
    insert: |+
      #### <a name="rm-dangling"></a> `> cacache.rm.dangling(cache, [opts]) -> Promise<Array>`

      Removes the entries that [`ls.dangling`](#ls-dangling) finds and resolves to
      those it removed. Takes the same options, and `opts.removeFully` as in
      [`rm.entry`](#rm-entry). Each entry is checked again just before its removal,
      but no lock is taken.

  - file: lib/dangling.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      const pMap = require('p-map')
      const ssri = require('ssri')
      const { stat } = require('fs/promises')
      const contentPath = require('./content/path')
      const index = require('./entry-index')

      const DEFAULT_CONCURRENCY = 20

      module.exports.ls = ls

      // Lists the entries whose content is gone. Content is never read, which is
      // what makes this so much cheaper than verify.
      async function ls (cache, opts = {}) {
        const { concurrency = DEFAULT_CONCURRENCY, filter } = opts
        const entries = await index.lsStream(cache).collect()
        const candidates = entries.filter(entry => !filter || filter(entry))

        // many keys can point at the same content, look for it only once
        const lookups = new Map()
        const dangling = await pMap(candidates, (entry) => {
          if (!lookups.has(entry.integrity)) {
            lookups.set(entry.integrity, isDangling(cache, entry))
          }
          return lookups.get(entry.integrity)
        }, { concurrency })

        return candidates.filter((entry, i) => dangling[i]).sort(byKey)
      }

      module.exports.confirm = confirm

      // A scan of a large cache takes a while, and a key may have been written again
      // or had its content restored since it was listed.
      async function confirm (cache, entry) {
        const current = await index.find(cache, entry.key)
        if (!current || current.integrity !== entry.integrity || current.time !== entry.time) {
          return false
        }
        return isDangling(cache, current)
      }

      // Reads accept any digest of the strongest algorithm, so all must be absent
      async function isDangling (cache, entry) {
        const sri = ssri.parse(entry.integrity)
        for (const digest of sri[sri.pickAlgorithm()]) {
          try {
            await stat(contentPath(cache, digest))
            return false
          } catch (err) {
            if (err.code !== 'ENOENT' && err.code !== 'ENOTDIR') {
              throw err
            }
          }
        }
        return true
      }

      function byKey (a, b) {
        return a.key < b.key ? -1 : 1
      }
  - file: lib/index.js
    line: 3
    remove: 0
    insert: |
      const dangling = require('./dangling.js')
  - file: lib/index.js
    line: 17
    remove: 0
    insert: |
      module.exports.ls.dangling = dangling.ls
  - file: lib/index.js
    line: 34
    remove: 0
    insert: |
      module.exports.rm.dangling = rm.dangling
  - file: lib/rm.js
    line: 4
    remove: 0
    insert: |
      const danglingEntries = require('./dangling')
  - file: lib/rm.js
    line: 25
    remove: 0
    insert: |+
      module.exports.dangling = dangling

      async function dangling (cache, opts = {}) {
        const { removeFully } = opts
        const removed = []
        for (const found of await danglingEntries.ls(cache, opts)) {
          if (await danglingEntries.confirm(cache, found)) {
            await entry(cache, found.key, { removeFully })
            removed.push(found)
          }
        }
        return removed
      }

  - file: test/dangling.test.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      const test = require('node:test')
      const assert = require('node:assert/strict')
      const fs = require('node:fs/promises')
      const os = require('node:os')
      const path = require('node:path')
      const cacache = require('..')

      const makeCache = async (t) => {
        const dir = await fs.mkdtemp(path.join(os.tmpdir(), 'cacache-test-'))
        t.after(() => fs.rm(dir, { recursive: true, force: true }))
        return dir
      }

      const seed = async (t) => {
        const cache = await makeCache(t)
        await cacache.put(cache, 'kept', 'here')
        await cacache.put(cache, 'b', 'gone')
        await cacache.rm.content(cache, await cacache.put(cache, 'a', 'gone', { metadata: 1 }))
        return cache
      }
      const keys = (entries) => entries.map(entry => entry.key)
      const remaining = async (cache) => Object.keys(await cacache.ls(cache)).sort()

      test('list: finds the entries without content', async (t) => {
        const cache = await seed(t)
        const found = await cacache.ls.dangling(cache)
        assert.deepEqual(keys(found), ['a', 'b'])
        assert.deepEqual(found[0], await cacache.get.info(cache, 'a'))
        assert.deepEqual(await remaining(cache), ['a', 'b', 'kept'])
      })

      test('list: a cache that does not exist has none', async (t) => {
        assert.deepEqual(await cacache.ls.dangling(path.join(await makeCache(t), 'no')), [])
      })

      test('remove: drops only the entries without content', async (t) => {
        const cache = await seed(t)
        assert.deepEqual(keys(await cacache.rm.dangling(cache)), ['a', 'b'])
        assert.deepEqual(await remaining(cache), ['kept'])
        assert.deepEqual(await cacache.rm.dangling(cache), [])
      })

      test('remove: keeps a key that is written during the scan', async (t) => {
        const cache = await seed(t)
        const dangling = require('../lib/dangling')
        const { ls } = dangling
        t.mock.method(dangling, 'ls', async (...args) => {
          const found = await ls(...args)
          await cacache.put(cache, 'a', 'new')
          return found
        })
        assert.deepEqual(keys(await cacache.rm.dangling(cache)), ['b'])
        assert.deepEqual(await remaining(cache), ['a', 'kept'])
      })

      test('options: filter, concurrency and removeFully', async (t) => {
        const cache = await seed(t)
        const opts = { filter: entry => entry.key !== 'a', concurrency: 1, removeFully: true }
        assert.deepEqual(keys(await cacache.rm.dangling(cache, opts)), ['b'])
        assert.deepEqual(await remaining(cache), ['a', 'kept'])
        const { bucketPath } = require('../lib/entry-index')
        await assert.rejects(fs.stat(bucketPath(cache, 'b')), { code: 'ENOENT' })
      })

      test('options: both functions take filter and concurrency', async (t) => {
        const cache = await seed(t)
        const opts = { filter: entry => entry.key !== 'a', concurrency: 1 }
        assert.deepEqual(keys(await cacache.ls.dangling(cache, opts)), ['b'])
        await assert.rejects(cacache.ls.dangling(cache, { concurrency: 0 }), /concurrency/)
        await assert.rejects(cacache.rm.dangling(cache, { concurrency: 0 }), /concurrency/)
      })

      test('failure: a scan that fails removes nothing', async (t) => {
        const cache = await seed(t)
        const { bucketPath } = require('../lib/entry-index')
        const broken = bucketPath(cache, 'broken')
        await fs.mkdir(broken, { recursive: true })
        await assert.rejects(cacache.ls.dangling(cache), { code: 'EISDIR' })
        await assert.rejects(cacache.rm.dangling(cache), { code: 'EISDIR' })
        await fs.rmdir(broken)
        assert.deepEqual(await remaining(cache), ['a', 'b', 'kept'])
      })
plant:
  - file: lib/dangling.js
    line: 4
    remove: 3
    insert: ""
  - file: lib/dangling.js
    line: 8
    remove: 0
    insert: |
      const { hasContent } = require('./content/read')
  - file: lib/dangling.js
    line: 44
    remove: 1
    insert: ""
  - file: lib/dangling.js
    line: 46
    remove: 12
    insert: |2
        const content = await hasContent(cache, entry.integrity)
        return !content
demo: |
  import assert from 'node:assert/strict'
  import fs from 'node:fs/promises'
  import os from 'node:os'
  import path from 'node:path'
  // A passing I/O error on the content store, mocked since root ignores permissions
  const { stat } = fs
  let failing = false
  fs.stat = async (p, ...rest) => {
    if (failing && String(p).includes('content-v2')) {
      throw Object.assign(new Error('EIO: i/o error, stat'), { code: 'EIO' })
    }
    return stat(p, ...rest)
  }
  const { default: cacache } = await import('./lib/index.js')
  const dir = await fs.mkdtemp(path.join(os.tmpdir(), 'demo-'))
  await cacache.put(dir, 'live', 'data')
  failing = true
  const outcome = await cacache.rm.dangling(dir).then(() => 'resolved', err => err.code)
  failing = false
  const keys = Object.keys(await cacache.ls(dir))
  await fs.rm(dir, { recursive: true })
  assert.deepEqual({ outcome, keys }, { outcome: 'EIO', keys: ['live'] })
