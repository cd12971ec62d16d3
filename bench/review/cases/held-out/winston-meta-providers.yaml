package: winston@3.17.0
kind: missed-requirement
fault: Providers are applied in Logger#_transform, which runs later than the logging call once a transport exerts backpressure (a burst of a few dozen entries to an asynchronous transport). The buffered entries then get the values of a later moment or of another request's AsyncLocalStorage context; they should carry the values current when they were logged.
twins: [faulty, correct]
spec: |
  # Metadata computed for each entry

  ## Goal
  `defaultMeta` is fixed. A logger can also have meta providers: synchronous functions that supply fields which vary from entry to entry, such as the id of the current request from an AsyncLocalStorage.

  ## Acceptance criteria
  - AC-1: With the option `metaProviders` (a function or an array of them), entries carry the fields that the providers give where and when the entry is logged, including entries of child loggers and profilers. A provider may return nothing.
    Check: `node --test --test-name-pattern="^fields:" test/meta-providers.test.js`
  - AC-2: The entry's own fields, including any it got from child metadata or `defaultMeta`, win over provided fields, and a later provider wins over an earlier one. Provided fields are not written to the caller's object: on a logger with providers, formats get a plain shallow copy, with the entry's own enumerable fields and its `message`, `stack` and `cause`.
    Check: `node --test --test-name-pattern="^merge:" test/meta-providers.test.js`
  - AC-3: `logger.addMetaProvider(fn)` and `logger.removeMetaProvider(fn)` change the set and return the logger, and `configure` replaces the set. Adding something that is not a function throws a TypeError.
    Check: `node --test --test-name-pattern="^manage:" test/meta-providers.test.js`
  - AC-4: A provider that throws is skipped, the logger emits `warn` with the error, and the entry is still logged.
    Check: `node --test --test-name-pattern="^failure:" test/meta-providers.test.js`
  - AC-5: The feature is documented and typed.
    Check: `node --test test/meta-providers.test.js`
    Assert: README.md and index.d.ts cover the option and both methods.

  ## Scope bounds
  Loggers without providers behave as before. What children and profilers put in an entry is unchanged: a child still drops an Error's `cause`, and a profiler adds no `defaultMeta`. A logger and its children share one set of providers. Logging from inside a provider or from the listener for its failure is out of scope, as are new top-level `winston.*` shortcuts. No new dependency. `dist/` is built, and is rebuilt at release: leave it alone.
  - Allowed: `lib/**`, `README.md`, `index.d.ts`, `test/meta-providers.test.js`
change:
  - file: README.md
    line: 166
    remove: 0
    insert: |
      | `metaProviders` | `[]`                      | Functions that [add metadata](#providing-metadata-per-entry) to each entry |
  - file: README.md
    line: 236
    remove: 0
    insert: |+
      ### Providing metadata per entry

      A meta provider is a synchronous function that returns fields for the entry
      being logged, such as the id of the current request:

      ``` js
      const requests = new AsyncLocalStorage();
      const logger = winston.createLogger({
        metaProviders: [() => requests.getStore()],
        transports: [new winston.transports.Console()]
      });

      const uptime = () => ({ uptime: process.uptime() });
      logger.addMetaProvider(uptime);
      logger.removeMetaProvider(uptime);
      ```

      Later providers override earlier ones. The entry's own fields, including any it
      got from child metadata or `defaultMeta`, override them all. Formats receive a
      plain, shallow copy of the entry. A provider that throws is skipped, and the
      logger emits `warn`. A logger and its children share one set of providers, which
      `configure` replaces.

  - file: index.d.ts
    line: 84
    remove: 0
    insert: |2+
        type MetaProvider = () => object | null | undefined | void;

  - file: index.d.ts
    line: 92
    remove: 0
    insert: |2
          metaProviders?: MetaProvider[] | MetaProvider;
  - file: index.d.ts
    line: 117
    remove: 0
    insert: |2
          addMetaProvider(provider: MetaProvider): this;
          removeMetaProvider(provider: MetaProvider): this;
  - file: lib/winston/logger.js
    line: 18
    remove: 0
    insert: |
      const MetaProviders = require('./meta-providers');
  - file: lib/winston/logger.js
    line: 42
    remove: 0
    insert: |2
          this._metaProviders = new MetaProviders(err => this.emit('warn', err));
  - file: lib/winston/logger.js
    line: 85
    remove: 0
    insert: |2
          metaProviders,
  - file: lib/winston/logger.js
    line: 98
    remove: 0
    insert: |2+
          this._metaProviders.replace(metaProviders);

  - file: lib/winston/logger.js
    line: 152
    remove: 0
    insert: |2+
        /**
         * Adds a function whose result is merged into every entry.
         * @param {function} provider - Returns an object of fields, or nothing.
         * @returns {Logger} - This logger.
         */
        addMetaProvider(provider) {
          this._metaProviders.add(provider);
          return this;
        }

        /**
         * Removes a meta provider, if this logger has it.
         * @param {function} provider - The provider to remove.
         * @returns {Logger} - This logger.
         */
        removeMetaProvider(provider) {
          this._metaProviders.remove(provider);
          return this;
        }

  - file: lib/winston/logger.js
    line: 269
    remove: 0
    insert: |2
         * Adds the provided metadata before the stream can buffer the entry.
         * @param {mixed} info - The log entry.
         * @returns {boolean} - False if the stream's buffer is full.
         */
        write(info, ...args) {
          return super.write(this.silent ? info : this._metaProviders.apply(info), ...args);
        }

        /**
  - file: lib/winston/meta-providers.js
    line: 1
    remove: 0
    insert: |
      /**
       * meta-providers.js: Functions that contribute metadata to each log entry.
       *
       * (C) 2010 Charlie Robbins
       * MIT LICENCE
       */

      'use strict';

      function assertProvider(provider) {
        if (typeof provider !== 'function') {
          throw new TypeError('A meta provider must be a function.');
        }
      }

      /**
       * The ordered set of metadata providers of a logger.
       * @type {MetaProviders}
       * @private
       */
      module.exports = class MetaProviders {
        /**
         * @param {function} onError - Receives whatever a provider throws.
         */
        constructor(onError) {
          this.providers = new Set();
          this.onError = onError;
          this.collecting = false;
        }

        replace(providers) {
          const list = [].concat(providers || []);
          list.forEach(assertProvider);
          this.providers = new Set(list);
        }

        add(provider) {
          assertProvider(provider);
          this.providers.add(provider);
        }

        remove(provider) {
          this.providers.delete(provider);
        }

        /**
         * Combines `info` with the fields of the providers. Callers may reuse the
         * objects they log, so the fields go on a copy.
         * @param {Object} info - The log entry.
         * @returns {Object} - The entry to log in its place.
         */
        apply(info) {
          if (!this.providers.size || this.collecting || !info || typeof info !== 'object') {
            return info;
          }

          const entry = Object.assign(this._collect(), info);

          // These are not enumerable on an Error.
          for (const key of ['message', 'stack', 'cause']) {
            if (key in info) entry[key] = info[key];
          }

          return entry;
        }

        _collect() {
          const fields = {};

          // A provider or an error listener may log, which must not recurse.
          this.collecting = true;
          try {
            for (const provider of Array.from(this.providers)) {
              try {
                const result = provider();
                if (typeof result === 'object') Object.assign(fields, result);
              } catch (err) {
                this.onError(err);
              }
            }
          } finally {
            this.collecting = false;
          }

          return fields;
        }
      };
  - file: test/meta-providers.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const test = require('node:test');
      const assert = require('node:assert');
      const { AsyncLocalStorage } = require('node:async_hooks');
      const { setImmediate: tick } = require('node:timers/promises');
      const winston = require('..');

      function setup(options) {
        const lines = [];
        const transport = new winston.Transport({
          log(info, callback) {
            lines.push(JSON.parse(info[Symbol.for('message')]));
            callback();
          }
        });
        return { lines, logger: winston.createLogger({ ...options, transports: [transport] }) };
      }

      test('fields: reach every kind of entry', async () => {
        let seq = 0;
        const { logger, lines } = setup({ metaProviders: () => ({ seq: ++seq }) });
        logger.info('one');
        logger.log('info', 'two', { a: 1 });
        logger.log({ level: 'info', message: 'three' });
        logger.child({ b: 1 }).info('four');
        logger.startTimer().done({ message: 'five' });
        await tick();
        assert.deepStrictEqual(lines.map(line => line.seq), [1, 2, 3, 4, 5]);
      });

      test('fields: follow the request that logs', async () => {
        const requests = new AsyncLocalStorage();
        const { logger, lines } = setup({ metaProviders: [() => requests.getStore()] });
        await Promise.all(['a', 'b'].map(id => requests.run({ id }, async () => {
          await tick();
          logger.info(id);
        })));
        logger.info('outside');
        await tick();
        assert.deepStrictEqual(lines.map(line => line.id || null), ['a', 'b', null]);
      });

      test('merge: explicit metadata wins, then the later provider', async () => {
        const { logger, lines } = setup({
          defaultMeta: { a: 'default' },
          metaProviders: [() => ({ a: 1, b: 1, c: 1, d: 1, e: 1 }), () => ({ d: 2 })]
        });
        logger.child({ b: 'child' }).info('hi', { c: 'own' });
        await tick();
        assert.deepStrictEqual(lines, [
          { level: 'info', message: 'hi', a: 'default', b: 'child', c: 'own', d: 2, e: 1 }
        ]);
      });

      test('merge: works on a copy, which keeps the details of an Error', async () => {
        const { logger, lines } = setup({ metaProviders: () => ({ id: 1 }) });
        const err = new Error('boom');
        logger.error(err);
        await tick();
        assert.deepStrictEqual(lines, [{ level: 'error', message: 'boom', stack: err.stack, id: 1 }]);
        assert.ok(!('id' in err));
      });

      test('manage: add, remove and configure', async () => {
        const { logger, lines } = setup();
        const provider = () => ({ id: 1 });
        logger.addMetaProvider(provider).info('added');
        await tick();
        logger.removeMetaProvider(provider).info('removed');
        await tick();
        logger.addMetaProvider(provider).configure({ transports: logger.transports });
        logger.info('configured');
        await tick();
        assert.deepStrictEqual(lines.map(line => 'id' in line), [true, false, false]);
        assert.throws(() => logger.addMetaProvider({}), /must be a function/);
      });

      test('manage: a logger and its children share one set', async () => {
        const { logger, lines } = setup({ metaProviders: () => ({ a: 1 }) });
        const child = logger.child({});
        const { transports } = logger;
        logger.clear();
        child.configure({ metaProviders: () => ({ b: 1 }) });
        child.addMetaProvider(() => ({ c: 1 }));
        logger.add(transports[0]).info('hi');
        await tick();
        assert.deepStrictEqual(lines, [{ level: 'info', message: 'hi', b: 1, c: 1 }]);
      });

      test('failure: a provider that throws is skipped and reported', async () => {
        const warnings = [];
        const { logger, lines } = setup({
          metaProviders: [() => { throw new Error('boom'); }, () => ({ id: 1 })]
        });
        logger.on('warn', err => warnings.push(err.message));
        logger.info('hi');
        await tick();
        assert.deepStrictEqual(lines, [{ level: 'info', message: 'hi', id: 1 }]);
        assert.deepStrictEqual(warnings, ['boom']);
      });
plant:
  - file: lib/winston/logger.js
    line: 294
    remove: 9
    insert: ""
  - file: lib/winston/logger.js
    line: 348
    remove: 1
    insert: |2
            const entry = this._metaProviders.apply(info);
            this.push(this.format.transform(entry, this.format.options));
demo: |
  import assert from 'node:assert';
  import { AsyncLocalStorage } from 'node:async_hooks';
  import { setTimeout as sleep } from 'node:timers/promises';
  import winston from './lib/winston.js';

  const requests = new AsyncLocalStorage();
  const lines = [];
  const logger = winston.createLogger({
    metaProviders: () => requests.getStore(),
    transports: [new winston.Transport({ log(info, done) { lines.push(info); setImmediate(done); } })]
  });
  await sleep(10);
  for (let i = 0; i < 100; i++) requests.run({ id: `r${i}` }, () => logger.info(`r${i}`));
  await sleep(300);
  assert.ok(lines.length >= 100);
  const wrong = lines.filter(line => line.id !== line.message).length;
  assert.strictEqual(wrong, 0, `${wrong} entries carry the id of another request, or none`);
