package: ws@8.18.0
kind: leak
fault: initAsClient in lib/websocket.js registers the shutdownSignal watcher, and it runs again for each followed redirect, overwriting _unwatchSignal. After a redirected client closes, the earlier handlers stay in the signal's group, so the WebSocket and the abort listener are retained for the life of the signal; AC-3 says they are released.
twins: [faulty]
spec: |
  # Shut down on an AbortSignal

  ## Goal
  Clients and servers take a `shutdownSignal` option, so that a process can close all its WebSocket connections with one long-lived `AbortController`.

  ## Acceptance criteria
  - AC-1: On abort, an open client closes with code 1001, and a connecting one aborts its handshake as `close()` does. A signal that is already aborted takes effect in the next tick.
    Check: `node --test --test-name-pattern="^client:" test/shutdown-signal.test.js`
  - AC-2: On abort, a server closes as with `close()`, and closes its tracked clients with code 1001.
    Check: `node --test --test-name-pattern="^server:" test/shutdown-signal.test.js`
    Assert: the README describes the option.
  - AC-3: Any number of clients and servers can share a signal, with one `abort` listener between them. The signal keeps no reference to one that has emitted `close`, and the listener goes with the last of them.
    Check: `node --test --test-name-pattern="^shared:" test/shutdown-signal.test.js`
  - AC-4: The constructors throw a `TypeError` for a value that does not look like an `AbortSignal`. `null` and `undefined` mean no signal.
    Check: `node --test --test-name-pattern="^invalid:" test/shutdown-signal.test.js`

  ## Scope bounds
  Without the option nothing changes. The `signal` option that clients pass on to `http.request()` is not affected.
  - Allowed: `lib/**`, `README.md`, `test/shutdown-signal.test.js`
change:
  - file: README.md
    line: 39
    remove: 0
    insert: |2
        - [Graceful shutdown](#graceful-shutdown)
  - file: README.md
    line: 416
    remove: 0
    insert: |+
      ### Graceful shutdown

      Clients and servers take an `AbortSignal` as `shutdownSignal`. When it is
      aborted, a client closes with code 1001, or aborts its handshake as `close()`
      does. A server closes, and closes its tracked clients with code 1001.

      ```js
      const controller = new AbortController();

      new WebSocketServer({ port: 8080, shutdownSignal: controller.signal });

      process.once('SIGTERM', () => controller.abort());
      ```

  - file: lib/signal.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      //
      // One signal is typically shared by many connections. They share one `'abort'`
      // listener too, so that no `MaxListenersExceededWarning` is emitted.
      //
      const groups = new WeakMap();

      /**
       * Checks the value of the `shutdownSignal` option.
       *
       * @param {*} signal The value to check
       * @throws {TypeError} If a value is given and it is not an `AbortSignal`
       * @public
       */
      function validateSignal(signal) {
        if (signal === undefined || signal === null) return;

        if (
          typeof signal.aborted !== 'boolean' ||
          typeof signal.addEventListener !== 'function' ||
          typeof signal.removeEventListener !== 'function'
        ) {
          throw new TypeError('The "shutdownSignal" option must be an AbortSignal');
        }
      }

      /**
       * Calls a function when a signal is aborted, or in the next tick if it already
       * is.
       *
       * @param {AbortSignal} signal The signal to watch
       * @param {Function} handler The function to call
       * @return {Function} A function that stops watching when called
       * @public
       */
      function watchSignal(signal, handler) {
        if (signal.aborted) {
          let active = true;

          process.nextTick(() => {
            if (active) handler();
          });

          return () => {
            active = false;
          };
        }

        let group = groups.get(signal);

        if (group === undefined) {
          group = createGroup();
          groups.set(signal, group);
          signal.addEventListener('abort', group.listener);
        }

        group.handlers.add(handler);

        return () => {
          if (!group.handlers.delete(handler) || group.handlers.size) return;

          groups.delete(signal);
          signal.removeEventListener('abort', group.listener);
        };
      }

      /**
       * Creates a set of handlers and the listener that calls them.
       *
       * @return {Object} The group
       * @private
       */
      function createGroup() {
        const handlers = new Set();

        return { handlers, listener: () => handlers.forEach((fn) => fn()) };
      }

      module.exports = { validateSignal, watchSignal };
  - file: lib/websocket-server.js
    line: 15
    remove: 0
    insert: |
      const { validateSignal, watchSignal } = require('./signal');
  - file: lib/websocket-server.js
    line: 52
    remove: 0
    insert: |2
         * @param {AbortSignal} [options.shutdownSignal] Closes the server and its
         *     tracked clients when aborted
  - file: lib/websocket-server.js
    line: 92
    remove: 0
    insert: |2+
          validateSignal(options.shutdownSignal);

  - file: lib/websocket-server.js
    line: 132
    remove: 0
    insert: |2
          this._unwatchSignal = options.shutdownSignal
            ? watchSignal(options.shutdownSignal, () => shutdown(this))
            : null;
  - file: lib/websocket-server.js
    line: 469
    remove: 0
    insert: |2+
        if (server._unwatchSignal) {
          server._unwatchSignal();
          server._unwatchSignal = null;
        }

  - file: lib/websocket-server.js
    line: 474
    remove: 0
    insert: |2
       * Close a server and tell its clients that it is going away.
       *
       * @param {WebSocketServer} server The WebSocket server
       * @private
       */
      function shutdown(server) {
        server.close();

        if (server.clients) {
          for (const ws of server.clients) ws.close(1001);
        }
      }

      /**
  - file: lib/websocket.js
    line: 18
    remove: 0
    insert: |
      const { validateSignal, watchSignal } = require('./signal');
  - file: lib/websocket.js
    line: 71
    remove: 0
    insert: |2
          this._unwatchSignal = null;
  - file: lib/websocket.js
    line: 260
    remove: 0
    insert: |2+
          if (this._unwatchSignal) {
            this._unwatchSignal();
            this._unwatchSignal = null;
          }

  - file: lib/websocket.js
    line: 650
    remove: 0
    insert: |2
       * @param {AbortSignal} [options.shutdownSignal] Closes the connection when
       *     aborted
  - file: lib/websocket.js
    line: 677
    remove: 0
    insert: |2+
        validateSignal(opts.shutdownSignal);

  - file: lib/websocket.js
    line: 1025
    remove: 0
    insert: |2
      
        if (opts.shutdownSignal && websocket._redirects === 0) {
          websocket._unwatchSignal = watchSignal(opts.shutdownSignal, () => {
            if (websocket.readyState < WebSocket.CLOSING) websocket.close(1001);
          });
        }
  - file: test/shutdown-signal.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const assert = require('node:assert/strict');
      const { getEventListeners, once } = require('node:events');
      const { test } = require('node:test');

      const WebSocket = require('..');

      const limit = { timeout: 1000 };
      const listeners = (signal) => getEventListeners(signal, 'abort').length;
      const closed = (ws) => new Promise((resolve) => ws.once('close', resolve));

      async function listen(t, options) {
        const wss = new WebSocket.Server({ host: '127.0.0.1', port: 0, ...options });

        t.after(() => {
          for (const ws of wss.clients) ws.terminate();
          wss.close();
        });

        await once(wss, 'listening');
        return { wss, url: `ws://127.0.0.1:${wss.address().port}` };
      }

      test('client: an open connection closes with 1001', limit, async (t) => {
        const controller = new AbortController();
        const { wss, url } = await listen(t);
        const ws = new WebSocket(url, { shutdownSignal: controller.signal });
        const [[peer]] = await Promise.all([
          once(wss, 'connection'),
          once(ws, 'open')
        ]);

        controller.abort();
        assert.equal(await closed(peer), 1001);
      });

      test('client: a pending handshake is aborted', limit, async (t) => {
        const { url } = await listen(t);
        const controller = new AbortController();
        const before = new WebSocket(url, { shutdownSignal: AbortSignal.abort() });
        const during = new WebSocket(url, { shutdownSignal: controller.signal });

        controller.abort();
        await Promise.all(
          [before, during].map((ws) =>
            assert.rejects(once(ws, 'open'), /closed before the connection/)
          )
        );
      });

      test('server: closes itself and its clients', limit, async (t) => {
        const controller = new AbortController();
        const { wss, url } = await listen(t, { shutdownSignal: controller.signal });
        const ws = new WebSocket(url);

        await once(ws, 'open');
        controller.abort();

        const [code] = await Promise.all([closed(ws), closed(wss)]);

        assert.equal(code, 1001);
      });

      test('server: the signal is already aborted', limit, async () => {
        const shutdownSignal = AbortSignal.abort();

        await closed(new WebSocket.Server({ noServer: true, shutdownSignal }));
      });

      test('shared: one listener, removed after the last close', limit, async (t) => {
        const { signal: shutdownSignal } = new AbortController();
        const { wss, url } = await listen(t, { shutdownSignal });
        const clients = Array.from(
          { length: 12 },
          () => new WebSocket(url, { shutdownSignal })
        );

        await Promise.all(clients.map((ws) => once(ws, 'open')));
        assert.equal(listeners(shutdownSignal), 1);

        clients.forEach((ws) => ws.close());
        await Promise.all(clients.map(closed));
        assert.equal(listeners(shutdownSignal), 1);

        wss.close();
        await closed(wss);
        assert.equal(listeners(shutdownSignal), 0);
      });

      test('shared: a failed handshake lets go of the signal', limit, async (t) => {
        const { signal: shutdownSignal } = new AbortController();
        const { url } = await listen(t, { verifyClient: () => false });
        const ws = new WebSocket(url, { shutdownSignal }).on('error', () => {});

        assert.equal(listeners(shutdownSignal), 1);
        await closed(ws);
        assert.equal(listeners(shutdownSignal), 0);
      });

      test('invalid: other values are refused', limit, async (t) => {
        const { url } = await listen(t);
        const shutdownSignal = new AbortController();

        assert.throws(
          () => new WebSocket.Server({ noServer: true, shutdownSignal }),
          TypeError
        );
        assert.throws(() => new WebSocket(url, { shutdownSignal }), TypeError);
      });
plant:
  - file: lib/websocket.js
    line: 1037
    remove: 1
    insert: |2
        if (opts.shutdownSignal) {
demo: |
  import assert from 'node:assert/strict';
  import http from 'node:http';
  import { once, getEventListeners } from 'node:events';
  import WebSocket, { WebSocketServer } from './wrapper.mjs';
  const wss = new WebSocketServer({ noServer: true });
  const server = http.createServer().on('upgrade', (req, socket, head) => {
    if (req.url === '/old') socket.end('HTTP/1.1 302 Found\r\nLocation: /new\r\n\r\n');
    else wss.handleUpgrade(req, socket, head, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { signal } = new AbortController();
  const ws = new WebSocket(`ws://127.0.0.1:${server.address().port}/old`, { followRedirects: true, shutdownSignal: signal });
  await once(ws, 'open');
  ws.close();
  await once(ws, 'close');
  assert.equal(getEventListeners(signal, 'abort').length, 0);
  process.exit(0);
