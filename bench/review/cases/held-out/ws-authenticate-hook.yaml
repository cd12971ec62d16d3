package: ws@8.18.0
kind: error-path
fault: authenticateUpgrade passes any statusCode from 400 to 599 to abortHandshake with no message, and abortHandshake (unchanged) takes the body from http.STATUS_CODES. For a code Node does not list (419, 498, 499, 520...), Buffer.byteLength(undefined) throws an uncaught TypeError and the server process dies, instead of answering with that status.
twins: [faulty, correct]
spec: |
  # An authenticate hook for the server

  ## Goal
  `WebSocketServer` takes an `authenticate(request)` option, which may be asynchronous, so that an application can look up who is connecting without handling the `upgrade` event itself.

  ## Acceptance criteria
  - AC-1: The hook runs after `verifyClient` has accepted the request. A truthy result is passed as the third argument to `connection` listeners, or to the `handleUpgrade()` callback. A falsy one refuses the client with 401.
    Check: `node --test --test-name-pattern="^identity:" test/authenticate.test.js`
    Assert: the README describes the option.
  - AC-2: If the hook throws or rejects, the client is refused with the error's `statusCode` when that is an integer from 400 to 599, and with 500 otherwise. The error's message is not sent. The server emits `authenticationError` with the error and the request, and carries on.
    Check: `node --test --test-name-pattern="^failure:" test/authenticate.test.js`
  - AC-3: If the hook has not settled after `authenticateTimeout` milliseconds (default 10000), the client is refused with 503, `authenticationError` is emitted, and the late outcome is ignored.
    Check: `node --test --test-name-pattern="^timeout:" test/authenticate.test.js`
  - AC-4: The constructor refuses a hook that is not a function and, given a hook, a timeout that is not an integer from 1 to 2147483647. `null` and `undefined` mean not given.
    Check: `node --test --test-name-pattern="^options:" test/authenticate.test.js`

  ## Scope bounds
  Without the option, the same clients are accepted and refused as before, with the same status codes. A running hook is not cancelled when the client leaves or the server closes.
  - Allowed: `lib/**`, `README.md`, `test/authenticate.test.js`
change:
  - file: README.md
    line: 330
    remove: 0
    insert: |+
      The `authenticate` option does the same without a separate HTTP server. A truthy
      result is the identity of the client, and a falsy one refuses it with 401.

      ```js
      const wss = new WebSocketServer({
        port: 8080,
        authenticate: (request) => sessions.find(request.headers.cookie)
      });

      wss.on('connection', (ws, request, user) => ws.send(`Hello ${user.name}`));
      wss.on('authenticationError', (err, request) => console.error(err));
      ```

      If the hook fails, the status is the error's `statusCode` (400 to 599), or
      else 500. After `authenticateTimeout` milliseconds (default 10000) it is 503.

  - file: lib/authenticate.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      /**
       * Picks the HTTP status code for a failed authentication.
       *
       * @param {*} err What the hook threw or rejected with
       * @return {Number} The status code
       * @private
       */
      function statusCodeOf(err) {
        const code = err && err.statusCode;

        return Number.isInteger(code) && code >= 400 && code <= 599 ? code : 500;
      }

      /**
       * Runs the `authenticate` hook and reports its outcome, once.
       *
       * @param {Function} hook The hook
       * @param {http.IncomingMessage} req The request object
       * @param {Number} timeout How long to wait for the hook, in milliseconds
       * @param {Function} cb Called with `{ identity }` on success, `{ code }` on
       *     refusal, or `{ code, error }` on failure
       * @public
       */
      function authenticate(hook, req, timeout, cb) {
        let settled = false;

        const timer = setTimeout(() => {
          settle({ code: 503, error: new Error('Authentication has timed out') });
        }, timeout);

        function settle(outcome) {
          if (settled) return;

          settled = true;
          clearTimeout(timer);

          //
          // Leave the promise chain, so that errors thrown by event listeners are
          // ordinary uncaught exceptions.
          //
          process.nextTick(cb, outcome);
        }

        new Promise((resolve) => resolve(hook(req))).then(
          (identity) => settle(identity ? { identity } : { code: 401 }),
          (error) => settle({ code: statusCodeOf(error), error })
        );
      }

      module.exports = authenticate;
  - file: lib/websocket-server.js
    line: 10
    remove: 0
    insert: |
      const authenticate = require('./authenticate');
  - file: lib/websocket-server.js
    line: 35
    remove: 0
    insert: |2
         * @param {Function} [options.authenticate] A hook that returns the identity
         *     of the client, or a promise for it
         * @param {Number} [options.authenticateTimeout=10000] How long to wait for
         *     the `authenticate` hook, in milliseconds
  - file: lib/websocket-server.js
    line: 64
    remove: 0
    insert: |2
            authenticate: null,
  - file: lib/websocket-server.js
    line: 92
    remove: 0
    insert: |2+
          if (options.authenticate != null) {
            if (typeof options.authenticate !== 'function') {
              throw new TypeError('The "authenticate" option must be a function');
            }

            if (options.authenticateTimeout == null) {
              options.authenticateTimeout = 10 * 1000;
            }

            const timeout = options.authenticateTimeout;

            if (!Number.isInteger(timeout) || timeout < 1 || timeout > 2 ** 31 - 1) {
              throw new RangeError(
                'The "authenticateTimeout" option must be an integer between 1 and ' +
                  '2147483647'
              );
            }
          }

  - file: lib/websocket-server.js
    line: 311
    remove: 0
    insert: |2+
          const proceed = () => {
            authenticateUpgrade(this, req, socket, cb, (done) => {
              this.completeUpgrade(
                extensions,
                key,
                protocols,
                req,
                socket,
                head,
                done
              );
            });
          };

  - file: lib/websocket-server.js
    line: 328
    remove: 9
    insert: |2
                proceed();
  - file: lib/websocket-server.js
    line: 344
    remove: 1
    insert: |2
          proceed();
  - file: lib/websocket-server.js
    line: 463
    remove: 0
    insert: |2
       * Run the `authenticate` hook, if any, and then upgrade or refuse the request.
       *
       * @param {WebSocketServer} server The WebSocket server
       * @param {http.IncomingMessage} req The request object
       * @param {Duplex} socket The socket of the upgrade request
       * @param {Function} cb The callback given to `handleUpgrade()`
       * @param {Function} upgrade Completes the upgrade with the given callback
       * @private
       */
      function authenticateUpgrade(server, req, socket, cb, upgrade) {
        const { authenticate: hook, authenticateTimeout } = server.options;

        if (!hook) return upgrade(cb);

        authenticate(hook, req, authenticateTimeout, (outcome) => {
          if (outcome.identity) {
            upgrade((ws) => cb(ws, req, outcome.identity));
            return;
          }

          abortHandshake(socket, outcome.code);

          if ('error' in outcome) {
            server.emit('authenticationError', outcome.error, req);
          }
        });
      }

      /**
  - file: lib/websocket-server.js
    line: 500
    remove: 1
    insert: |2
        const reason = http.STATUS_CODES[code] || 'Unknown';

        message = message || reason;
  - file: lib/websocket-server.js
    line: 511
    remove: 1
    insert: |2
          `HTTP/1.1 ${code} ${reason}\r\n` +
  - file: test/authenticate.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const assert = require('node:assert/strict');
      const { once } = require('node:events');
      const { test } = require('node:test');

      const WebSocket = require('..');

      const failure = (statusCode) =>
        Object.assign(new Error('secret'), { statusCode });

      async function attempt(options) {
        const wss = new WebSocket.Server({ host: '127.0.0.1', port: 0, ...options });
        const result = { errors: [], identities: [], body: '' };

        wss.on('authenticationError', (err) => result.errors.push(err));
        wss.on('connection', (ws, req, identity) => result.identities.push(identity));
        await once(wss, 'listening');

        const ws = new WebSocket(`ws://127.0.0.1:${wss.address().port}/tobi`);

        result.status = await new Promise((resolve, reject) => {
          ws.on('error', reject);
          ws.on('open', () => {
            ws.close();
            resolve(101);
          });
          ws.on('unexpected-response', (req, res) => {
            res.on('data', (chunk) => (result.body += chunk));
            res.on('end', () => resolve(res.statusCode));
          });
        });

        await new Promise((resolve) => wss.close(resolve));
        return result;
      }

      test('identity: is passed to the connection listener', async () => {
        for (const authenticate of [(req) => req.url, async (req) => req.url]) {
          const { status, identities } = await attempt({ authenticate });

          assert.deepEqual([status, identities], [101, ['/tobi']]);
        }
      });

      test('identity: a falsy result is refused', async () => {
        const { status, errors } = await attempt({ authenticate: async () => null });

        assert.deepEqual([status, errors], [401, []]);
      });

      test('identity: verifyClient goes first', async (t) => {
        const authenticate = t.mock.fn(() => 'tobi');
        const verify = (ok) => (info, cb) => cb(ok, 403);
        const refused = await attempt({ authenticate, verifyClient: verify(false) });

        assert.deepEqual([refused.status, authenticate.mock.callCount()], [403, 0]);

        const accepted = await attempt({ authenticate, verifyClient: verify(true) });

        assert.deepEqual(accepted.identities, ['tobi']);
      });

      test('failure: the status comes from the error', async () => {
        for (const [code, expected] of [
          [400, 400],
          [429, 429],
          [502, 502],
          [399, 500],
          [600, 500],
          ['403', 500],
          [undefined, 500]
        ]) {
          const err = failure(code);
          const result = await attempt({ authenticate: () => Promise.reject(err) });

          assert.deepEqual([result.status, result.errors], [expected, [err]]);
          assert.doesNotMatch(result.body, /secret/);
        }
      });

      test('failure: a throw, and a rejection without a reason', async () => {
        const thrown = await attempt({
          authenticate() {
            throw failure(403);
          }
        });
        const empty = await attempt({ authenticate: () => Promise.reject() });

        assert.equal(thrown.status, 403);
        assert.deepEqual([empty.status, empty.errors], [500, [undefined]]);
      });

      test('timeout: a slow hook is refused and its result ignored', async () => {
        let fail;
        const result = await attempt({
          authenticate: () => new Promise((resolve, reject) => (fail = reject)),
          authenticateTimeout: 10
        });

        assert.equal(result.status, 503);
        fail(failure(403));
        await new Promise(setImmediate);
        assert.equal(result.errors.length, 1);
        assert.match(result.errors[0].message, /timed out/);
      });

      test('options: are validated', () => {
        const create = (options) => () =>
          new WebSocket.Server({ noServer: true, authenticate() {}, ...options });

        assert.throws(create({ authenticate: true }), TypeError);

        for (const authenticateTimeout of [0, 1.5, '10', 2 ** 31]) {
          assert.throws(create({ authenticateTimeout }), RangeError);
        }
      });
plant:
  - file: lib/websocket-server.js
    line: 560
    remove: 3
    insert: |2
        message = message || http.STATUS_CODES[code];
  - file: lib/websocket-server.js
    line: 573
    remove: 1
    insert: |2
          `HTTP/1.1 ${code} ${http.STATUS_CODES[code]}\r\n` +
demo: |
  import assert from 'node:assert/strict';
  import { once } from 'node:events';
  import WebSocket, { WebSocketServer } from './wrapper.mjs';
  const wss = new WebSocketServer({
    host: '127.0.0.1', port: 0,
    authenticate: async () => { throw Object.assign(new Error('token expired'), { statusCode: 498 }); }
  });
  await once(wss, 'listening');
  const [err] = await once(new WebSocket(`ws://127.0.0.1:${wss.address().port}`), 'error');
  assert.equal(err.message, 'Unexpected server response: 498');
  process.exit(0);
