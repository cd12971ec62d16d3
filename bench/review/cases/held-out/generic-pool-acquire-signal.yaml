package: generic-pool@3.9.0
kind: ordering
fault: drain() (__allResourceRequestsSettled in lib/Pool.js, left unchanged) waits only for the last queued request, which an abort can now settle ahead of the others. With a resource on loan, A and B waiting, drain() called and B aborted, drain resolves on the first release while A holds the resource, so the following clear() misses it; drain should resolve only after A has been served and has released.
twins: [faulty]
spec: |
  # Cancel a waiting acquire

  ## Goal
  A caller that no longer needs a resource can stop waiting for one: `pool.acquire(priority, { signal })` takes an AbortSignal.

  ## Acceptance criteria
  - AC-1: When the signal aborts while the request waits, it rejects with an error named `AbortError` whose `cause` is the signal's reason. It stops counting towards `pending` and `maxWaitingClients` at once, and the other requests are served in their usual order.
    Check: `node --test --test-name-pattern="^waiting:" test/acquire-signal.test.js`
  - AC-2: A signal that is already aborted rejects in the same way, and a `signal` that is neither `undefined` nor an AbortSignal rejects with a TypeError. Neither creates a resource.
    Check: `node --test --test-name-pattern="^upfront:" test/acquire-signal.test.js`
  - AC-3: Once a request has settled, the pool keeps no listener on its signal, and a later abort does nothing.
    Check: `node --test --test-name-pattern="^settled:" test/acquire-signal.test.js`
  - AC-4: `pool.use(fn, priority, { signal })` passes the signal on to `acquire`.
    Check: `node --test --test-name-pattern="^use:" test/acquire-signal.test.js`
  - AC-5: The feature is documented and typed.
    Check: `node --test test/acquire-signal.test.js`
    Assert: README.md and index.d.ts cover the new argument of `acquire` and `use`.

  ## Scope bounds
  What README.md promises for priorities, timeouts, draining and eviction still holds, with or without signals. A `create` or `validate` call that has already started is not cancelled, and is treated as it is after an acquire timeout. No new dependency. Any built files are rebuilt at release: leave them alone.
  - Allowed: `lib/**`, `README.md`, `index.d.ts`, `test/acquire-signal.test.js`
change:
  - file: README.md
    line: 159
    remove: 1
    insert: |
      `acquire` takes two optional arguments:
  - file: README.md
    line: 162
    remove: 0
    insert: |
      - `options.signal`: optional, an `AbortSignal`, as in `pool.acquire(0, { signal })`. If it aborts before a resource is handed over, the request leaves the queue and rejects with an `AbortError` whose `cause` is the signal's reason. A later abort has no effect: you still have to release the resource.
  - file: README.md
    line: 263
    remove: 0
    insert: |
      - `options`: Optionally, the options for [`acquire`](#poolacquire). A signal cancels the wait for a resource, not `fn`.
  - file: index.d.ts
    line: 19
    remove: 1
    insert: |2
          acquire(priority?: number, options?: AcquireOptions): Promise<T>;
  - file: index.d.ts
    line: 24
    remove: 1
    insert: |2
          use<U>(cb: (resource: T) => U | Promise<U>, priority?: number, options?: AcquireOptions): Promise<U>;
  - file: index.d.ts
    line: 29
    remove: 0
    insert: |+
      export interface AcquireOptions {
          signal?: AbortSignal;
      }

  - file: lib/Deque.js
    line: 65
    remove: 0
    insert: |2+
        /**
         * removes the first occurrence of an element
         * @param  {any} element
         * @return {Boolean} was the element in the queue
         */
        remove(element) {
          for (let node = this._list.head; node !== null; node = node.next) {
            if (node.data === element) {
              this._list.remove(node);
              return true;
            }
          }
          return false;
        }

  - file: lib/Pool.js
    line: 17
    remove: 0
    insert: |
      const isAbortSignal = require("./utils").isAbortSignal;
      const AbortError = require("./errors").AbortError;
  - file: lib/Pool.js
    line: 437
    remove: 0
    insert: |2
         * @param {Object} [options]
         * @param {AbortSignal} [options.signal]
         *   Optional.  Withdraws the request if it aborts while the caller is waiting.
  - file: lib/Pool.js
    line: 440
    remove: 1
    insert: |2+
        acquire(priority, options) {
          const signal = options ? options.signal : undefined;

          if (signal !== undefined && !isAbortSignal(signal)) {
            return this._Promise.reject(
              new TypeError("options.signal must be an AbortSignal")
            );
          }

          if (signal && signal.aborted) {
            return this._Promise.reject(new AbortError(signal.reason));
          }

  - file: lib/Pool.js
    line: 468
    remove: 0
    insert: |2
          if (signal) {
            resourceRequest.watchSignal(signal, () => {
              this._waitingClientsQueue.remove(resourceRequest);
            });
          }
  - file: lib/Pool.js
    line: 476
    remove: 0
    insert: |2
         * @param  {Number} [priority] [passed to acquire]
         * @param  {Object} [options] [passed to acquire]
  - file: lib/Pool.js
    line: 478
    remove: 2
    insert: |2
        use(fn, priority, options) {
          return this.acquire(priority, options).then(resource => {
  - file: lib/Pool.js
    line: 593
    remove: 3
    insert: |2
            // wait for last waiting client to be settled, then look again:
            // it may have given up while those ahead of it are still waiting
            return reflector(this._waitingClientsQueue.tail.promise).then(() =>
              this.__allResourceRequestsSettled()
            );
  - file: lib/PriorityQueue.js
    line: 50
    remove: 0
    insert: |2+
        remove(obj) {
          return this._slots.some(slot => slot.remove(obj));
        }

  - file: lib/ResourceRequest.js
    line: 26
    remove: 0
    insert: |2
          this._unwatch = null;
  - file: lib/ResourceRequest.js
    line: 61
    remove: 0
    insert: |2+
        /**
         * Reject this request if the signal aborts while it is pending
         * @param {AbortSignal} signal
         * @param {Function} onAbort called synchronously, just before the rejection
         */
        watchSignal(signal, onAbort) {
          const listener = () => {
            onAbort();
            this.reject(new errors.AbortError(signal.reason));
          };
          signal.addEventListener("abort", listener);
          this._unwatch = () => signal.removeEventListener("abort", listener);
        }

        unwatchSignal() {
          if (this._unwatch) {
            this._unwatch();
          }
          this._unwatch = null;
        }

  - file: lib/ResourceRequest.js
    line: 67
    remove: 0
    insert: |2
          this.unwatchSignal();
  - file: lib/ResourceRequest.js
    line: 72
    remove: 0
    insert: |2
          this.unwatchSignal();
  - file: lib/errors.js
    line: 25
    remove: 0
    insert: |+
      class AbortError extends ExtendableError {
        constructor(cause) {
          super("ResourceRequest was aborted");
          this.cause = cause;
        }
      }

  - file: lib/errors.js
    line: 26
    remove: 0
    insert: |2
        AbortError: AbortError,
  - file: lib/utils.js
    line: 14
    remove: 0
    insert: |
      
      /**
       * Duck-types an AbortSignal, so that polyfills work too.
       * @param  {any} value
       * @return {Boolean}
       */
      exports.isAbortSignal = function(value) {
        return (
          Boolean(value) &&
          typeof value.aborted === "boolean" &&
          typeof value.addEventListener === "function" &&
          typeof value.removeEventListener === "function"
        );
      };
  - file: test/acquire-signal.test.js
    line: 1
    remove: 0
    insert: |
      "use strict";

      const test = require("node:test");
      const assert = require("node:assert");
      const { setImmediate: tick } = require("node:timers/promises");
      const { getEventListeners } = require("node:events");
      const { createPool } = require("..");

      function makePool(opts) {
        let id = 0;
        return createPool(
          { create: async () => ({ id: id++ }), destroy: async () => {} },
          Object.assign({ max: 1 }, opts)
        );
      }

      test("waiting: an abort rejects the request and frees its place", async () => {
        const pool = makePool({ maxWaitingClients: 1 });
        const held = await pool.acquire();
        const controller = new AbortController();
        const aborted = pool.acquire(0, { signal: controller.signal });
        controller.abort("gone");
        assert.strictEqual(pool.pending, 0);
        const next = pool.acquire();
        pool.release(held);
        await assert.rejects(aborted, { name: "AbortError", cause: "gone" });
        assert.strictEqual(await next, held);
      });

      test("waiting: the others are served in their usual order", async () => {
        const pool = makePool({ priorityRange: 2 });
        const held = await pool.acquire();
        const controller = new AbortController();
        const served = [];
        const job = name => async () => served.push(name);
        const all = Promise.allSettled([
          pool.use(job("low"), 1),
          pool.use(job("aborted"), 1, { signal: controller.signal }),
          pool.use(job("last"), 1),
          pool.use(job("high"), 0)
        ]);
        controller.abort();
        pool.release(held);
        await all;
        assert.deepStrictEqual(served, ["high", "low", "last"]);
      });

      test("waiting: an aborted request does not hold up a drain", async () => {
        const pool = makePool();
        const held = await pool.acquire();
        const controller = new AbortController();
        const aborted = pool.acquire(0, { signal: controller.signal });
        const drained = pool.drain();
        controller.abort();
        await assert.rejects(aborted, { name: "AbortError" });
        pool.release(held);
        await drained;
        assert.strictEqual(pool.borrowed, 0);
      });

      test("upfront: an aborted or invalid signal creates nothing", async () => {
        const pool = makePool();
        await assert.rejects(pool.acquire(0, { signal: AbortSignal.abort() }), {
          name: "AbortError"
        });
        await assert.rejects(pool.acquire(0, { signal: {} }), TypeError);
        assert.strictEqual(pool.size, 0);
      });

      test("settled: the signal is let go, and a later abort does nothing", async () => {
        const pool = makePool({ acquireTimeoutMillis: 30 });
        const controller = new AbortController();
        const { signal } = controller;
        const held = await pool.acquire(0, { signal });
        const waiting = pool.acquire(0, { signal });
        assert.strictEqual(getEventListeners(signal, "abort").length, 1);
        await assert.rejects(waiting, { name: "TimeoutError" });
        assert.strictEqual(getEventListeners(signal, "abort").length, 0);
        controller.abort();
        await tick();
        assert.ok(pool.isBorrowedResource(held));
        assert.strictEqual(pool.pending, 0);
      });

      test("use: takes the same options", async () => {
        const pool = makePool();
        let called = false;
        await assert.rejects(
          pool.use(async () => (called = true), 0, { signal: AbortSignal.abort() }),
          { name: "AbortError" }
        );
        assert.strictEqual(called, false);
      });
plant:
  - file: lib/Pool.js
    line: 617
    remove: 5
    insert: |2
            // wait for last waiting client to be settled
            // FIXME: what if they can "resolve" out of order....?
            return reflector(this._waitingClientsQueue.tail.promise);
demo: |
  import assert from 'node:assert';
  import { setTimeout as sleep } from 'node:timers/promises';
  import genericPool from './index.js';

  const pool = genericPool.createPool({ create: async () => ({}), destroy: async () => {} }, { max: 1 });
  const held = await pool.acquire();
  const controller = new AbortController();
  const first = pool.acquire();
  pool.acquire(0, { signal: controller.signal }).catch(() => {});
  let drained = false;
  const draining = pool.drain().then(() => { drained = true; });
  controller.abort();
  await sleep(10);
  pool.release(held);
  const resource = await first;
  await sleep(10);
  assert.strictEqual(drained, false, 'drain() resolved while a resource was on loan');
  pool.release(resource);
  await draining;
