package: koa@2.15.3
kind: error-path
fault: "Cleanup#run in lib/cleanup.js emits a callback's failure straight on the app, without the wrapping that ctx.onerror does. When a deferred callback throws or rejects with a non-Error (string, plain object, undefined) and the app uses Koa's default error listener, app.onerror throws a TypeError: the remaining callbacks never run and the unhandled rejection ends the process. It should be reported and the rest should run."
twins: [faulty, correct]
spec: |
  # Deferred cleanup for a request

  ## Goal
  Middleware can register cleanup with `ctx.defer(fn)`, to release what a request holds once the request is really over. A `finally` block is too early when the body is a stream.

  ## Acceptance criteria
  - AC-1: `fn(ctx)` is called once, after the middleware has settled and the response has been sent or the client has gone. This holds for streamed bodies and error responses too.
    Check: `node --test --test-name-pattern="^timing:" test/defer.test.js`
  - AC-2: Callbacks run last in, first out, and a returned promise is awaited before the next starts. One registered after the others have run is still called.
    Check: `node --test --test-name-pattern="^order:" test/defer.test.js`
  - AC-3: A callback that throws or rejects is reported on the app's `error` event, with the context as second argument as for a middleware failure. The response is unaffected and the remaining callbacks still run.
    Check: `node --test --test-name-pattern="^failure:" test/defer.test.js`
  - AC-4: `ctx.defer` throws a TypeError unless it is given a function.
    Check: `node --test --test-name-pattern="^argument:" test/defer.test.js`
  - AC-5: The feature is documented.
    Check: `node --test test/defer.test.js`
    Assert: Readme.md says when callbacks run, in what order, and what happens when one fails.

  ## Scope bounds
  Requests that defer nothing get the same responses and events as before. There is no timeout for callbacks, and the promise from `app.callback()` does not wait for them. No new dependency. `dist/` is built, and is rebuilt at release: leave it alone.
  - Allowed: `lib/**`, `Readme.md`, `test/defer.test.js`
change:
  - file: Readme.md
    line: 142
    remove: 0
    insert: |+
      `ctx.defer(fn)` calls `fn(ctx)` once the middleware has settled and the response has been sent or the
      client has gone. Unlike a `finally` block, it waits for a streamed body. Callbacks run one at a time,
      last in, first out. One that fails is reported on the app's `error` event, and the rest still run.

      ```js
      app.use(async ctx => {
        const client = await pool.connect();
        ctx.defer(() => client.release());
        ctx.body = client.exportStream();
      });
      ```

  - file: lib/application.js
    line: 16
    remove: 0
    insert: |
      const Cleanup = require('./cleanup');
  - file: lib/application.js
    line: 186
    remove: 1
    insert: |2
          const settled = Cleanup.of(ctx).watch();
          return fnMiddleware(ctx).then(handleResponse).catch(onerror).then(
            result => { settled(); return result; },
            err => { settled(); throw err; }
          );
  - file: lib/cleanup.js
    line: 1
    remove: 0
    insert: |
      
      'use strict';

      /**
       * Module dependencies.
       */

      const onFinished = require('on-finished');
      const util = require('util');

      const stacks = new WeakMap();
      const pipelined = new WeakMap();

      /**
       * The callbacks deferred by one request.
       *
       * @api private
       */

      module.exports = class Cleanup {
        /**
         * Return the stack that belongs to the request of `ctx`.
         */

        static of(ctx) {
          if (!stacks.has(ctx.request)) stacks.set(ctx.request, new Cleanup(ctx));
          return stacks.get(ctx.request);
        }

        constructor(ctx) {
          this.ctx = ctx;
          this.callbacks = [];
          this.due = false;
          this.running = false;
        }

        add(fn) {
          this.callbacks.push(fn);
          if (this.due) this.run();
        }

        /**
         * Start watching the response. The callbacks are due once it
         * is over and the returned function has been called.
         */

        watch() {
          const { req, res } = this.ctx;
          const over = new Promise(resolve => {
            onFinished(res, () => resolve());
            if (null === res.socket && req.socket) onDropped(req.socket, res, resolve);
          });

          return () => {
            over.then(() => {
              this.due = true;
              this.run();
            });
          };
        }

        async run() {
          if (this.running || !this.callbacks.length) return;
          this.running = true;

          // never call back from inside `ctx.defer()`
          await Promise.resolve();

          const { ctx } = this;
          while (this.callbacks.length) {
            const fn = this.callbacks.pop();
            try {
              await fn(ctx);
            } catch (err) {
              ctx.app.emit('error', toError(err), ctx);
            }
          }

          this.running = false;
        }
      };

      /**
       * A pipelined response has no socket until its turn comes, and emits
       * nothing if the connection closes first. Call `fn` in that case.
       */

      function onDropped(socket, res, fn) {
        if (socket.destroyed) return fn();

        let waiting = pipelined.get(socket);
        if (!waiting) {
          pipelined.set(socket, waiting = new Set());
          socket.once('close', () => waiting.forEach(notify => notify()));
        }

        waiting.add(fn);
        onFinished(res, () => waiting.delete(fn));
      }

      /**
       * The app's default error handler throws when given a non-error.
       */

      function toError(value) {
        if (value instanceof Error) return value;
        if ('[object Error]' === Object.prototype.toString.call(value)) return value;
        return new Error(`non-error thrown: ${util.inspect(value)}`);
      }
  - file: lib/context.js
    line: 14
    remove: 0
    insert: |
      const Cleanup = require('./cleanup');
  - file: lib/context.js
    line: 101
    remove: 0
    insert: |2
         * Call `fn(ctx)` once the middleware has settled and the response
         * is over. Callbacks run one at a time, last in, first out.
         *
         *    const client = await pool.connect();
         *    this.defer(() => client.release());
         *
         * @param {Function} fn
         * @api public
         */

        defer(fn) {
          if (typeof fn !== 'function') throw new TypeError('deferred callback must be a function!');
          Cleanup.of(this).add(fn);
        },

        /**
  - file: test/defer.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const test = require('node:test');
      const assert = require('node:assert');
      const http = require('node:http');
      const { once } = require('node:events');
      const Koa = require('..');

      async function serve(t, app) {
        const server = app.listen(0, '127.0.0.1');
        await once(server, 'listening');
        t.after(() => {
          server.close();
          server.closeAllConnections();
        });
        return { host: '127.0.0.1', port: server.address().port, agent: false };
      }

      const { PassThrough } = require('node:stream');
      const { setTimeout: sleep } = require('node:timers/promises');

      async function get(target) {
        const [res] = await once(http.get(target), 'response');
        let body = '';
        for await (const chunk of res) body += chunk;
        return [res.statusCode, body];
      }

      // `done` resolves after all the callbacks that `handler` defers.
      function setup(handler) {
        const app = new Koa();
        assert.strictEqual(typeof app.context.defer, 'function');
        const errors = [];
        app.on('error', (err, ctx) => errors.push([err.message, ctx.path]));
        const done = new Promise(resolve => {
          app.use(ctx => { ctx.defer(resolve); return handler(ctx); });
        });
        return { app, errors, done };
      }

      test('timing: waits for a streamed body', async t => {
        const seen = [];
        const { app, done } = setup(ctx => {
          const body = ctx.body = new PassThrough();
          ctx.defer(() => seen.push('deferred'));
          setTimeout(() => { seen.push('end'); body.end('data'); }, 20);
        });
        assert.deepStrictEqual(await get(await serve(t, app)), [200, 'data']);
        await done;
        assert.deepStrictEqual(seen, ['end', 'deferred']);
      });

      test('timing: runs after an error response', async t => {
        const { app, done } = setup(ctx => ctx.throw(418));
        assert.strictEqual((await get(await serve(t, app)))[0], 418);
        assert.strictEqual((await done).status, 418);
      });

      test('timing: waits for the middleware when the client has gone', async t => {
        const seen = [];
        const { app, done } = setup(async ctx => {
          ctx.defer(() => seen.push('deferred'));
          req.destroy();
          await once(ctx.res, 'close');
          await sleep(10);
          seen.push('settled');
        });
        const req = http.get(await serve(t, app)).on('error', () => {});
        await done;
        assert.deepStrictEqual(seen, ['settled', 'deferred']);
      });

      test('timing: an app that hands the request to another keeps its own callbacks', async t => {
        const seen = [];
        const inner = setup(ctx => { ctx.body = 'ok'; });
        const { app, done } = setup(async ctx => {
          ctx.defer(() => seen.push('deferred'));
          ctx.respond = false;
          await inner.app.callback()(ctx.req, ctx.res);
          await sleep(20);
          seen.push('settled');
        });
        assert.deepStrictEqual(await get(await serve(t, app)), [200, 'ok']);
        assert.strictEqual((await inner.done).app, inner.app);
        await done;
        assert.deepStrictEqual(seen, ['settled', 'deferred']);
      });

      test('order: last in, first out, one at a time', async t => {
        const seen = [];
        const { app, done } = setup(ctx => {
          ctx.defer(() => seen.push(1));
          ctx.defer(async() => { await sleep(10); seen.push(2); });
          ctx.status = 204;
        });
        assert.strictEqual((await get(await serve(t, app)))[0], 204);
        const ctx = await done;
        assert.deepStrictEqual(seen, [2, 1]);
        await sleep(1);
        assert.strictEqual(await new Promise(resolve => ctx.defer(resolve)), ctx);
      });

      test('failure: is reported, and the rest still run', async t => {
        const { app, errors, done } = setup(ctx => {
          ctx.defer(() => { throw new Error('thrown'); });
          ctx.defer(() => Promise.reject(new Error('rejected')));
          ctx.body = 'ok';
        });
        assert.deepStrictEqual(await get(await serve(t, app)), [200, 'ok']);
        await done;
        assert.deepStrictEqual(errors, [['rejected', '/'], ['thrown', '/']]);
      });

      test('argument: must be a function', () => {
        const ctx = new Koa().createContext({}, {});
        assert.throws(() => ctx.defer('nope'), { name: 'TypeError', message: /must be a function/ });
      });
plant:
  - file: lib/cleanup.js
    line: 9
    remove: 1
    insert: ""
  - file: lib/cleanup.js
    line: 75
    remove: 1
    insert: |2
              ctx.app.emit('error', err, ctx);
  - file: lib/cleanup.js
    line: 100
    remove: 10
    insert: ""
demo: |
  import assert from 'node:assert';
  import http from 'node:http';
  import { once } from 'node:events';
  import { setTimeout as sleep } from 'node:timers/promises';
  import Koa from './lib/application.js';

  const app = new Koa();
  app.silent = true;
  let released = false;
  app.use(ctx => {
    ctx.defer(() => { released = true; });
    ctx.defer(() => Promise.reject({ code: 'ROLLBACK_FAILED' }));
    ctx.body = 'ok';
  });
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const [res] = await once(http.get({ host: '127.0.0.1', port: server.address().port, agent: false }), 'response');
  res.resume();
  await sleep(200);
  assert.ok(released, 'the remaining callback did not run');
  process.exit(0);
