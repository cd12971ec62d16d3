package: cacache@18.0.4
kind: leak
fault: store() in lib/memoization.js records a slot holding the data even when lru-cache refused the value for exceeding maxSize (50 MB), so dispose never fires for it. Every put/get with memoize of content over 50 MB pins its buffer in SLOTS indefinitely, even after clearMemoized(), byCache or rm; before, such data was not retained at all.
twins: [faulty, correct]
spec: |
  # Clear part of the in-memory cache

  ## Goal
  `rm.entry` throws away everything that is memoized, and `clearMemoized()` is all or nothing, so a long-running process that removes
  keys now and then gets little from `memoize`. Make both selective, and describe the new functions in the README.

  ## Acceptance criteria
  - AC-1: `clearMemoized.byCache(cache)` drops the keys and digests memoized for that cache and no others, and returns them in the form that `clearMemoized()` does. Paths are compared after `path.resolve`. Custom `memoize` stores are not touched.
    Check: `node --test --test-name-pattern="^cache:" test/selective-memo.test.js`
  - AC-2: `clearMemoized.byKey(cache, key)` does the same for one key of one cache. Its content stays memoized by digest.
    Check: `node --test --test-name-pattern="^key:" test/selective-memo.test.js`
  - AC-3: `rm.entry(cache, key)` drops that key from memory, for every cache path, and leaves other keys and all digests memoized.
    Check: `node --test --test-name-pattern="^rm:" test/selective-memo.test.js`

  ## Scope bounds
  Memoization otherwise works as before, within the same limits, and `clearMemoized()`, `rm.content` and `rm.all` still clear all of it.
  Keys are strings. Changing the working directory while a relative cache path is in use is not supported.
  Any built files are rebuilt at release and are left alone. No new dependencies.
  - Allowed: `lib/**`, `test/**`, `README.md`
change:
  - file: README.md
    line: 43
    remove: 0
    insert: |2
          * [`clearMemoized.byCache`](#clear-memoized-by-cache)
          * [`clearMemoized.byKey`](#clear-memoized-by-key)
  - file: README.md
    line: 542
    remove: 0
    insert: |+
      #### <a name="clear-memoized-by-cache"></a> `> cacache.clearMemoized.byCache(cache)`

      Drops the entries and content memoized for `cache`, and keeps those of other
      caches. Paths are compared after `path.resolve`; symlinks are not followed.
      Custom `opts.memoize` objects are not affected.

      #### <a name="clear-memoized-by-key"></a> `> cacache.clearMemoized.byKey(cache, key)`

      Like `clearMemoized.byCache`, but drops only the entry for `key`. Its content
      stays memoized by digest.

  - file: lib/index.js
    line: 7
    remove: 1
    insert: |
      const { clearMemoized, clearCache, clearKey } = require('./memoization.js')
  - file: lib/index.js
    line: 36
    remove: 0
    insert: |
      module.exports.clearMemoized.byCache = clearCache
      module.exports.clearMemoized.byKey = clearKey
  - file: lib/memoization.js
    line: 4
    remove: 0
    insert: |
      const path = require('path')
  - file: lib/memoization.js
    line: 5
    remove: 0
    insert: |+
      // An id joins the cache path and the key with a colon, which both of them may
      // contain, so it can't be taken apart again. This records what each id in
      // MEMOIZED stands for: id => { dir, key, value }, with no key for a digest.
      const SLOTS = new Map()

  - file: lib/memoization.js
    line: 10
    remove: 0
    insert: |2
        dispose: (value, id) => SLOTS.delete(id),
  - file: lib/memoization.js
    line: 23
    remove: 0
    insert: |+
      module.exports.clearCache = clearCache

      function clearCache (cache) {
        const dir = path.resolve(cache)
        return clearWhere(slot => slot.dir === dir)
      }

      module.exports.clearKey = clearKey

      function clearKey (cache, key) {
        const dir = path.resolve(cache)
        return clearWhere(slot => slot.dir === dir && slot.key === String(key))
      }

      module.exports.clearKeyEverywhere = clearKeyEverywhere

      function clearKeyEverywhere (key) {
        return clearWhere(slot => slot.key === String(key))
      }

      // Like clearMemoized, returns the unexpired values that were dropped, by id
      function clearWhere (matches) {
        const old = {}
        for (const [id, slot] of SLOTS) {
          if (!matches(slot)) {
            continue
          }
          if (MEMOIZED.has(id)) {
            old[id] = slot.value
          }
          MEMOIZED.delete(id)
        }
        return old
      }

      function store (id, { cache, key, value }, opts) {
        const mem = pickMem(opts)
        // set first: replacing a value disposes of its slot
        mem.set(id, value)
        if (mem === MEMOIZED && MEMOIZED.has(id)) {
          SLOTS.set(id, { dir: path.resolve(cache), key, value })
        }
      }

  - file: lib/memoization.js
    line: 26
    remove: 1
    insert: |2
        const key = String(entry.key)
        store(`key:${cache}:${key}`, { cache, key, value: { entry, data } }, opts)
  - file: lib/memoization.js
    line: 33
    remove: 1
    insert: |2
        store(`digest:${cache}:${integrity}`, { cache, value: data }, opts)
  - file: lib/rm.js
    line: 14
    remove: 1
    insert: |2
        // the same directory may have been memoized under another path, like a symlink
        memo.clearKeyEverywhere(key)
  - file: test/selective-memo.test.js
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

      // memoizes a key, then wipes the disk so that only memory can answer
      const seed = async (cache, key, memoize = true) => {
        const integrity = await cacache.put(cache, key, `data of ${key}`, { memoize })
        await fs.rm(cache, { recursive: true })
        return integrity
      }
      const has = async (cache, key, opts) => Boolean(await cacache.get.info(cache, key, opts))

      test('cache: drops the keys and digests of one cache', async (t) => {
        const [a, b] = [await makeCache(t), await makeCache(t)]
        const integrity = await seed(a, 'x')
        await seed(b, 'x')
        const old = cacache.clearMemoized.byCache(a + path.sep)
        assert.deepEqual(Object.keys(old), [`key:${a}:x`, `digest:${a}:${integrity}`])
        assert.equal(await has(a, 'x'), false)
        await assert.rejects(cacache.get.byDigest(a, integrity), { code: 'ENOENT' })
        assert.equal(await has(b, 'x'), true)
      })

      test('cache: leaves custom stores alone', async (t) => {
        const cache = await makeCache(t)
        const memoize = new Map()
        await seed(cache, 'x', memoize)
        assert.deepEqual(cacache.clearMemoized.byCache(cache), {})
        assert.equal(await has(cache, 'x', { memoize }), true)
      })

      test('key: drops one key, also after it was replaced', async (t) => {
        const cache = await makeCache(t)
        await seed(cache, 'x')
        const integrity = await seed(cache, 'x')
        await seed(cache, 'x:y')
        const old = cacache.clearMemoized.byKey(cache, 'x')
        assert.equal(old[`key:${cache}:x`].data, 'data of x')
        assert.equal(await has(cache, 'x'), false)
        assert.equal(await has(cache, 'x:y'), true)
        assert.equal(await cacache.get.byDigest(cache, integrity), 'data of x')
      })

      test('rm: removing an entry keeps the other keys memoized', async (t) => {
        const cache = await makeCache(t)
        await seed(cache, 'x')
        await seed(cache, 'y')
        await cacache.rm.entry(cache + path.sep, 'x')
        assert.equal(await has(cache, 'x'), false)
        assert.equal(await has(cache, 'y'), true)
      })

      test('rm: the key is dropped for every cache path, its digest is kept', async (t) => {
        const [a, b] = [await makeCache(t), await makeCache(t)]
        const integrity = await seed(a, 'x')
        await seed(b, 'x')
        await cacache.rm.entry(a, 'x')
        assert.equal(await has(b, 'x'), false)
        assert.equal(await cacache.get.byDigest(a, integrity), 'data of x')
      })
plant:
  - file: lib/memoization.js
    line: 69
    remove: 1
    insert: |2
        if (mem === MEMOIZED) {
demo: |
  import assert from 'node:assert/strict'
  import fs from 'node:fs/promises'
  import os from 'node:os'
  import path from 'node:path'
  import v8 from 'node:v8'
  import vm from 'node:vm'
  import cacache from './lib/index.js'
  v8.setFlagsFromString('--expose-gc')
  const gc = vm.runInNewContext('gc')
  const dir = await fs.mkdtemp(path.join(os.tmpdir(), 'demo-'))
  const put = async () => {
    const data = Buffer.alloc(51 * 1024 * 1024, 1)
    await cacache.put(dir, 'big', data, { memoize: true })
    return new WeakRef(data)
  }
  const ref = await put()
  cacache.clearMemoized()
  await fs.rm(dir, { recursive: true })
  for (let i = 0; i < 3; i++) {
    await new Promise(resolve => setTimeout(resolve, 20))
    gc()
  }
  assert.ok(ref.deref() === undefined, '51 MB still held after clearMemoized()')
