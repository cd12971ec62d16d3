package: avvio@9.1.0
kind: lost-behaviour
fault: With the profile option, the constructor puts an internal task on _readyQ, so the root callback's `_readyQ.length() === 0` test is never true. When a 'preReady' listener throws and the app has no ready() callback (it uses the started callback or 'start'), the error used to be thrown; now it is swallowed and 'start' fires on a boot that failed.
twins: [faulty, correct]
spec: |
  # Boot profile

  ## Goal
  Finding the plugin that makes a boot slow means walking `toJSON()` by hand. Add a `profile` option that emits a
  `'profile'` event with `{ error, plugins }`, a ranked view of that same tree, with type declarations and README lines.

  ## Acceptance criteria
  - AC-1: `plugins` has `{ name, parents, total, self }` for each finished node below the root of the `toJSON()` tree, sorted by `self`, largest first. `self` is `total` less the time of its finished children, and never negative.
    Check: `node --test --test-name-pattern="^ranking" test/profile.test.js`
  - AC-2: The event is emitted once, when the ready queue is about to run: after `'preReady'` and before the first `ready` callback.
    Check: `node --test --test-name-pattern="^timing" test/profile.test.js`
  - AC-3: If a plugin fails and no `after` handles it, `error` is that error and `ready` still receives it. After a clean boot it is `null`.
    Check: `node --test --test-name-pattern="^failure" test/profile.test.js`
  - AC-4: `profile` is off by default and takes a boolean or `{ threshold }`, which leaves out entries whose `self` is lower. Other values throw `AVV_ERR_PROFILE_NOT_VALID`.
    Check: `node --test --test-name-pattern="^option" test/profile.test.js`

  ## Scope bounds
  Profiling only observes: existing behaviour stays as it is. How the tree is recorded is not being changed.
  - Allowed: `boot.js`, `lib/**`, `index.d.ts`, `README.md`, `test/profile.test.js`
change:
  - file: README.md
    line: 123
    remove: 0
    insert: |
      * `profile`: `true` or `{ threshold }` to emit the `'profile'` event. Plugins whose
        own time is below `threshold` millis (default `0`) are left out.
  - file: README.md
    line: 128
    remove: 0
    insert: |
      * `'profile'` fired once with `{ error, plugins }` before the first `ready` callback,
        if the `profile` option is set. `plugins` lists `{ name, parents, total, self }`, slowest
        first; `self` is the load time in millis without nested plugins, `total` includes them.
  - file: boot.js
    line: 19
    remove: 0
    insert: |
      const { normalizeProfile, rankPlugins } = require('./lib/profile')
  - file: boot.js
    line: 49
    remove: 0
    insert: |2
        this._profile = normalizeProfile(opts.profile)
  - file: boot.js
    line: 116
    remove: 0
    insert: |2
      
          if (this._profile) {
            this._emitProfile()
          }
  - file: boot.js
    line: 377
    remove: 0
    insert: |+
      Boot.prototype._emitProfile = function () {
        this.emit('profile', {
          error: this._error || null,
          plugins: rankPlugins(this.pluginTree.toJSON(), this._profile.threshold)
        })
      }

  - file: index.d.ts
    line: 28
    remove: 0
    insert: |2
          profile?: boolean | { threshold?: number };
  - file: index.d.ts
    line: 30
    remove: 0
    insert: |2+
        interface Profile {
          error: Error | null;
          plugins: Array<{ name: string; parents: string[]; total: number; self: number }>;
        }

  - file: index.d.ts
    line: 45
    remove: 0
    insert: |2
          on(event: "profile", listener: (profile: Profile) => void): this;
  - file: lib/errors.js
    line: 22
    remove: 0
    insert: |2
        AVV_ERR_PROFILE_NOT_VALID: createError(
          'AVV_ERR_PROFILE_NOT_VALID',
          "The 'profile' option must be a boolean or an object with a non-negative 'threshold'"
        ),
  - file: lib/profile.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      const { AVV_ERR_PROFILE_NOT_VALID } = require('./errors')

      /**
       * @typedef {object} ProfileEntry
       * @property {string} name
       * @property {Array<string>} parents names of the enclosing plugins, outermost first
       * @property {number} total millis, nested plugins included
       * @property {number} self millis, nested plugins excluded
       */

      /**
       * @param {boolean|{ threshold?: number }} [option]
       * @returns {{ threshold: number }|null} null if profiling is off
       */
      function normalizeProfile (option) {
        if (option === undefined || option === false) {
          return null
        }

        if (option === true) {
          return { threshold: 0 }
        }

        if (option === null || typeof option !== 'object' || Array.isArray(option)) {
          throw new AVV_ERR_PROFILE_NOT_VALID()
        }

        const { threshold = 0 } = option
        if (!Number.isFinite(threshold) || threshold < 0) {
          throw new AVV_ERR_PROFILE_NOT_VALID()
        }

        return { threshold }
      }

      /**
       * @param {import('./time-tree').TimeTreeNode} root
       * @param {number} threshold
       * @returns {Array<ProfileEntry>} slowest first
       */
      function rankPlugins (root, threshold) {
        const entries = []

        function visit (node, parents) {
          for (const child of node.nodes) {
            // a node can outlive a parent that timed out
            if (child.stop !== null) {
              const nested = child.nodes.reduce((sum, { diff }) => sum + Math.max(diff, 0), 0)
              const self = Math.max(child.diff - nested, 0)
              entries.push({ name: child.label, parents: [...parents], total: child.diff, self })
            }
            visit(child, [...parents, child.label])
          }
        }

        visit(root, [])

        return entries
          .filter(({ self }) => self >= threshold)
          .sort((a, b) => b.self - a.self)
      }

      module.exports = {
        normalizeProfile,
        rankPlugins
      }
  - file: test/profile.test.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      const assert = require('node:assert/strict')
      const { test } = require('node:test')
      const { setTimeout: sleep } = require('node:timers/promises')
      const boot = require('..')

      async function profileOf (opts, register) {
        const app = boot({}, opts)
        const profiles = []
        app.on('profile', (profile) => profiles.push(profile))
        register(app)
        await app.ready()
        return profiles
      }

      function nested (app) {
        app.use(async function outer (server) {
          server.use(async function inner () { await sleep(120) })
        })
      }

      test('ranking: own time, slowest first', async () => {
        const [{ plugins }] = await profileOf({ profile: true }, nested)
        const [inner, outer] = plugins

        assert.deepEqual(plugins.map(({ name, parents }) => [name, parents]), [['inner', ['outer']], ['outer', []]])
        assert.ok(inner.self >= 100)
        assert.equal(outer.self, outer.total - inner.total)
      })

      test('timing: once, between preReady and the ready callbacks', async () => {
        const app = boot({}, { profile: true, autostart: false })
        const events = []
        app.on('preReady', () => events.push('preReady'))
        app.on('profile', ({ error }) => events.push(['profile', error]))
        app.use(async function plugin () {})

        await sleep(10)
        assert.deepEqual(events, [])

        app.ready(() => { events.push('ready') })
        await app.ready()
        assert.deepEqual(events, ['preReady', ['profile', null], 'ready'])
      })

      test('failure: the error reaches the profile and ready()', async () => {
        const app = boot({}, { profile: true })
        const failure = new Error('kaboom')
        let profile
        app.on('profile', (result) => { profile = result })
        app.use(async function broken () { throw failure })
        app.use(async function skipped () {})

        await assert.rejects(app.ready(), failure)
        assert.equal(profile.error, failure)
        assert.deepEqual(profile.plugins.map(({ name }) => name), ['broken'])
      })

      test('option: threshold, default and invalid values', async () => {
        const [{ plugins }] = await profileOf({ profile: { threshold: 90 } }, nested)
        assert.deepEqual(plugins.map(({ name }) => name), ['inner'])

        assert.deepEqual(await profileOf({}, () => {}), [])

        for (const profile of ['yes', null, { threshold: -1 }, { threshold: '5' }]) {
          assert.throws(() => boot({}, { profile }), { code: 'AVV_ERR_PROFILE_NOT_VALID' })
        }
      })
plant:
  - file: boot.js
    line: 83
    remove: 0
    insert: |2+
        if (this._profile) {
          // first in line, and without parameters so that a boot error is passed on
          this._readyQ.push(() => this._emitProfile())
        }

  - file: boot.js
    line: 118
    remove: 4
    insert: ""
demo: |
  import assert from 'node:assert/strict';
  import { createRequire } from 'node:module';
  const require = createRequire(import.meta.url);
  const boot = require('./boot.js');
  let thrown = null;
  let started = false;
  process.once('uncaughtException', (err) => { thrown = err; });
  const app = boot({}, { profile: true }, () => { started = true; });
  app.use(async function plugin () {});
  app.on('preReady', () => { throw new Error('bad config'); });
  await new Promise((resolve) => setTimeout(resolve, 200));
  process.removeAllListeners('uncaughtException');
  assert.deepEqual({ thrown: thrown?.message, started }, { thrown: 'bad config', started: false });
