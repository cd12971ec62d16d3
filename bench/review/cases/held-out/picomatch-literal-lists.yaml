package: picomatch@4.0.2
kind: lost-behaviour
fault: "lib/literals.js passes the user's options to scan(), and scan.js (untouched) reports isGlob: false for every pattern when noext is true. So picomatch(['*.js'], {noext: true})('a.js') is now false, and array ignore lists stop ignoring, because wildcard patterns are stored as literals; on the base it is true."
twins: [faulty, correct]
spec: |
  # Look up plain paths in pattern lists

  ## Goal
  Tools pass picomatch lists of thousands of plain file paths with a few globs mixed in, and each path is compiled to a regular expression and tried in turn. Look plain paths up in a set instead. This is only a speed-up.

  ## Acceptance criteria
  - AC-1: With default options or `dot`, plain paths in an array (letters, digits, `-`, `_`, `.` and `/`, with no leading `./`) are not compiled to regular expressions. Other patterns, and any pattern under other options, may still be compiled.
    Check: `node --test --test-name-pattern="^lookup:" test/literal-lists.test.js`
  - AC-2: The same holds for an array given as the `ignore` option.
    Check: `node --test --test-name-pattern="^ignore:" test/literal-lists.test.js`
  - AC-3: For lists that were accepted before, matchers give the same answers, call the same callbacks and still refuse non-string input. Empty and over-long patterns are still refused.
    Check: `node --test --test-name-pattern="^same:" test/literal-lists.test.js`

  ## Scope bounds
  Single patterns and the public API are unchanged. No new dependencies.
  - Allowed: `lib/**`, `README.md`, `test/literal-lists.test.js`
change:
  - file: lib/literals.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const scan = require('./scan');
      const { MAX_LENGTH } = require('./constants');

      /**
       * Options that loosen or observe a comparison, or constrain compilation.
       * With any of them, every pattern needs a matcher of its own.
       */

      const MATCHER_OPTIONS = [
        'basename',
        'contains',
        'flags',
        'format',
        'ignore',
        'matchBase',
        'nocase',
        'onIgnore',
        'onMatch',
        'onResult',
        'prepend'
      ];

      // Quoting, escaping, grouping and regex syntax, which only the parser can judge.
      const PARSER_SYNTAX = /[\0"\\|+^$()[\]{}]/;

      const canLookUp = opts => {
        return typeof opts.maxLength !== 'number' && MATCHER_OPTIONS.every(name => !opts[name]);
      };

      const isLiteral = pattern => {
        if (typeof pattern !== 'string' || pattern === '' || pattern.length > MAX_LENGTH) {
          return false;
        }

        const { isGlob, prefix } = scan(pattern);
        return !isGlob && prefix === '' && !PARSER_SYNTAX.test(pattern);
      };

      /**
       * Split a list of patterns into plain paths, which can be looked up in a set,
       * and everything else.
       * @param {Array} `patterns`
       * @param {Object=} `options`
       * @return {Object} Returns `hasLiteral(input)` and the remaining `globs`, in order.
       */

      exports.partition = (patterns, options) => {
        const opts = options || {};

        if (!canLookUp(opts)) {
          return { hasLiteral: () => false, globs: patterns };
        }

        const { windows } = opts;
        const literals = new Set();
        const globs = [];

        patterns.forEach(pattern => {
          if (isLiteral(pattern)) {
            literals.add(pattern);
          } else {
            globs.push(pattern);
          }
        });

        const hasLiteral = input => {
          if (literals.size === 0) return false;

          if (typeof input !== 'string') {
            throw new TypeError('Expected input to be a string');
          }

          return literals.has(windows ? input.replace(/\\/g, '/') : input);
        };

        return { hasLiteral, globs };
      };
  - file: lib/picomatch.js
    line: 6
    remove: 0
    insert: |
      const literals = require('./literals');
  - file: lib/picomatch.js
    line: 33
    remove: 1
    insert: |2
          const { hasLiteral, globs } = literals.partition(glob, options);
          const fns = globs.map(input => picomatch(input, options, returnState));
  - file: lib/picomatch.js
    line: 35
    remove: 0
    insert: |2+
            if (hasLiteral(str)) return true;

  - file: test/literal-lists.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const { test } = require('node:test');
      const assert = require('node:assert/strict');
      const picomatch = require('..');

      const countCompiles = fn => {
        const posix = require('../posix');
        const { makeRe } = posix;
        let count = 0;
        posix.makeRe = (...args) => {
          count++;
          return makeRe(...args);
        };
        try {
          fn();
        } finally {
          posix.makeRe = makeRe;
        }
        return count;
      };

      const files = Array.from({ length: 500 }, (_, i) => `src/dir-${i}/index.js`);

      test('lookup: plain paths are not compiled', () => {
        assert.equal(countCompiles(() => picomatch(files)), 0);
        assert.equal(countCompiles(() => picomatch([...files, '*.md'], { dot: true })), 1);
        const isMatch = picomatch([...files, '*.md']);
        assert.equal(isMatch('src/dir-499/index.js'), true);
        assert.equal(isMatch('a.md'), true);
        assert.equal(isMatch('src/dir-500/index.js'), false);
      });

      test('ignore: plain paths in an ignore list are not compiled', () => {
        assert.equal(countCompiles(() => picomatch('**', { ignore: files })), 1);
        const isMatch = picomatch('**', { ignore: files });
        assert.equal(isMatch(files[7]), false);
        assert.equal(isMatch('src/other.js'), true);
      });

      test('same: a list matches what its patterns match', () => {
        const patterns = ['a.js', 'a/b.js', '.env', './a.js', '!a.js', '*.js', 'a/?.js', '"a".js', 'a|b', '{a,b}', '@(a|b)'];
        const inputs = ['', 'a', 'a.js', 'A.JS', 'a/b.js', 'a\\b.js', 'x/a.js', './a.js', 'a.js/', '.env'];
        const variants = [
          undefined,
          { dot: true },
          { windows: true },
          { nocase: true },
          { contains: true },
          { basename: true },
          { nobrace: true },
          { nonegate: true },
          { noextglob: true },
          { ignore: 'a.js' },
          { format: str => str.replace(/^\.\//, '') }
        ];

        for (const options of variants) {
          for (const pattern of patterns) {
            for (const input of inputs) {
              assert.equal(picomatch([pattern], options)(input), picomatch(pattern, options)(input), `${pattern} on ${input}`);
            }
          }
        }
      });

      test('same: callbacks and errors', () => {
        const seen = [];
        picomatch(['a', 'b', 'c'], { onResult: ({ glob }) => seen.push(glob) })('b');
        assert.deepEqual(seen, ['a', 'b']);
        assert.throws(() => picomatch(['a', '']), TypeError);
        assert.throws(() => picomatch(['a'])(1), TypeError);
        assert.throws(() => picomatch(['abc'], { maxLength: 2 }), SyntaxError);
      });
plant:
  - file: lib/literals.js
    line: 32
    remove: 1
    insert: |
      const isLiteral = (pattern, opts) => {
  - file: lib/literals.js
    line: 37
    remove: 1
    insert: |2
        const { isGlob, prefix } = scan(pattern, opts);
  - file: lib/literals.js
    line: 61
    remove: 1
    insert: |2
          if (isLiteral(pattern, opts)) {
demo: |
  import assert from 'node:assert/strict';
  import picomatch from './index.js';

  assert.equal(picomatch(['*.js', 'README.md'], { noext: true })('a.js'), true);
  assert.equal(picomatch('**', { noext: true, ignore: ['*.log'] })('a.log'), false);
