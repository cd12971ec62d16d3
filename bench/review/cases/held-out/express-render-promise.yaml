package: express@4.21.2
kind: broken-caller
fault: "tryRender's new firstResult guard also swallows an exception thrown by the callback. res.render (lib/response.js, untouched) relies on being called again with that error: with a synchronous engine, when res.send throws (for example after res.set('Content-Type', 'html')), the base passes the error to the error middleware and answers 500; now it is dropped and the request hangs."
twins: [faulty, correct]
spec: |
  # Promises in view rendering

  ## Goal
  Views can be rendered with `await app.render(...)`, and a view engine can be an `async` function that returns its output.

  ## Acceptance criteria
  - AC-1: Without a callback, `app.render(name[, options])` returns a promise of the output. Lookup and engine errors reject it.
    Check: `node --test --test-name-pattern="^promise:" test/render-promise.test.js`
  - AC-2: An engine may return a promise. A string it resolves to is the output, for `app.render` and `res.render` alike. A rejection, even without a reason, is a rendering error.
    Check: `node --test --test-name-pattern="^engine:" test/render-promise.test.js`
  - AC-3: When an engine reports more than one result, by callback or by promise, the first is used and the engine's later ones are ignored. A promise that resolves to anything but a string is not a result.
    Check: `node --test --test-name-pattern="^mixed:" test/render-promise.test.js`
    Assert: History.md mentions the change.

  ## Scope bounds
  Applications whose engines report one result through the callback behave as before. `res.render` does not return a promise. A global `Promise` is needed only where promises are used.
  - Allowed: `lib/**`, `History.md`, `test/render-promise.test.js`
change:
  - file: History.md
    line: 1
    remove: 0
    insert: |+
      unreleased
      ==========

        * Return a promise from `app.render` when no callback is given
        * Support view engines that return a promise

  - file: lib/application.js
    line: 27
    remove: 0
    insert: |
      var firstResult = require('./utils').firstResult;
  - file: lib/application.js
    line: 544
    remove: 1
    insert: |2
       * @param {Function} [callback]
       * @return {Promise|undefined} the rendered string, when there is no callback
  - file: lib/application.js
    line: 562
    remove: 0
    insert: |2+
        // return a promise when there is no callback
        if (!done) {
          return renderToPromise(this, name, opts || {});
        }

  - file: lib/application.js
    line: 651
    remove: 0
    insert: |2
       * Render a view into a promise.
       * @private
       */

      function renderToPromise(app, name, options) {
        return new Promise(function (fulfill, reject) {
          app.render(name, options, function (err, str) {
            if (err) return reject(err);
            fulfill(str);
          });
        });
      }

      /**
       * Pass the outcome of an engine's promise to `done`. Only a string is output,
       * as an `async` engine using its callback resolves to nothing in particular.
       * @private
       */

      function followPromise(promise, done) {
        Promise.resolve(promise)
          .then(function onfulfilled(str) {
            if (typeof str === 'string') done(null, str);
          })
          .then(null, function onrejected(err) {
            done(err || new Error('View engine rejected without a reason'));
          });
      }

      /**
  - file: lib/application.js
    line: 656
    remove: 0
    insert: |2+
        // engines may both call back and return a promise
        var done = firstResult(callback);

  - file: lib/application.js
    line: 657
    remove: 1
    insert: |2
          var result = view.render(options, done);

          if (result && typeof result.then === 'function') {
            followPromise(result, done);
          }
  - file: lib/application.js
    line: 659
    remove: 1
    insert: |2
          done(err);
  - file: lib/utils.js
    line: 238
    remove: 0
    insert: |2
       * Wrap an error-first callback so that it gets the first result
       * reported, and any further results are ignored.
       *
       * @param {Function} callback
       * @return {Function}
       * @api private
       */

      exports.firstResult = function firstResult(callback) {
        var called = false;
        var threw = false;

        return function done(err) {
          // an exception from the callback itself may still be reported to it
          if (called && !(threw && err)) return;
          called = true;
          threw = false;

          try {
            callback.apply(this, arguments);
          } catch (e) {
            threw = true;
            throw e;
          }
        };
      };

      /**
  - file: lib/view.js
    line: 130
    remove: 0
    insert: |2
       * @return {*} the engine's return value
  - file: lib/view.js
    line: 135
    remove: 1
    insert: |2
        return this.engine(this.path, options, callback);
  - file: test/render-promise.test.js
    line: 1
    remove: 0
    insert: |
      'use strict'

      var assert = require('node:assert/strict')
      var http = require('node:http')
      var path = require('node:path')
      var test = require('node:test')
      var express = require('..')

      function get (app, url) {
        return new Promise(function (resolve, reject) {
          var server = app.listen(0, '127.0.0.1', function () {
            var opts = { host: '127.0.0.1', port: server.address().port, path: url || '/', agent: false, timeout: 1000 }
            var req = http.get(opts, function (res) {
              var body = ''
              res.on('data', function (chunk) { body += chunk })
              res.on('end', function () { resolve({ status: res.statusCode, headers: res.headers, body: body }) })
            })
            req.on('timeout', function () { req.destroy(new Error('no response')) })
            req.on('error', reject)
            req.on('close', function () { server.close() })
          })
        })
      }

      // The engines below never read the file, so any existing one will do.
      var VIEW = path.basename(__filename)

      function createApp (engine) {
        var app = express()
        app.set('views', __dirname)
        app.engine('js', engine)
        app.get('/', function (req, res) { res.render(VIEW, { name: 'tobi' }) })
        app.use(function (err, req, res, next) { res.status(500).end(err.message) })
        return app
      }

      function greet (file, options, callback) {
        callback(null, 'hello ' + options.name)
      }

      async function results (engine) {
        var seen = []
        createApp(engine).render(VIEW, function (err, str) { seen.push(err || str) })
        await new Promise(function (resolve) { setTimeout(resolve, 20) })
        return seen
      }

      test('promise: resolves with the output', async function () {
        var app = createApp(greet)
        app.locals.name = 'loki'
        assert.equal(await app.render(VIEW), 'hello loki')
        assert.equal(await app.render(VIEW, { name: 'tobi' }), 'hello tobi')
      })

      test('promise: rejects on lookup and engine errors', async function () {
        var app = createApp(function () { throw new Error('boom') })
        await assert.rejects(app.render('missing.js'), /Failed to lookup view/)
        await assert.rejects(app.render('missing'), /No default engine/)
        await assert.rejects(app.render(VIEW), /boom/)
      })

      test('engine: may resolve with the output', async function () {
        var app = createApp(async function (file, options) { return 'hi ' + options.name })
        assert.equal(await app.render(VIEW, { name: 'loki' }), 'hi loki')
        assert.equal((await get(app)).body, 'hi tobi')
      })

      test('engine: a rejection reaches the error handler', async function () {
        var res = await get(createApp(async function () { throw new Error('boom') }))
        assert.deepEqual([res.status, res.body], [500, 'boom'])
        res = await get(createApp(function () { return Promise.reject() }))
        assert.equal(res.status, 500)
      })

      test('engine: callback engines can still succeed and fail', async function () {
        assert.equal((await get(createApp(greet))).body, 'hello tobi')
        var res = await get(createApp(function () { throw new Error('boom') }))
        assert.deepEqual([res.status, res.body], [500, 'boom'])
      })

      test('mixed: the callback comes first', async function () {
        assert.deepEqual(await results(async function (file, options, callback) {
          callback(null, 'callback')
          return 'promise'
        }), ['callback'])
      })

      test('mixed: the promise comes first', async function () {
        assert.deepEqual(await results(async function (file, options, callback) {
          setTimeout(callback, 1, null, 'callback')
          return 'promise'
        }), ['promise'])
      })

      test('mixed: a promise without a string waits for the callback', async function () {
        assert.deepEqual(await results(async function (file, options, callback) {
          setTimeout(callback, 1, null, 'callback')
        }), ['callback'])
      })
plant:
  - file: lib/utils.js
    line: 248
    remove: 1
    insert: ""
  - file: lib/utils.js
    line: 250
    remove: 3
    insert: |2
        return function done() {
          if (called) return;
  - file: lib/utils.js
    line: 254
    remove: 1
    insert: ""
  - file: lib/utils.js
    line: 256
    remove: 6
    insert: |2
          callback.apply(this, arguments);
demo: |
  import assert from 'node:assert/strict'
  import http from 'node:http'
  import path from 'node:path'
  import express from './index.js'
  function get (app, url) {
    return new Promise(function (resolve, reject) {
      var server = app.listen(0, '127.0.0.1', function () {
        var opts = { host: '127.0.0.1', port: server.address().port, path: url || '/', agent: false, timeout: 1000 }
        var req = http.get(opts, function (res) {
          var body = ''
          res.on('data', function (chunk) { body += chunk })
          res.on('end', function () { resolve({ status: res.statusCode, headers: res.headers, body: body }) })
        })
        req.on('timeout', function () { req.destroy(new Error('no response')) })
        req.on('error', reject)
        req.on('close', function () { server.close() })
      })
    })
  }
  const app = express()
  app.set('views', path.resolve('.'))
  app.engine('md', (file, options, cb) => cb(null, 'hello'))
  app.get('/', (req, res) => res.set('Content-Type', 'html').render('Readme.md'))
  app.use((err, req, res, next) => res.status(500).type('txt').end(err.message))
  assert.equal((await get(app)).status, 500)
