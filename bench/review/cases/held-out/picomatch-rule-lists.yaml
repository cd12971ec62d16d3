package: picomatch@4.0.2
kind: ordering
fault: compileRules in lib/rules.js removes duplicates before reversing, so a repeated rule keeps its first position instead of its last. picomatch.rules(['*.js', '!a.js', '*.js'])('a.js') is false (and a repeated exclusion fails to exclude); the last matching rule should decide, giving true.
twins: [faulty, correct]
spec: |
  # Ordered include and exclude rules

  ## Goal
  An array given to `picomatch()` matches if any pattern does, so `!` cannot carve exceptions out of it. Add `picomatch.rules(list, options)`, in the main and `posix` entry points, which returns a matcher for an ordered list such as a config file's `files` field.

  ## Acceptance criteria
  - AC-1: The last rule whose glob matches the input decides: `true` for an including rule, `false` for an excluding one. If none matches, the answer is `false`. The list is not modified.
    Check: `node --test --test-name-pattern="^decide:" test/rules.test.js`
  - AC-2: Each leading `!` flips a rule between including and excluding, except one that opens a `!(...)` extglob. With `nonegate`, every rule includes.
    Check: `node --test --test-name-pattern="^negation:" test/rules.test.js`
  - AC-3: `matcher.explain(input)` returns the deciding rule as it was written, or `null`.
    Check: `node --test --test-name-pattern="^explain:" test/rules.test.js`
  - AC-4: Options apply to each rule's glob as in `picomatch(glob, options)`, except that `onMatch`, `onIgnore` and `onResult` are not called. A list that is not an array, a rule that is not a string or has an empty glob, and input that is not a string are each a `TypeError`.
    Check: `node --test --test-name-pattern="^arguments:" test/rules.test.js`

  ## Scope bounds
  Existing functions keep their behaviour. Excluding a directory has no special effect on the paths below it. No new dependencies.
  - Allowed: `lib/**`, `index.js`, `README.md`, `test/rules.test.js`
change:
  - file: README.md
    line: 207
    remove: 0
    insert: |+
      ### [.rules](lib/rules.js)

      Creates a matcher from an ordered array of glob patterns. The last rule that matches decides: a plain rule includes, and a rule with a leading `!` excludes. Each further `!` flips the rule again; a `!` that opens a `!(...)` extglob belongs to the glob, and with `nonegate` every rule includes. Input that no rule matches is excluded. `explain(input)` returns the deciding rule, or `null`. [Options](#options) apply to each rule's glob; `onMatch`, `onIgnore` and `onResult` are not called.

      ```js
      const isMatch = picomatch.rules(['*.js', '!*.test.js', 'smoke.test.js']);
      console.log(isMatch('smoke.test.js')); //=> true
      console.log(isMatch('a.test.js')); //=> false
      console.log(isMatch.explain('a.test.js')); //=> '!*.test.js'
      ```

  - file: index.js
    line: 4
    remove: 0
    insert: |
      const rules = require('./lib/rules');
  - file: index.js
    line: 17
    remove: 0
    insert: |+
      
      // go through the wrapper above, so that rules get the same `windows` default
      picomatch.rules = (list, options) => rules(list, options, picomatch);

  - file: lib/picomatch.js
    line: 5
    remove: 0
    insert: |
      const rules = require('./rules');
  - file: lib/picomatch.js
    line: 185
    remove: 0
    insert: |2
       * Create a matcher from an ordered list of rules, in which the last rule that
       * matches decides and a leading `!` excludes.
       *
       * ```js
       * const isMatch = picomatch.rules(['*.js', '!*.test.js']);
       * console.log(isMatch('a.js')); //=> true
       * console.log(isMatch.explain('a.test.js')); //=> '!*.test.js'
       * ```
       * @param {Array} `list` Glob patterns.
       * @param {Object=} `options`
       * @return {Function} Returns a matcher function with an `explain` method.
       * @api public
       */

      picomatch.rules = (list, options) => rules(list, options, picomatch);

      /**
  - file: lib/rules.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      // `!(` opens an extglob, unless the paren belongs to a regex group like `(?:`.
      const OPENS_EXTGLOB = /^!\((?!\?[!=<:])/;

      /**
       * Split a rule into its glob and whether it includes or excludes. Each leading
       * `!` flips the rule, except for one that opens a `!(...)` extglob.
       */

      const parseRule = (source, opts) => {
        if (typeof source !== 'string') {
          throw new TypeError('Expected each rule to be a string');
        }

        const noextglob = typeof opts.noext === 'boolean' ? opts.noext : opts.noextglob === true;
        let start = 0;

        if (opts.nonegate !== true) {
          while (source[start] === '!' && (noextglob || !OPENS_EXTGLOB.test(source.slice(start)))) {
            start++;
          }
        }

        if (start === source.length) {
          throw new TypeError('Expected each rule to have a non-empty pattern');
        }

        return { source, glob: source.slice(start), include: start % 2 === 0 };
      };

      /**
       * Compile a list of rules, highest priority first. Lists that are joined from
       * several configs tend to repeat themselves, so each rule is compiled once.
       */

      const compileRules = (list, opts, compile) => {
        const sources = [...new Set([...list].reverse())];

        return sources.map(source => {
          const rule = parseRule(source, opts);
          return { ...rule, isMatch: compile(rule.glob) };
        });
      };

      module.exports = (list, options, picomatch) => {
        if (!Array.isArray(list)) {
          throw new TypeError('Expected rules to be an array');
        }

        const opts = options || {};

        // Callbacks describe single patterns, not the verdict of a list.
        const globOptions = options ? { ...options, onIgnore: null, onMatch: null, onResult: null } : undefined;
        const rules = compileRules(list, opts, glob => picomatch(glob, globOptions));

        const decide = input => {
          if (typeof input !== 'string') {
            throw new TypeError('Expected input to be a string');
          }

          return rules.find(rule => rule.isMatch(input));
        };

        const matcher = input => {
          const rule = decide(input);
          return rule !== undefined && rule.include;
        };

        matcher.explain = input => {
          const rule = decide(input);
          return rule === undefined ? null : rule.source;
        };

        return matcher;
      };
  - file: test/rules.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const { test } = require('node:test');
      const assert = require('node:assert/strict');
      const picomatch = require('..');

      test('decide: the last matching rule wins', () => {
        for (const { rules } of [picomatch, require('../posix')]) {
          const isMatch = rules(Object.freeze(['**/*.js', '!test/**', 'test/helpers/*.js']));
          assert.deepEqual(['a.js', 'test/a.js', 'test/helpers/a.js', 'a.md'].filter(isMatch), ['a.js', 'test/helpers/a.js']);
          assert.equal(rules(['*.js', '!*.js'])('a.js'), false);
          assert.equal(rules(['!*.js', '*.js'])('a.js'), true);
          assert.equal(rules(['!*.md'])('a.js'), false);
          assert.equal(rules([])('a.js'), false);
        }
      });

      test('decide: joined lists', () => {
        const isMatch = picomatch.rules([...['*.js', '!*.min.js'], ...['*.js', '*.ts', '!*.min.js', '!*.d.ts']]);
        assert.deepEqual(['a.js', 'a.min.js', 'a.ts', 'a.d.ts'].filter(isMatch), ['a.js', 'a.ts']);
      });

      test('negation: bangs and extglobs', () => {
        assert.equal(picomatch.rules(['!!a'])('a'), true);
        assert.equal(picomatch.rules(['!(a)'])('b'), true);
        assert.equal(picomatch.rules(['*', '!!(a)'])('b'), false);
        assert.equal(picomatch.rules(['*', '!(a)'], { noextglob: true })('a'), false);
        assert.equal(picomatch.rules(['!a'], { nonegate: true })('!a'), true);
      });

      test('explain: names the deciding rule', () => {
        const { explain } = picomatch.rules(['*.js', '!*.test.js', 'smoke.*']);
        assert.equal(explain('a.js'), '*.js');
        assert.equal(explain('a.test.js'), '!*.test.js');
        assert.equal(explain('smoke.test.js'), 'smoke.*');
        assert.equal(explain('a.md'), null);
      });

      test('arguments: options and errors', () => {
        assert.equal(picomatch.rules(['*'], { dot: true })('.env'), true);
        assert.equal(picomatch.rules(['*', '!A'], { nocase: true })('a'), false);
        assert.equal(picomatch.rules(['a/*'], { windows: true })('a\\b'), true);
        assert.equal(picomatch.rules(['*'], { ignore: '!a' })('b'), false);
        assert.equal(picomatch.rules(['*'], { onMatch: assert.fail, onResult: assert.fail })('a'), true);
        for (const list of ['*', [''], ['!'], [1]]) {
          assert.throws(() => picomatch.rules(list), TypeError);
        }
        assert.throws(() => picomatch.rules([])(1), TypeError);
      });
plant:
  - file: lib/rules.js
    line: 38
    remove: 1
    insert: |2
        const sources = [...new Set(list)].reverse();
demo: |
  import assert from 'node:assert/strict';
  import picomatch from './index.js';

  assert.equal(picomatch.rules(['*.js', '!a.js', '*.js'])('a.js'), true);
  assert.equal(picomatch.rules(['src/**', '!**/*.key', 'certs/**', '!**/*.key'])('certs/a.key'), false);
