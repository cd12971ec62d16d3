package: node-fetch@3.3.2
kind: vacuous-test
fault: "The weaker-match test passes each list to get() unspread, so it becomes one comma-joined token that never matches. It is rejected whatever the algorithm choice: the suite stays green when any matching hash is accepted, though the specification asks for that test."
twins: [faulty, correct]
spec: |
  # Subresource Integrity

  ## Goal
  `fetch(url, {integrity})` resolves only when the body matches the given hashes.

  ## Acceptance criteria
  - AC-1: `integrity` is a whitespace-separated list of `sha256-`, `sha384-` or `sha512-` base64 hashes. The body is read before the promise resolves and stays readable; a mismatch rejects with a FetchError of type `integrity`.
    Check: `node --test test/integrity.test.js`
  - AC-2: Only the strongest algorithm listed counts, and one match among its hashes is enough. Unknown algorithms are ignored; with no known one, nothing is checked.
    Check: `node --test test/integrity.test.js`
  - AC-3: The check is on the final body, after redirects and decompression.
    Check: `node --test test/integrity.test.js`
  - AC-4: `Request` exposes `integrity` and keeps it when cloned.
    Check: `node --test test/integrity.test.js`
  - AC-5: The new tests guard against a downgrade: they fail if a match on a weaker algorithm is accepted while a stronger one mismatches.
    Check: `node --test test/integrity.test.js`

  ## Scope bounds
  Requests without `integrity` behave as before.
  - Allowed: `src/**`, `@types/index.d.ts`, `README.md`, `test/**`
change:
  - file: "@types/index.d.ts"
    line: 85
    remove: 0
    insert: |
      	 * Subresource Integrity metadata that the response body must match.
      	 */
      	integrity?: string;
      	/**
  - file: "@types/index.d.ts"
    line: 161
    remove: 0
    insert: |
      	 * Returns request's Subresource Integrity metadata, or the empty string.
      	 */
      	readonly integrity: string;
      	/**
  - file: README.md
    line: 523
    remove: 0
    insert: |
      	integrity: '',          // Subresource Integrity hashes. The body is read and checked before the promise resolves
  - file: src/index.js
    line: 26
    remove: 0
    insert: |
      import {parseIntegrity, matchesIntegrity} from './utils/integrity.js';
  - file: src/index.js
    line: 49
    remove: 0
    insert: |
      	// Build request object
      	const request = new Request(url, options_);
      	const expected = parseIntegrity(request.integrity);
      	const pending = dispatch(request, url, options_);
      	return expected.length === 0 ? pending : verify(await pending, expected, request);
      }

      /**
       * Read the whole body, and hand the response on only if it is the expected one
       */
      async function verify(response, expected, request) {
      	const bytes = Buffer.from(await response.arrayBuffer());
      	if (!matchesIntegrity(bytes, expected)) {
      		throw new FetchError(`integrity check failed for: ${request.url}`, 'integrity');
      	}

      	return new Response(Stream.Readable.from([bytes], {objectMode: false}), {
      		url: response.url,
      		status: response.status,
      		statusText: response.statusText,
      		headers: response.headers,
      		size: response.size,
      		counter: response.redirected ? 1 : 0,
      		highWaterMark: response.highWaterMark
      	});
      }

      function dispatch(request, url, options_) {
  - file: src/index.js
    line: 50
    remove: 2
    insert: ""
  - file: src/request.js
    line: 130
    remove: 0
    insert: |
      			integrity: String(init.integrity === undefined ? input.integrity || '' : init.integrity),
  - file: src/request.js
    line: 165
    remove: 0
    insert: |+
      	/** @returns {string} */
      	get integrity() {
      		return this[INTERNALS].integrity;
      	}

  - file: src/request.js
    line: 215
    remove: 0
    insert: |
      	integrity: {enumerable: true},
  - file: src/utils/integrity.js
    line: 1
    remove: 0
    insert: |
      import {createHash} from 'node:crypto';

      // From the weakest to the strongest
      const ALGORITHMS = ['sha256', 'sha384', 'sha512'];

      const normalize = digest => digest.replace(/-/g, '+').replace(/_/g, '/').replace(/={1,2}$/, '');

      /**
       * Parse integrity metadata, dropping entries with an unknown algorithm.
       *
       * @param {string} metadata
       * @returns {{algorithm: string, digest: string}[]}
       */
      export function parseIntegrity(metadata) {
      	const entries = [];
      	for (const token of metadata.split(/\s+/)) {
      		const match = /^([^-]+)-([^?]*)/.exec(token);
      		const algorithm = match && match[1].toLowerCase();
      		if (ALGORITHMS.includes(algorithm)) {
      			entries.push({algorithm, digest: normalize(match[2])});
      		}
      	}

      	return entries;
      }

      /**
       * Whether `bytes` match one of the entries that use the strongest algorithm.
       *
       * @param {Uint8Array} bytes
       * @param {{algorithm: string, digest: string}[]} entries At least one
       * @returns {boolean}
       */
      export function matchesIntegrity(bytes, entries) {
      	const strongest = ALGORITHMS.filter(name => entries.some(entry => entry.algorithm === name)).pop();
      	const candidates = entries.filter(entry => entry.algorithm === strongest);
      	return candidates.some(({algorithm, digest}) => normalize(createHash(algorithm).update(bytes).digest('base64')) === digest);
      }
  - file: test/integrity.test.js
    line: 1
    remove: 0
    insert: |
      import test from 'node:test';
      import assert from 'node:assert/strict';
      import http from 'node:http';
      import {once} from 'node:events';
      import {createHash} from 'node:crypto';
      import {gzipSync} from 'node:zlib';
      import fetch, {Request} from '../src/index.js';

      const BODY = 'export default 42;';
      const MISMATCH = {name: 'FetchError', type: 'integrity'};
      const hash = (algorithm, text) => `${algorithm}-${createHash(algorithm).update(text).digest('base64')}`;
      const right = algorithm => hash(algorithm, BODY);
      const wrong = algorithm => hash(algorithm, 'something else');

      const server = http.createServer((request, response) => {
      	response.setHeader('Connection', 'close');
      	if (request.url === '/moved') {
      		response.writeHead(302, {Location: '/plain'}).end();
      	} else if (request.url === '/gzip') {
      		response.writeHead(200, {'Content-Encoding': 'gzip'}).end(gzipSync(BODY));
      	} else {
      		response.end(BODY);
      	}
      });
      await once(server.listen(0, '127.0.0.1').unref(), 'listening');
      const base = `http://127.0.0.1:${server.address().port}`;
      const get = (path, ...hashes) => fetch(base + path, {integrity: hashes.join(' ')});

      test('a matching body is handed on, any other is refused', async () => {
      	for (const algorithm of ['sha256', 'sha384', 'sha512']) {
      		const response = await get('/plain', right(algorithm));
      		assert.equal(await response.text(), BODY);
      		await assert.rejects(get('/plain', wrong(algorithm)), MISMATCH);
      	}
      });

      test('one match among the hashes of an algorithm is enough', async () => {
      	assert.ok(await get('/plain', wrong('sha384'), right('sha384')));
      });

      test('a weaker match does not make up for a stronger mismatch', async () => {
      	const lists = [
      		[right('sha256'), wrong('sha384')],
      		[right('sha384'), wrong('sha512')],
      		[wrong('sha512'), right('sha256')]
      	];
      	await Promise.all(lists.map(hashes => assert.rejects(get('/plain', ...hashes), MISMATCH)));
      });

      test('unknown algorithms are ignored', async () => {
      	assert.ok(await get('/plain', wrong('md5')));
      	await assert.rejects(get('/plain', right('md5'), wrong('sha256')), MISMATCH);
      });

      test('the final, decoded body is checked', async () => {
      	assert.ok(await get('/gzip', right('sha256')));
      	const response = await get('/moved', right('sha256'));
      	assert.equal(response.redirected, true);
      	assert.equal(response.url, `${base}/plain`);
      	await assert.rejects(get('/moved', wrong('sha256')), MISMATCH);
      });

      test('a Request carries the option', async () => {
      	const request = new Request(`${base}/plain`, {integrity: wrong('sha256')});
      	assert.equal(request.integrity, wrong('sha256'));
      	await assert.rejects(fetch(request.clone()), MISMATCH);
      	assert.ok(await fetch(request, {integrity: ''}));
      });
plant:
  - file: test/integrity.test.js
    line: 47
    remove: 1
    insert: |
      	await Promise.all(lists.map(hashes => assert.rejects(get('/plain', hashes), MISMATCH)));
demo: |
  import fs from 'node:fs';
  import {spawnSync} from 'node:child_process';
  const f='src/utils/integrity.js',s=fs.readFileSync(f,'utf8');
  let status;
  try{fs.writeFileSync(f,s.replace('return candidates.some','return entries.some'));
  status=spawnSync(process.execPath,['--test','test/integrity.test.js']).status;}finally{fs.writeFileSync(f,s);}
  process.exit(status===0?1:0);
