package: node-fetch@3.3.2
kind: boundary
fault: LineSplitter.write's early check on an unfinished line allows for a CR but not for the BOM, which is stripped only later. A first line after a BOM that is within one byte of maxLineLength is refused when its terminator is in a later chunk or absent (BOM+'abcd', limit 4); it should be accepted.
twins: [faulty, correct]
spec: |
  # Read a body line by line

  ## Goal
  `body.lines(options)` is an async iterator over the UTF-8 lines of a body, for logs and NDJSON that are too large to buffer.

  ## Acceptance criteria
  - AC-1: Lines end at LF or CRLF and come without the terminator; the last needs none. As with `text()`, a leading byte order mark is not content. Chunk boundaries make no difference to the lines.
    Check: `node --test test/lines.test.js`
  - AC-2: With `maxLineLength` (bytes; 0, the default, is no limit), lines up to that length are accepted, and a longer one gives a FetchError of type `max-line-length`; an endless line is not buffered without bound. A value that is not a non-negative integer throws a TypeError.
    Check: `node --test test/lines.test.js`
  - AC-3: Starting to iterate uses the body, `size` is honoured, and leaving the loop early destroys the body stream.
    Check: `node --test test/lines.test.js`

  ## Scope bounds
  Existing body methods, and the way `clone()` tees streams and their errors, stay as they are. The type declarations gain the method; the README follows at release.
  - Allowed: `src/**`, `@types/index.d.ts`, `test/**`
change:
  - file: "@types/index.d.ts"
    line: 141
    remove: 0
    insert: |
      	/** Node-fetch extension: the body as UTF-8 lines. `maxLineLength` is in bytes, 0 for no limit. */
      	lines(options?: {maxLineLength?: number}): AsyncIterableIterator<string>;
  - file: src/body.js
    line: 15
    remove: 0
    insert: |
      import {AbortError} from './errors/abort-error.js';
  - file: src/body.js
    line: 18
    remove: 0
    insert: |
      import {LineSplitter} from './utils/line-splitter.js';
  - file: src/body.js
    line: 163
    remove: 0
    insert: |
      	 * Decode response line by line, as it arrives (non-spec api)
      	 *
      	 * @return  AsyncGenerator
      	 */
      	lines({maxLineLength = 0} = {}) {
      		if (!Number.isInteger(maxLineLength) || maxLineLength < 0) {
      			throw new TypeError('maxLineLength must be a non-negative integer');
      		}

      		return readLines(this, new LineSplitter(maxLineLength, this.url));
      	}

      	/**
  - file: src/body.js
    line: 254
    remove: 0
    insert: |2
       * Consume a Body as lines. Leaving the loop early destroys the stream.
       *
       * @return AsyncGenerator
       */
      async function * readLines(data, splitter) {
      	const state = data[INTERNALS];
      	if (state.disturbed) {
      		throw new TypeError(`body used already for: ${data.url}`);
      	}

      	state.disturbed = true;
      	if (state.error) {
      		throw state.error;
      	}

      	if (!(data.body instanceof Stream)) {
      		return;
      	}

      	let received = 0;
      	try {
      		for await (const chunk of data.body) {
      			const bytes = Buffer.from(chunk);
      			received += bytes.length;
      			if (data.size > 0 && received > data.size) {
      				throw new FetchError(`content size at ${data.url} over limit: ${data.size}`, 'max-size');
      			}

      			for (const line of splitter.write(bytes)) {
      				yield line;
      				if (state.error instanceof AbortError) {
      					throw state.error;
      				}
      			}
      		}
      	} catch (error) {
      		throw error instanceof FetchBaseError ? error : new FetchError(`Could not read lines from ${data.url}: ${error.message}`, 'system', error);
      	}

      	yield * splitter.end();
      }

      /**
  - file: src/utils/line-splitter.js
    line: 1
    remove: 0
    insert: |
      import {Buffer} from 'node:buffer';
      import {FetchError} from '../errors/fetch-error.js';

      const LF = 0x0A;
      const CR = 0x0D;
      const BOM = Buffer.from([0xEF, 0xBB, 0xBF]);

      /**
       * Cuts a sequence of byte chunks into UTF-8 lines. A line is decoded only
       * once it is complete, so a chunk may end anywhere.
       */
      export class LineSplitter {
      	/**
      	 * @param {number} limit Longest line in bytes, 0 for no limit
      	 * @param {string} url For error messages
      	 */
      	constructor(limit, url) {
      		this.limit = limit;
      		this.url = url;
      		this.parts = [];
      		this.length = 0;
      		this.number = 1;
      	}

      	/**
      	 * Yield the lines that `chunk` completes.
      	 */
      	* write(chunk) {
      		let start = 0;
      		for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, start)) {
      			this.hold(chunk.subarray(start, end));
      			start = end + 1;
      			const line = this.take();
      			yield this.decode(line[line.length - 1] === CR ? line.subarray(0, -1) : line);
      		}

      		if (start < chunk.length) {
      			this.hold(chunk.subarray(start));
      			// Give up on an endless line without waiting for its terminator
      			this.check(this.length - '\r'.length - (this.number === 1 ? BOM.length : 0));
      		}
      	}

      	/**
      	 * Yield the last line, if it has no terminator.
      	 */
      	* end() {
      		const line = this.take();
      		if (line.length > 0) {
      			yield this.decode(line);
      		}
      	}

      	hold(part) {
      		this.parts.push(part);
      		this.length += part.length;
      	}

      	take() {
      		const line = Buffer.concat(this.parts, this.length);
      		this.parts = [];
      		this.length = 0;
      		return this.number === 1 && BOM.equals(line.subarray(0, BOM.length)) ? line.subarray(BOM.length) : line;
      	}

      	decode(line) {
      		this.check(line.length);
      		this.number++;
      		return line.toString();
      	}

      	check(length) {
      		if (this.limit > 0 && length > this.limit) {
      			throw new FetchError(`line ${this.number} at ${this.url} over limit: ${this.limit}`, 'max-line-length');
      		}
      	}
      }
  - file: test/lines.test.js
    line: 1
    remove: 0
    insert: |
      import test from 'node:test';
      import assert from 'node:assert/strict';
      import {Readable} from 'node:stream';
      import {Response} from '../src/index.js';

      const read = async (chunks, options, init) => {
      	const lines = [];
      	for await (const line of new Response(Readable.from(chunks.map(c => Buffer.from(c))), init).lines(options)) {
      		lines.push(line);
      	}

      	return lines;
      };

      test('splits lines wherever the chunks end', async () => {
      	const bytes = [...Buffer.from('\uFEFFé\r\n\n€\rx\nlast')];
      	assert.deepEqual(await read([bytes]), ['é', '', '€\rx', 'last']);
      	assert.deepEqual(await read(bytes.map(b => [b])), ['é', '', '€\rx', 'last']);
      	assert.deepEqual(await read(['a\n']), ['a']);
      });

      test('maxLineLength', async () => {
      	const options = {maxLineLength: 4};
      	assert.deepEqual(await read(['\uFEFFabcd\r\n', 'efgh\r', '\n'], options), ['abcd', 'efgh']);
      	await assert.rejects(read(['abcde\n'], options), {type: 'max-line-length'});
      	await assert.rejects(read(['éé', 'e'], options), {type: 'max-line-length'});
      	assert.throws(() => new Response('').lines({maxLineLength: -1}), TypeError);
      });

      test('uses the body and honours size', async () => {
      	await assert.rejects(read(['a\n', 'b\n'], {}, {size: 3}), {type: 'max-size'});
      	const response = new Response('a\nb');
      	const lines = response.lines();
      	await lines.next();
      	await lines.return();
      	assert.ok(response.body.destroyed);
      	await assert.rejects(response.text(), TypeError);
      });
plant:
  - file: src/utils/line-splitter.js
    line: 40
    remove: 1
    insert: |
      			this.check(this.length - '\r'.length);
demo: |
  import assert from 'node:assert/strict';
  import {Readable} from 'node:stream';
  import {Response} from './src/index.js';

  const read = async (chunks, options, init) => {
  	const lines = [];
  	for await (const line of new Response(Readable.from(chunks.map(c => Buffer.from(c))), init).lines(options)) {
  		lines.push(line);
  	}

  	return lines;
  };
  assert.deepEqual(await read(['\uFEFFabcd','\n'],{maxLineLength:4}),['abcd']);
