package: express@4.21.2
kind: lost-behaviour
fault: "withFileDefaults in lib/utils.js copies only own keys, but res.download hands its options to res.sendFile through Object.create(opts). Every res.download option except headers (root, dotfiles, maxAge...) is lost, even without the new setting: res.download('Readme.md', { root }) now fails with 500, and maxAge is ignored."
twins: [faulty, correct]
spec: |
  # Application-wide caching defaults for files

  ## Goal
  `app.set('file options', { maxAge: '1h' })` sets caching defaults once, instead of at every call that sends a file.

  ## Acceptance criteria
  - AC-1: The setting gives `res.sendFile` and `res.download` defaults for `acceptRanges`, `cacheControl`, `etag`, `immutable`, `lastModified` and `maxAge`.
    Check: `node --test --test-name-pattern="^defaults:" test/file-options.test.js`
    Assert: History.md mentions the setting.
  - AC-2: Options of a call win over the defaults, key by key. An `undefined` option counts as not given. The caller's object is not modified.
    Check: `node --test --test-name-pattern="^override:" test/file-options.test.js`
  - AC-3: A mounted app inherits the setting, unless it sets its own, which replaces it whole, or disables it.
    Check: `node --test --test-name-pattern="^mount:" test/file-options.test.js`
  - AC-4: `app.set` throws a `TypeError` for any other own enumerable string key, and for a value other than a non-array object, `false`, `null` or `undefined`.
    Check: `node --test --test-name-pattern="^invalid:" test/file-options.test.js`

  ## Scope bounds
  Applications without the setting behave as before. `express.static` and the deprecated `res.sendfile` do not use it.
  - Allowed: `lib/**`, `History.md`, `test/file-options.test.js`
change:
  - file: History.md
    line: 1
    remove: 0
    insert: |+
      unreleased
      ==========

        * Add `"file options"` setting for the caching defaults of `res.sendFile` and `res.download`

  - file: lib/application.js
    line: 25
    remove: 0
    insert: |
      var compileFileOptions = require('./utils').compileFileOptions;
  - file: lib/application.js
    line: 385
    remove: 0
    insert: |2
          case 'file options':
            this.set('file options defaults', compileFileOptions(val));
            break;
  - file: lib/response.js
    line: 37
    remove: 0
    insert: |
      var withFileDefaults = require('./utils').withFileDefaults;
  - file: lib/response.js
    line: 440
    remove: 0
    insert: |2+
        // apply application defaults
        opts = withFileDefaults(opts, this.app && this.app.get('file options defaults'));

  - file: lib/utils.js
    line: 27
    remove: 0
    insert: |2
       * Options of `res.sendFile` that can have an application-wide default.
       * @private
       */

      var FILE_OPTIONS = [
        'acceptRanges',
        'cacheControl',
        'etag',
        'immutable',
        'lastModified',
        'maxAge'
      ];

      /**
  - file: lib/utils.js
    line: 175
    remove: 0
    insert: |2
       * Compile "file options" value to an object of defaults.
       *
       * @param  {Object|Boolean} val
       * @return {Object|undefined}
       * @api private
       */

      exports.compileFileOptions = function compileFileOptions(val) {
        if (val === undefined || val === null || val === false) {
          return undefined;
        }

        if (typeof val !== 'object' || Array.isArray(val)) {
          throw new TypeError('file options must be an object');
        }

        var defaults = {};

        Object.keys(val).forEach(function (key) {
          if (FILE_OPTIONS.indexOf(key) === -1) {
            throw new TypeError('unknown key for file options: ' + key);
          }

          defaults[key] = val[key];
        });

        return defaults;
      }

      /**
       * Fill in `defaults` for what `options` leaves undefined,
       * without modifying either.
       *
       * @param  {Object} options
       * @param  {Object} [defaults]
       * @return {Object}
       * @api private
       */

      exports.withFileDefaults = function withFileDefaults(options, defaults) {
        if (!defaults) return options;

        var missing = {};

        Object.keys(defaults).forEach(function (key) {
          // "send" also takes the spelling "maxage"
          if (key === 'maxAge' && options.maxage !== undefined) return;

          if (options[key] === undefined) {
            missing[key] = { enumerable: true, value: defaults[key] };
          }
        });

        return Object.create(Object(options), missing);
      }

      /**
  - file: test/file-options.test.js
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

      function serve (defaults, options) {
        var app = express()
        if (defaults) app.set('file options', defaults)
        app.get('/', function (req, res) { res.sendFile(__filename, options) })
        app.get('/root', function (req, res) {
          res.sendFile(path.basename(__filename), { root: __dirname })
        })
        app.get('/download', function (req, res) {
          res.download(__filename, 'report.txt', options)
        })
        return app
      }

      async function cacheControl (app, url) {
        var res = await get(app, url)
        assert.equal(res.status, 200)
        return res.headers['cache-control']
      }

      test('defaults: apply to res.sendFile', async function () {
        var app = serve({ maxAge: '1h', immutable: true })
        assert.equal(await cacheControl(app), 'public, max-age=3600, immutable')
        assert.equal(await cacheControl(app, '/root'), 'public, max-age=3600, immutable')
        assert.equal(await cacheControl(serve()), 'public, max-age=0')
      })

      test('defaults: apply to res.download', async function () {
        var app = serve({ maxAge: '1h' }, { headers: { 'X-Report': 'daily' } })
        var res = await get(app, '/download')
        assert.equal(res.headers['cache-control'], 'public, max-age=3600')
        assert.equal(res.headers['content-disposition'], 'attachment; filename="report.txt"')
        assert.equal(res.headers['x-report'], 'daily')
      })

      test('defaults: can turn headers off', async function () {
        var res = await get(serve({ acceptRanges: false, cacheControl: false, etag: false, lastModified: false }))
        for (var name of ['accept-ranges', 'cache-control', 'etag', 'last-modified']) {
          assert.equal(res.headers[name], undefined)
        }
      })

      test('override: options of the call win, key by key', async function () {
        var defaults = { maxAge: '1h', immutable: true }
        assert.equal(await cacheControl(serve(defaults, { maxAge: 0 })), 'public, max-age=0, immutable')
        assert.equal(await cacheControl(serve(defaults, { maxage: 1000 })), 'public, max-age=1, immutable')
        assert.equal(await cacheControl(serve(defaults, { immutable: false })), 'public, max-age=3600')
      })

      test('override: undefined is not given, and options are not modified', async function () {
        var options = Object.freeze({ maxAge: undefined })
        assert.equal(await cacheControl(serve({ maxAge: '1h' }, options)), 'public, max-age=3600')
      })

      test('mount: a sub-app inherits, replaces or disables the setting', async function () {
        var app = express().set('file options', { maxAge: '1h', immutable: true })
        app.use('/a', serve())
        app.use('/b', serve({ maxAge: '1m' }))
        app.use('/c', serve().disable('file options'))
        assert.equal(await cacheControl(app, '/a'), 'public, max-age=3600, immutable')
        assert.equal(await cacheControl(app, '/b'), 'public, max-age=60')
        assert.equal(await cacheControl(app, '/c'), 'public, max-age=0')
      })

      test('invalid: other keys and types are refused', function () {
        for (var val of [{ root: '/' }, 'maxAge', true, []]) {
          assert.throws(function () { express().set('file options', val) }, TypeError)
        }
      })
plant:
  - file: lib/utils.js
    line: 229
    remove: 1
    insert: |2
        var opts = {};
  - file: lib/utils.js
    line: 231
    remove: 1
    insert: |2
        Object.keys(options).forEach(function (key) {
          opts[key] = options[key];
        });
  - file: lib/utils.js
    line: 233
    remove: 1
    insert: |2
        Object.keys(defaults || {}).forEach(function (key) {
  - file: lib/utils.js
    line: 235
    remove: 1
    insert: |2
          if (key === 'maxAge' && opts.maxage !== undefined) return;
  - file: lib/utils.js
    line: 237
    remove: 2
    insert: |2
          if (opts[key] === undefined) {
            opts[key] = defaults[key];
  - file: lib/utils.js
    line: 242
    remove: 1
    insert: |2
        return opts;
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
  const app = express().set('env', 'test')
  app.get('/', (req, res) => res.download('Readme.md', 'r.md', { root: path.resolve('.'), maxAge: 5000 }))
  const res = await get(app)
  assert.equal(res.status, 200)
  assert.equal(res.headers['cache-control'], 'public, max-age=5')
