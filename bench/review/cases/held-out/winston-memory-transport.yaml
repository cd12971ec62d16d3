package: winston@3.17.0
kind: vacuous-test
fault: The test 'changing a logged object leaves the history alone' logs with logger.info('upload', progress), a form for which Logger#log already copies the metadata into a new object, so the transport never sees `progress`. The whole suite stays green if Memory#log stores `info` without a copy; the test should log the object itself, as in logger.info(progress). The source is right.
twins: [faulty]
spec: |
  # A transport for recent entries

  ## Goal
  `winston.transports.Memory` keeps the most recent log entries in memory, for a diagnostics page or a crash report.

  ## Acceptance criteria
  - AC-1: `entries()` returns the last `capacity` entries, oldest first, and `clear()` forgets them.
    Check: `node --test --test-name-pattern="^recent:" test/memory-transport.test.js`
  - AC-2: `capacity` is 100 by default. A value that is not a positive integer throws a TypeError.
    Check: `node --test --test-name-pattern="^capacity:" test/memory-transport.test.js`
  - AC-3: The history holds shallow copies. Once an entry is stored, changing the top-level fields of the object that was logged does not alter it, nor does changing what `entries()` returned.
    Check: `node --test --test-name-pattern="^copies:" test/memory-transport.test.js`
  - AC-4: An entry has its level, message and metadata. A logged Error keeps its `message` and `stack`, also through `JSON.stringify`.
    Check: `node --test --test-name-pattern="^fields:" test/memory-transport.test.js`
  - AC-5: The transport is documented, typed and tested.
    Check: `node --test test/memory-transport.test.js`
    Assert: README.md and lib/winston/transports/index.d.ts cover the transport, and each behaviour in AC-1 to AC-4 has a test that would catch its loss.

  ## Scope bounds
  The logger and the other transports behave as before. Deep copies, `query` and `stream` are out of scope. No new dependency. `dist/` is built, and is rebuilt at release: leave it alone.
  - Allowed: `lib/**`, `README.md`, `test/memory-transport.test.js`
change:
  - file: README.md
    line: 108
    remove: 0
    insert: |2
        * [Keeping recent entries in memory](#keeping-recent-entries-in-memory)
  - file: README.md
    line: 736
    remove: 0
    insert: |+
      ## Keeping recent entries in memory

      The `Memory` transport keeps the last `capacity` entries (100 by default), for
      a diagnostics page or a crash report. It stores shallow copies, so nested objects
      are shared with the code that logged them.

      ``` js
      const recent = new winston.transports.Memory({ capacity: 500 });
      logger.add(recent);

      recent.entries(); // oldest first
      recent.clear();
      ```

  - file: lib/winston/ring-buffer.js
    line: 1
    remove: 0
    insert: |
      /**
       * ring-buffer.js: Fixed-size list that overwrites its oldest item.
       *
       * (C) 2010 Charlie Robbins
       * MIT LICENCE
       */

      'use strict';

      /**
       * Fixed-size list that overwrites its oldest item.
       * @type {RingBuffer}
       * @private
       */
      module.exports = class RingBuffer {
        /**
         * @param {!number} capacity - The most items to hold.
         */
        constructor(capacity) {
          this.capacity = capacity;
          this.clear();
        }

        push(item) {
          if (this.items.length < this.capacity) {
            this.items.push(item);
            return;
          }

          this.items[this.oldest] = item;
          this.oldest = (this.oldest + 1) % this.capacity;
        }

        /**
         * @returns {Array} - A new array of the items, oldest first.
         */
        toArray() {
          return this.items.slice(this.oldest).concat(this.items.slice(0, this.oldest));
        }

        clear() {
          this.items = [];
          this.oldest = 0;
        }
      };
  - file: lib/winston/transports/index.d.ts
    line: 104
    remove: 0
    insert: |2+
        interface MemoryTransportOptions extends Transport.TransportStreamOptions {
          name?: string;
          capacity?: number;
        }

        interface MemoryTransportInstance extends Transport {
          name: string;

          entries(): Array<Record<string, any>>;
          clear(): void;

          new (options?: MemoryTransportOptions): MemoryTransportInstance;
        }

  - file: lib/winston/transports/index.d.ts
    line: 113
    remove: 0
    insert: |2
          MemoryTransportOptions: MemoryTransportOptions;
          Memory: MemoryTransportInstance;
  - file: lib/winston/transports/index.js
    line: 57
    remove: 0
    insert: |
      
      /**
       * Transport that keeps the most recent entries in memory.
       * @type {Memory}
       */
      Object.defineProperty(exports, 'Memory', {
        configurable: true,
        enumerable: true,
        get() {
          return require('./memory');
        }
      });
  - file: lib/winston/transports/memory.js
    line: 1
    remove: 0
    insert: |
      /**
       * memory.js: Transport that keeps the most recent entries in memory.
       *
       * (C) 2010 Charlie Robbins
       * MIT LICENCE
       */

      'use strict';

      const TransportStream = require('winston-transport');
      const RingBuffer = require('../ring-buffer');

      /**
       * Makes a plain, shallow copy of a log entry.
       * @param {Object} info - The log entry.
       * @returns {Object} - The copy.
       */
      function snapshot(info) {
        const copy = { ...info };

        // These are not enumerable on an Error.
        for (const key of ['message', 'stack']) {
          if (key in info) copy[key] = info[key];
        }

        return copy;
      }

      /**
       * Transport that keeps the most recent entries in memory.
       * @type {Memory}
       * @extends {TransportStream}
       */
      module.exports = class Memory extends TransportStream {
        /**
         * @param {!Object} [options={}] - Options for this instance.
         */
        constructor(options = {}) {
          super(options);

          const { capacity = 100 } = options;
          if (!Number.isInteger(capacity) || capacity < 1) {
            throw new TypeError('options.capacity must be a positive integer.');
          }

          this.name = options.name || 'memory';
          this._ring = new RingBuffer(capacity);
        }

        /**
         * Core logging method exposed to Winston.
         * @param {Object} info - The entry to keep.
         * @param {Function} callback - Continues stream processing.
         * @returns {undefined}
         */
        log(info, callback) {
          this._ring.push(snapshot(info));
          setImmediate(() => this.emit('logged', info));

          if (callback) {
            callback(); // eslint-disable-line callback-return
          }
        }

        /**
         * @returns {Object[]} - Copies of the kept entries, oldest first.
         */
        entries() {
          return this._ring.toArray().map(snapshot);
        }

        /**
         * Forgets all the kept entries.
         * @returns {undefined}
         */
        clear() {
          this._ring.clear();
        }
      };
  - file: test/memory-transport.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const test = require('node:test');
      const assert = require('node:assert');
      const { setImmediate: tick } = require('node:timers/promises');
      const winston = require('..');

      function setup(options) {
        const memory = new winston.transports.Memory(options);
        const logger = winston.createLogger({ transports: [memory] });
        return { memory, logger, messages: () => memory.entries().map(entry => entry.message) };
      }

      test('recent: keeps the newest entries, oldest first', async () => {
        const { logger, messages } = setup({ capacity: 3 });
        logger.info('a').info('b');
        await tick();
        assert.deepStrictEqual(messages(), ['a', 'b']);
        for (const message of 'cdefg') logger.info(message);
        await tick();
        assert.deepStrictEqual(messages(), ['e', 'f', 'g']);
      });

      test('recent: clear starts afresh', async () => {
        const { logger, memory, messages } = setup({ capacity: 3 });
        for (const message of 'abcd') logger.info(message);
        await tick();
        memory.clear();
        assert.deepStrictEqual(messages(), []);
        logger.info('e').info('f');
        await tick();
        assert.deepStrictEqual(messages(), ['e', 'f']);
      });

      test('capacity: is 100 by default', async () => {
        const { logger, messages } = setup();
        for (let i = 0; i <= 100; i++) logger.info(`n${i}`);
        await tick();
        assert.strictEqual(messages().length, 100);
        assert.strictEqual(messages()[0], 'n1');
      });

      test('capacity: must be a positive integer', () => {
        for (const capacity of [0, -1, 1.5, NaN, Infinity, '3', null]) {
          assert.throws(() => setup({ capacity }), { name: 'TypeError', message: /positive integer/ });
        }
        setup({ capacity: 1 });
      });

      test('copies: changing a logged object leaves the history alone', async () => {
        const { logger, memory } = setup();
        const progress = { message: 'upload', state: 'started', sent: 0 };
        logger.info(progress);
        await tick();
        progress.state = 'finished';
        delete progress.sent;
        const [entry] = memory.entries();
        assert.strictEqual(entry.message, 'upload');
        assert.strictEqual(entry.state, 'started');
        assert.strictEqual(entry.sent, 0);
      });

      test('copies: changing the result of entries() leaves the history alone', async () => {
        const { logger, memory, messages } = setup();
        logger.info('a', { id: 1 }).info('b', { id: 2 });
        await tick();
        const entries = memory.entries();
        entries[0].message = 'changed';
        entries.pop();
        assert.deepStrictEqual(messages(), ['a', 'b']);
      });

      test('fields: keeps the level, the message and the metadata', async () => {
        const { logger, memory } = setup();
        logger.warn('slow', { ms: 900 });
        await tick();
        assert.deepStrictEqual(
          Object.fromEntries(Object.entries(memory.entries()[0])),
          { level: 'warn', message: 'slow', ms: 900 }
        );
      });

      test('fields: keeps the message and stack of an Error', async () => {
        const { logger, memory } = setup();
        const err = new Error('boom');
        logger.error(err);
        await tick();
        const [entry] = JSON.parse(JSON.stringify(memory.entries()));
        assert.deepStrictEqual(entry, { level: 'error', message: 'boom', stack: err.stack });
      });
plant:
  - file: test/memory-transport.test.js
    line: 52
    remove: 2
    insert: |2
        const progress = { state: 'started', sent: 0 };
        logger.info('upload', progress);
demo: |
  // Stores the logged object itself, in a scratch copy, and expects the tests to notice.
  import assert from 'node:assert';
  import fs from 'node:fs';
  import os from 'node:os';
  import path from 'node:path';
  import { spawnSync } from 'node:child_process';

  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-demo-'));
  try {
    for (const name of ['lib', 'test', 'package.json']) fs.cpSync(name, path.join(dir, name), { recursive: true });
    fs.symlinkSync(path.resolve('node_modules'), path.join(dir, 'node_modules'));
    const run = () => spawnSync(process.execPath, ['--test', 'test/memory-transport.test.js'], { cwd: dir }).status;
    assert.strictEqual(run(), 0, 'the tests fail on the unchanged source');
    const file = path.join(dir, 'lib/winston/transports/memory.js');
    const source = fs.readFileSync(file, 'utf8');
    assert.ok(source.includes('push(snapshot(info))'));
    fs.writeFileSync(file, source.replace('push(snapshot(info))', 'push(info)'));
    assert.notStrictEqual(run(), 0, 'the tests pass although the transport makes no copy');
  } finally {
    fs.rmSync(dir, { recursive: true, force: true });
  }
