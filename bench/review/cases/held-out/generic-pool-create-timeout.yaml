package: generic-pool@3.9.0
kind: leak
fault: _receiveLateResource in lib/Pool.js admits a late resource whenever there is spare capacity, even after drain() and clear(), which no longer wait for a timed-out create. A create that times out and resolves after shutdown puts a live resource in the dead pool, and factory.destroy is never called for it; it should be destroyed (the base always destroyed it).
twins: [faulty, correct]
spec: |
  # A timeout for factory.create

  ## Goal
  A `factory.create` call that hangs holds one of the pool's slots for ever. The option `createTimeoutMillis` (off by default) lets the pool stop waiting for it.

  ## Acceptance criteria
  - AC-1: A create call that outlasts the timeout counts as a failed one: `factoryCreateError` is emitted with an error named `TimeoutError`, its slot is freed, and a waiting client gets a new attempt.
    Check: `node --test --test-name-pattern="^timeout:" test/create-timeout.test.js`
  - AC-2: A resource that arrives after its timeout is not abandoned: a running pool with room takes it in, and otherwise it goes to `factory.destroy`. It is never taken in beyond `max`.
    Check: `node --test --test-name-pattern="^late:" test/create-timeout.test.js`
  - AC-3: A create call that rejects after its timeout is not reported again, and causes no unhandled rejection.
    Check: `node --test --test-name-pattern="^rejection:" test/create-timeout.test.js`
  - AC-4: `clear()` waits for a hung create call no longer than the timeout.
    Check: `node --test --test-name-pattern="^shutdown:" test/create-timeout.test.js`
  - AC-5: The option is documented and typed.
    Check: `node --test test/create-timeout.test.js`
    Assert: README.md and index.d.ts cover `createTimeoutMillis`.

  ## Scope bounds
  Pools without the option behave as before. As with a rejected create call, there is no back-off, and no retry just to reach `min`. No new dependency. Any built files are rebuilt at release: leave them alone.
  - Allowed: `lib/**`, `README.md`, `index.d.ts`, `test/create-timeout.test.js`
change:
  - file: README.md
    line: 132
    remove: 0
    insert: |
      - `createTimeoutMillis`: max milliseconds the pool will wait for `factory.create`. After that the call counts as failed: `factoryCreateError` is emitted and its slot is free for another attempt. If the resource still arrives, a running pool with room takes it in; otherwise it is destroyed. (default no limit), if supplied should be a non-zero positive integer.
  - file: README.md
    line: 222
    remove: 1
    insert: |
      - `factoryCreateError` : emitted when a promise returned by `factory.create` is rejected, or with a `TimeoutError` when it outlasts `createTimeoutMillis`. If this event has no listeners then the `error` will be silently discarded
  - file: index.d.ts
    line: 42
    remove: 0
    insert: |2
          createTimeoutMillis?: number;
  - file: lib/Pool.js
    line: 17
    remove: 0
    insert: |
      const withDeadline = require("./withDeadline");
  - file: lib/Pool.js
    line: 320
    remove: 7
    insert: |2
          const wrappedFactoryPromise = this._applyCreateTimeout(
            this._Promise.resolve(factoryPromise)
          ).then(resource => {
            this._admit(new PooledResource(resource));
          });
  - file: lib/Pool.js
    line: 342
    remove: 0
    insert: |2+
        _applyCreateTimeout(promise) {
          if (!this._config.createTimeoutMillis) {
            return promise;
          }
          return withDeadline(promise, {
            Promise: this._Promise,
            millis: this._config.createTimeoutMillis,
            message: "create timed out",
            onLate: resource => this._receiveLateResource(resource)
          });
        }

        _admit(pooledResource) {
          this._allObjects.add(pooledResource);
          this._addPooledResourceToAvailableObjects(pooledResource);
        }

  - file: lib/Pool.js
    line: 343
    remove: 0
    insert: |2
         * Deal with a resource whose creation had timed out. Its slot was given up
         * at the time, and may since have gone to another resource.
  - file: lib/Pool.js
    line: 345
    remove: 0
    insert: |2
        _receiveLateResource(resource) {
          const pooledResource = new PooledResource(resource);

          if (this._draining === false && this.spareResourceCapacity > 0) {
            this._admit(pooledResource);
            this._dispense();
            return;
          }

          try {
            this._destroy(pooledResource);
          } catch (reason) {
            this.emit(FACTORY_DESTROY_ERROR, reason);
          }
        }

        /**
         * @private
         */
  - file: lib/PoolDefaults.js
    line: 24
    remove: 0
    insert: |2
          this.createTimeoutMillis = null;
  - file: lib/PoolOptions.js
    line: 27
    remove: 0
    insert: |2
         * @param {Number} [opts.createTimeoutMillis=null]
         *   Delay in milliseconds after which the pool stops waiting for a `create` call and emits a factoryCreateError event. optional.
         *   Default: undefined. Should be positive and non-zero
  - file: lib/PoolOptions.js
    line: 78
    remove: 0
    insert: |2+
          if (opts.createTimeoutMillis > 0) {
            this.createTimeoutMillis = Math.ceil(opts.createTimeoutMillis);
          }

  - file: lib/withDeadline.js
    line: 1
    remove: 0
    insert: |
      "use strict";

      const errors = require("./errors");

      // setTimeout fires at once for anything longer
      const MAX_DELAY = 0x7fffffff;

      /**
       * Settles as `operation` does, or rejects with a TimeoutError if that takes too long.
       * The operation itself carries on: a value that it yields after the deadline goes to
       * `opts.onLate`, and a late rejection is dropped.
       *
       * @param  {Promise} operation
       * @param  {Object} opts
       * @param  {typeof Promise} opts.Promise
       * @param  {Number} opts.millis
       * @param  {String} opts.message message of the TimeoutError
       * @param  {Function} opts.onLate
       * @return {Promise}
       */
      module.exports = function withDeadline(operation, opts) {
        return new opts.Promise((resolve, reject) => {
          let expired = false;

          const timer = setTimeout(() => {
            expired = true;
            reject(new errors.TimeoutError(opts.message));
          }, Math.min(opts.millis, MAX_DELAY));

          operation.then(
            value => {
              clearTimeout(timer);
              if (expired) {
                opts.onLate(value);
              } else {
                resolve(value);
              }
              return null;
            },
            reason => {
              clearTimeout(timer);
              reject(reason);
            }
          );
        });
      };
  - file: test/create-timeout.test.js
    line: 1
    remove: 0
    insert: |
      "use strict";

      const test = require("node:test");
      const assert = require("node:assert");
      const { setImmediate: tick, setTimeout: sleep } = require("node:timers/promises");
      const { once } = require("node:events");
      const { createPool } = require("..");

      // Each create call stays pending until the test settles it through `calls`.
      function setup(opts) {
        const calls = [];
        const destroyed = [];
        const errors = [];
        const pool = createPool(
          {
            create: () =>
              new Promise((resolve, reject) => calls.push({ resolve, reject })),
            destroy: async resource => destroyed.push(resource)
          },
          Object.assign({ max: 1, createTimeoutMillis: 20 }, opts)
        );
        pool.on("factoryCreateError", err => errors.push(err));
        const timedOut = () => once(pool, "factoryCreateError");
        return { pool, calls, destroyed, errors, timedOut };
      }

      test("timeout: is reported, and a waiting client gets a new attempt", async () => {
        const { pool, calls, errors, timedOut } = setup();
        const acquired = pool.acquire();
        await timedOut();
        assert.strictEqual(errors[0].name, "TimeoutError");
        assert.strictEqual(calls.length, 2);
        calls[1].resolve("second");
        assert.strictEqual(await acquired, "second");
        await sleep(40);
        assert.strictEqual(errors.length, 1);
      });

      test("timeout: there is none by default", async () => {
        const { pool, calls, errors } = setup({ createTimeoutMillis: undefined });
        const acquired = pool.acquire();
        await sleep(40);
        calls[0].resolve("slow");
        assert.strictEqual(await acquired, "slow");
        assert.deepStrictEqual(errors, []);
      });

      test("late: a resource is taken in when there is room", async () => {
        const { pool, calls, destroyed, timedOut } = setup({ min: 1 });
        await timedOut();
        assert.strictEqual(pool.size, 0);
        calls[0].resolve("late");
        await tick();
        assert.strictEqual(await pool.acquire(), "late");
        assert.deepStrictEqual(destroyed, []);
      });

      test("late: a resource is destroyed when its slot is taken", async () => {
        const { pool, calls, destroyed, timedOut } = setup();
        const acquired = pool.acquire();
        await timedOut();
        calls[0].resolve("late");
        calls[1].resolve("second");
        assert.strictEqual(await acquired, "second");
        assert.deepStrictEqual(destroyed, ["late"]);
        assert.strictEqual(pool.size, 1);
      });

      test("rejection: a late one is not reported again", async () => {
        const { calls, errors, timedOut } = setup({ min: 1 });
        await timedOut();
        calls[0].reject(new Error("refused"));
        await tick();
        assert.deepStrictEqual(errors.map(err => err.name), ["TimeoutError"]);
      });

      test("shutdown: a hung create does not block it", async () => {
        const { pool, calls, destroyed } = setup({ min: 2, max: 2 });
        calls[0].resolve("first");
        await pool.drain();
        await pool.clear();
        assert.deepStrictEqual(destroyed, ["first"]);
        assert.strictEqual(pool.size, 0);
      });
plant:
  - file: lib/Pool.js
    line: 366
    remove: 1
    insert: |2
          if (this.spareResourceCapacity > 0) {
demo: |
  import assert from 'node:assert';
  import { setTimeout as sleep } from 'node:timers/promises';
  import genericPool from './index.js';

  let open = 0;
  const pool = genericPool.createPool({
    create: async () => { await sleep(100); open++; return {}; },
    destroy: async () => { open--; }
  }, { min: 1, max: 1, createTimeoutMillis: 20 });
  await pool.drain();
  await pool.clear();
  await sleep(250);
  assert.strictEqual(open, 0, 'a resource is still open after drain() and clear()');
