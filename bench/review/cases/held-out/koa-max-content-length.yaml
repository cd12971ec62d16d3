package: koa@2.15.3
kind: boundary
fault: request.exceeds() in lib/request.js compares the existing request.length getter, which is `~~len` and wraps at 2^31. A request declaring Content-Length of 2 GiB to 4 GiB (or 4 GiB plus a little) reads as negative or small, passes a '1mb' limit and reaches the middleware; it should get 413.
twins: [faulty, correct]
spec: |
  # Limit the declared size of requests

  ## Goal
  An app can turn away an oversized upload from its `Content-Length` header alone, for the whole app or for one route, before anything reads the body.

  ## Acceptance criteria
  - AC-1: With `maxContentLength` (a constructor option and a writable property; `null` or `undefined` is no limit, the default), a request that declares more than the limit gets 413 through the usual error handling, and no middleware runs. One at or under the limit, or with no `Content-Length`, is served.
    Check: `node --test --test-name-pattern="^app:" test/max-content-length.test.js`
  - AC-2: `ctx.request.exceeds(limit)` says whether the request declares more than `limit`. If it does, `ctx.assertLength(limit)` throws a 413 error whose `limit` is in bytes.
    Check: `node --test --test-name-pattern="^route:" test/max-content-length.test.js`
  - AC-3: A limit is a non-negative safe integer of bytes, or a decimal string with an optional unit `b`, `kb`, `mb` or `gb` (powers of 1024, any case, rounded down to whole bytes). An invalid limit throws a TypeError.
    Check: `node --test --test-name-pattern="^sizes:" test/max-content-length.test.js`
  - AC-4: The feature is documented.
    Check: `node --test test/max-content-length.test.js`
    Assert: Readme.md describes the option and both methods, and says that only the header is checked.

  ## Scope bounds
  Apps that set no limit behave as before. Counting the bytes of chunked bodies, `Expect: 100-continue` and what happens to the connection after a 413 are out of scope. No new dependency. `dist/` is built, and is rebuilt at release: leave it alone.
  - Allowed: `lib/**`, `Readme.md`, `test/max-content-length.test.js`
change:
  - file: Readme.md
    line: 153
    remove: 0
    insert: |+
      Set `maxContentLength` to answer 413, before any middleware runs, to a request whose `Content-Length`
      is over the limit. A limit is a number of bytes or a string in `b`, `kb`, `mb` or `gb` (powers of 1024).
      Only the header is checked, so a chunked body still needs a limit in the body parser.

      ```js
      const app = new Koa({ maxContentLength: '50mb' });

      app.use(async (ctx, next) => {
        if (ctx.path === '/avatar') ctx.assertLength('200kb'); // throws a 413
        ctx.state.large = ctx.request.exceeds('1mb');
        await next();
      });
      ```

  - file: lib/application.js
    line: 16
    remove: 0
    insert: |
      const toBytes = require('./size');
  - file: lib/application.js
    line: 47
    remove: 0
    insert: |2
          * @param {number|string} [options.maxContentLength] Largest Content-Length accepted, defaults to no limit
  - file: lib/application.js
    line: 59
    remove: 0
    insert: |2
          this.maxContentLength = options.maxContentLength;
  - file: lib/application.js
    line: 76
    remove: 0
    insert: |2
         * Get the largest Content-Length accepted, in bytes.
         *
         * @return {Number|undefined}
         * @api public
         */

        get maxContentLength() {
          return this._maxContentLength;
        }

        /**
         * Set the largest Content-Length accepted, or lift the limit with `null`.
         *
         * @param {Number|String|null} size
         * @api public
         */

        set maxContentLength(size) {
          this._maxContentLength = null == size ? undefined : toBytes(size);
        }

        /**
  - file: lib/application.js
    line: 186
    remove: 1
    insert: |2
          return admit(ctx, this.maxContentLength, fnMiddleware).then(handleResponse).catch(onerror);
  - file: lib/application.js
    line: 253
    remove: 0
    insert: |2
       * Run the middleware, unless the request is over `limit`.
       */

      function admit(ctx, limit, fnMiddleware) {
        try {
          if (undefined !== limit) ctx.assertLength(limit);
        } catch (err) {
          return Promise.reject(err);
        }
        return fnMiddleware(ctx);
      }

      /**
  - file: lib/context.js
    line: 14
    remove: 0
    insert: |
      const toBytes = require('./size');
  - file: lib/context.js
    line: 76
    remove: 0
    insert: |2
         * Throw a 413 if the request declares a body larger than `limit`.
         *
         *    this.assertLength('100kb');
         *
         * @param {Number|String} limit
         * @api public
         */

        assertLength(limit) {
          const bytes = toBytes(limit);
          if (this.request.exceeds(bytes)) this.throw(413, { limit: bytes });
        },

        /**
  - file: lib/request.js
    line: 18
    remove: 0
    insert: |
      const toBytes = require('./size');
  - file: lib/request.js
    line: 390
    remove: 0
    insert: |2
         * Check if the request declares a body larger than `limit`.
         * A request without Content-Length declares nothing.
         *
         * Examples:
         *
         *     // With Content-Length: 2048
         *     this.exceeds('1kb'); // => true
         *     this.exceeds(2048); // => false
         *
         * @param {Number|String} limit
         * @return {Boolean}
         * @api public
         */

        exceeds(limit) {
          // `this.length` is truncated to 32 bits
          return Number(this.get('Content-Length')) > toBytes(limit);
        },

        /**
  - file: lib/size.js
    line: 1
    remove: 0
    insert: |
      
      'use strict';

      /**
       * Module dependencies.
       */

      const util = require('util');

      const UNITS = { b: 1, kb: 1024, mb: 1024 * 1024, gb: 1024 * 1024 * 1024 };
      const SIZE = /^(\d+(?:\.\d+)?) ?(b|kb|mb|gb)?$/i;

      /**
       * Convert `size`, a number of bytes or a string
       * such as "1.5mb", to a whole number of bytes.
       *
       * @param {Number|String} size
       * @return {Number}
       * @api private
       */

      module.exports = function toBytes(size) {
        let bytes = size;

        const match = 'string' === typeof size && SIZE.exec(size);
        if (match) {
          const unit = (match[2] || 'b').toLowerCase();
          bytes = Math.floor(Number(match[1]) * UNITS[unit]);
        }

        if (!Number.isSafeInteger(bytes) || bytes < 0) {
          throw new TypeError(`invalid size: ${util.inspect(size)}`);
        }

        return bytes;
      };
  - file: test/max-content-length.test.js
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

      async function post(target, bytes, headers = { 'Content-Length': bytes }) {
        const req = http.request({ ...target, method: 'POST', headers });
        req.end(Buffer.alloc(bytes));
        const [res] = await once(req, 'response');
        res.resume();
        return res.statusCode;
      }

      const ok = ctx => { ctx.body = 'ok'; };

      test('app: refuses a request over the limit before any middleware', async t => {
        let calls = 0;
        const errors = [];
        const app = new Koa({ maxContentLength: '1kb' });
        app.on('error', err => errors.push([err.status, err.limit]));
        app.use(ctx => { calls++; ok(ctx); });
        const target = await serve(t, app);
        assert.strictEqual(await post(target, 1025), 413);
        assert.strictEqual(calls, 0);
        assert.deepStrictEqual(errors, [[413, 1024]]);
        assert.strictEqual(await post(target, 1024), 200);
      });

      test('app: the limit can be zero, changed or lifted', async t => {
        const app = new Koa({ maxContentLength: 0 }).use(ok);
        const target = await serve(t, app);
        assert.strictEqual(await post(target, 0), 200);
        assert.strictEqual(await post(target, 1), 413);
        assert.strictEqual(await post(target, 9, { 'Transfer-Encoding': 'chunked' }), 200);
        app.maxContentLength = 8;
        assert.strictEqual(await post(target, 8), 200);
        app.maxContentLength = null;
        assert.strictEqual(await post(target, 4096), 200);
      });

      test('route: assertLength throws a 413 that middleware can catch', async t => {
        const app = new Koa();
        let caught;
        app.use((ctx, next) => next().catch(err => { caught = err; throw err; }));
        app.use(ctx => { ctx.assertLength('16b'); ok(ctx); });
        const target = await serve(t, app);
        assert.strictEqual(await post(target, 16), 200);
        assert.strictEqual(await post(target, 17), 413);
        assert.strictEqual(caught.limit, 16);
      });

      test('route: exceeds compares the declared length', () => {
        const request = headers => new Koa().createContext({ headers }, {}).request;
        assert.strictEqual(request({ 'content-length': '1048577' }).exceeds('1mb'), true);
        assert.strictEqual(request({ 'content-length': '1048576' }).exceeds('1mb'), false);
        assert.strictEqual(request({}).exceeds(0), false);
      });

      test('sizes: accepts bytes and strings with a unit', () => {
        const cases = [[0, 0], [10, 10], ['10', 10], ['1.5kb', 1536], ['2 MB', 2097152], ['1gb', 1073741824]];
        for (const [size, bytes] of cases) {
          assert.strictEqual(new Koa({ maxContentLength: size }).maxContentLength, bytes);
        }
      });

      test('sizes: refuses anything else', () => {
        for (const size of [-1, 1.5, NaN, Infinity, '', '-1kb', '1tb', 'big', true, {}]) {
          assert.throws(() => new Koa({ maxContentLength: size }), TypeError);
        }
      });
plant:
  - file: lib/request.js
    line: 406
    remove: 2
    insert: |2
          return this.length > toBytes(limit);
demo: |
  import assert from 'node:assert';
  import http from 'node:http';
  import { once } from 'node:events';
  import Koa from './lib/application.js';

  const app = new Koa({ maxContentLength: '1mb' });
  app.use(ctx => { ctx.body = 'accepted'; });
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  for (const length of [2 ** 31 - 1, 2 ** 31, 3 * 2 ** 30, 2 ** 32 + 10]) {
    const req = http.request({ host: '127.0.0.1', port: server.address().port, agent: false, method: 'POST', headers: { 'Content-Length': length } });
    req.on('error', () => {});
    req.flushHeaders();
    const [res] = await once(req, 'response');
    assert.strictEqual(res.statusCode, 413, `Content-Length ${length} got ${res.statusCode}`);
  }
  process.exit(0);
