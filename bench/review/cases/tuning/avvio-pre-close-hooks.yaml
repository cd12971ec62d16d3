package: avvio@9.1.0
kind: ordering
fault: _beginShutdown() in boot.js puts each preClose hook on the close queue as a separate task, and onClose() unshifts onto that same queue. An onClose callback registered while a hook is running (say a resource opened lazily by a request being drained) jumps ahead of the remaining hooks, so it releases the resource before they run; AC-1 requires all hooks to finish first.
twins: [faulty, correct]
spec: |
  # preClose hooks

  ## Goal
  `onClose` callbacks run in reverse order of registration, so a plugin cannot count on finishing its work before other
  plugins release what it needs. Add `app.preClose(func([context], [done]))` for a first phase of the shutdown, with type
  declarations and a README section.

  ## Acceptance criteria
  - AC-1: On `close()`, hooks run one at a time in registration order, and the `onClose` callbacks run after them, in their usual order. A hook with two parameters calls `done`; any other is synchronous or returns a promise.
    Check: `node --test --test-name-pattern="^order" test/pre-close.test.js`
  - AC-2: A hook that throws, rejects or passes an error does not stop the shutdown. As with `onClose`, `close` receives the last error.
    Check: `node --test --test-name-pattern="^errors" test/pre-close.test.js`
  - AC-3: Each hook runs once, however often `close()` is called. Adding one after the shutdown has begun, which is when the first hook or callback is about to run, throws `AVV_ERR_ALREADY_CLOSING`.
    Check: `node --test --test-name-pattern="^once" test/pre-close.test.js`
  - AC-4: The method is added to a wrapped server only under the name given in `expose.preClose`; the hook's context is then the instance it was called on. A non-function throws `AVV_ERR_CALLBACK_NOT_FN`.
    Check: `node --test --test-name-pattern="^expose" test/pre-close.test.js`

  ## Scope bounds
  Existing behaviour stays as it is, including which of several `close()` calls receives an error. Hooks have no timeout.
  - Allowed: `boot.js`, `lib/**`, `index.d.ts`, `README.md`, `test/pre-close.test.js`
change:
  - file: README.md
    line: 84
    remove: 0
    insert: |2
        * <a href="#preClose"><code>avvio.<b>preClose()</b></code></a>
  - file: README.md
    line: 489
    remove: 0
    insert: |+
      <a name="preClose"></a>
      ### app.preClose(func([context], [done]))

      Registers a hook for the first phase of the shutdown, while everything that `onClose` releases is still usable.
      Hooks run one at a time, in the order they were added, before the `onClose` callbacks.

      ```js
      const server = {}
      const app = require('avvio')(server, { expose: { preClose: 'preClose' } })

      server.preClose(async function (context) {
        await drainRequests()
      })
      ```

      A hook with two parameters must call `done`; any other may return a promise. A failing hook does not stop the
      shutdown, and `close` receives the last error. Adding a hook once the shutdown has begun throws
      `AVV_ERR_ALREADY_CLOSING`.

      The method is added to the server only if `expose.preClose` names it. `context` is then the instance it was called on.

      -------------------------------------------------------

  - file: boot.js
    line: 8
    remove: 0
    insert: |2
        AVV_ERR_ALREADY_CLOSING,
  - file: boot.js
    line: 23
    remove: 0
    insert: |
      const { runHooks } = require('./lib/pre-close')
  - file: boot.js
    line: 89
    remove: 0
    insert: |2+
        this._preCloseHooks = []
        this._closing = false

  - file: boot.js
    line: 205
    remove: 0
    insert: |2
          preClose: preCloseKey,
  - file: boot.js
    line: 249
    remove: 0
    insert: |2+
        // opt-in, as the server may have a preClose of its own
        if (preCloseKey) {
          if (server[preCloseKey]) {
            throw new AVV_ERR_EXPOSE_ALREADY_DEFINED(preCloseKey, 'preClose')
          }
          server[preCloseKey] = function (func) {
            instance._addPreClose(func, this, preCloseKey)
            return this
          }
        }

  - file: boot.js
    line: 302
    remove: 0
    insert: |+
      Boot.prototype.preClose = function (func) {
        this._addPreClose(func, this._server, 'preClose')
        return this
      }

      Boot.prototype._addPreClose = function (func, context, name) {
        if (typeof func !== 'function') {
          throw new AVV_ERR_CALLBACK_NOT_FN(name, typeof func)
        }

        if (this._closing) {
          throw new AVV_ERR_ALREADY_CLOSING()
        }

        this._preCloseHooks.push({ func, context })
      }

      Boot.prototype._beginShutdown = function () {
        this._closing = true

        // taking the hooks leaves nothing for a further close() to run again
        const hooks = this._preCloseHooks.splice(0)
        if (hooks.length > 0) {
          this.onClose((context, done) => runHooks(hooks, done))
        }

        this._closeQ.resume()
      }

  - file: boot.js
    line: 323
    remove: 1
    insert: |2
          process.nextTick(this._beginShutdown.bind(this))
  - file: index.d.ts
    line: 25
    remove: 0
    insert: |2
            preClose?: string;
  - file: index.d.ts
    line: 49
    remove: 0
    insert: |2+
          preClose(fn: (context: context<I>, done: (err?: Error) => void) => unknown): this;

  - file: lib/errors.js
    line: 22
    remove: 0
    insert: |2
        AVV_ERR_ALREADY_CLOSING: createError(
          'AVV_ERR_ALREADY_CLOSING',
          'Cannot add a preClose hook, the shutdown has already begun'
        ),
  - file: lib/pre-close.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      const { isPromiseLike } = require('./is-promise-like')
      const { kAvvio } = require('./symbols')

      /**
       * @typedef {object} PreCloseHook
       * @property {Function} func
       * @property {*} context the instance that the hook was registered on
       */

      /**
       * Runs a hook in any of its signatures. The callback is called once, asynchronously.
       *
       * @param {PreCloseHook} hook
       * @param {(err?: Error) => void} callback
       */
      function runHook ({ func, context }, callback) {
        let completed = false

        function done (err) {
          if (!completed) {
            completed = true
            process.nextTick(callback, err)
          }
        }

        try {
          const result = func(context, done)

          if (isPromiseLike(result) && !result[kAvvio]) {
            result.then(() => func.length < 2 && done(), done)
          } else if (func.length < 2) {
            done()
          }
        } catch (err) {
          done(err)
        }
      }

      /**
       * Runs the hooks one at a time, and reports the last error.
       *
       * @param {Array<PreCloseHook>} hooks
       * @param {(err?: Error) => void} callback
       */
      function runHooks (hooks, callback) {
        let index = 0
        let lastError

        function next (err) {
          lastError = err || lastError

          if (index < hooks.length) {
            runHook(hooks[index++], next)
          } else {
            callback(lastError)
          }
        }

        next()
      }

      module.exports = {
        runHooks
      }
  - file: test/pre-close.test.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      const assert = require('node:assert/strict')
      const { test } = require('node:test')
      const { setTimeout: sleep } = require('node:timers/promises')
      const boot = require('..')

      test('order: hooks in sequence, then onClose, then close', async () => {
        const app = boot()
        const calls = []

        app.onClose(() => { calls.push('onClose 1') })
        app.preClose(async () => {
          await sleep(10)
          calls.push('promise')
        })
        app.use(async function plugin (server) {
          server.preClose((context, done) => setTimeout(() => {
            calls.push('callback')
            done()
          }, 5))
          server.preClose(() => { calls.push('sync') })
          server.onClose(() => { calls.push('onClose 2') })
        })

        await app.close()
        assert.deepEqual(calls, ['promise', 'callback', 'sync', 'onClose 2', 'onClose 1'])
      })

      test('errors: the shutdown goes on and close gets the last one', async () => {
        const app = boot()
        const calls = []

        app.preClose(() => { throw new Error('thrown') })
        app.preClose((context, done) => done(new Error('passed')))
        app.preClose(async () => { throw new Error('rejected') })
        app.preClose(() => { calls.push('hook') })
        app.onClose(() => { calls.push('onClose') })

        await assert.rejects(app.close(), /rejected/)
        assert.deepEqual(calls, ['hook', 'onClose'])
      })

      test('once: overlapping and repeated close calls', async () => {
        const app = boot()
        const calls = []

        app.onClose(() => { calls.push('onClose') })
        app.preClose(async () => {
          await sleep(10)
          assert.throws(() => app.preClose(() => {}), { code: 'AVV_ERR_ALREADY_CLOSING' })
          calls.push('hook')
        })

        await Promise.all([app.close(), app.close()])
        await app.close()
        assert.deepEqual(calls, ['hook', 'onClose'])
      })

      test('expose: opt-in, with the registering instance as context', async () => {
        const plain = {}
        boot(plain)
        assert.equal(plain.preClose, undefined)

        const server = {}
        const app = boot(server, { expose: { preClose: 'drain' } })
        app.override = (parent) => Object.create(parent)

        let child, seen
        server.use(async function plugin (instance) {
          child = instance
          instance.drain((context) => { seen = context })
        })
        assert.throws(() => server.drain('nope'), { code: 'AVV_ERR_CALLBACK_NOT_FN' })

        await server.close()
        assert.notEqual(child, server)
        assert.equal(seen, child)
      })
plant:
  - file: boot.js
    line: 24
    remove: 1
    insert: |
      const { runHook } = require('./lib/pre-close')
  - file: boot.js
    line: 341
    remove: 2
    insert: |2
        for (const hook of hooks.reverse()) {
          this.onClose((context, done) => runHook(hook, done))
  - file: lib/pre-close.js
    line: 41
    remove: 23
    insert: ""
  - file: lib/pre-close.js
    line: 65
    remove: 1
    insert: |2
        runHook
demo: |
  import assert from 'node:assert/strict';
  import { createRequire } from 'node:module';
  const require = createRequire(import.meta.url);
  const boot = require('./boot.js');
  const app = boot();
  const calls = [];
  app.preClose(async () => {
    calls.push('drain');
    app.onClose(() => { calls.push('release'); }); // a drained request opens a connection lazily
  });
  app.preClose(async () => { calls.push('flush'); });
  await app.close();
  assert.deepEqual(calls, ['drain', 'flush', 'release']);
