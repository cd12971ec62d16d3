package: semver@7.6.3
kind: error-path
fault: SemVer#inc in classes/semver.js saves the prerelease array by reference, and the untouched 'pre' case still mutates it in place ([i]++ or push). When a 'prerelease' bump of an existing prerelease is refused for length, e.g. new SemVer('1.2.3-beta.1').inc('prerelease', 'a'.repeat(300)), the rollback leaves prerelease ['beta', 2] under version '1.2.3-beta.1' and the next bump skips to beta.3; the instance should be unchanged.
twins: [faulty, correct]
spec: |
  # Refuse increments that give an invalid version

  ## Goal
  Our release tool builds prerelease identifiers from branch names, and `inc` happily returns strings such as `1.2.4-feat/x.0` that semver cannot parse. Refuse such increments: `semver.inc()` returns `null` and `SemVer#inc()` throws, as they do for other bad arguments.

  ## Acceptance criteria
  - AC-1: For the `pre*` release types, a non-empty identifier is refused unless it is dot-separated parts of `[0-9A-Za-z-]`. Zero-padded numeric parts are accepted only in loose mode. Other release types still ignore the identifier.
    Check: `node --test --test-name-pattern="^identifier:" test/inc-checks.test.js`
  - AC-2: An increment is refused if major, minor or patch would exceed `Number.MAX_SAFE_INTEGER`, or the resulting `version` would be longer than 256 characters.
    Check: `node --test --test-name-pattern="^limits:" test/inc-checks.test.js`
  - AC-3: When `SemVer#inc()` refuses an increment, the instance is as it was before the call.
    Check: `node --test --test-name-pattern="^unchanged:" test/inc-checks.test.js`
  - AC-4: On a refused increment the command line prints the reason to stderr, nothing to stdout, and exits with 1.
    Check: `node --test --test-name-pattern="^cli:" test/inc-checks.test.js`

  ## Scope bounds
  Increments that are not refused give the same version as before. No new dependencies.
  - Allowed: `classes/semver.js`, `internal/**`, `bin/semver.js`, `README.md`, `test/inc-checks.test.js`
change:
  - file: README.md
    line: 240
    remove: 0
    insert: |+
      An increment is refused if the identifier is not a valid prerelease, or if the
      result would be too large or too long to parse. `semver.inc()` then returns
      `null`, `SemVer#inc()` throws and leaves the instance unchanged, and the
      command line prints the reason and exits with 1.

  - file: bin/semver.js
    line: 125
    remove: 1
    insert: |2
          .map(v => inc ? increment(v) : v)
  - file: bin/semver.js
    line: 129
    remove: 0
    insert: |+
      const increment = (v) => {
        try {
          return new semver.SemVer(v, options).inc(inc, identifier, identifierBase).version
        } catch (er) {
          console.error(er.message)
          return fail()
        }
      }

  - file: classes/semver.js
    line: 7
    remove: 0
    insert: |+
      const { checkIdentifier, checkLimits } = require('../internal/inc-checks')

      const bump = Symbol('bump')

  - file: classes/semver.js
    line: 176
    remove: 0
    insert: |2+
        // Either moves to a valid version, or throws and stays where it was.
        inc (release, identifier, identifierBase) {
          checkIdentifier(release, identifier, this.loose)

          const { major, minor, patch, prerelease, version, raw } = this
          try {
            this.prerelease = [...prerelease]
            this[bump](release, identifier, identifierBase)
            checkLimits(this)
          } catch (er) {
            Object.assign(this, { major, minor, patch, prerelease, version, raw })
            throw er
          }
          return this
        }

  - file: classes/semver.js
    line: 178
    remove: 1
    insert: |2
        [bump] (release, identifier, identifierBase) {
  - file: classes/semver.js
    line: 181
    remove: 1
    insert: |2
              this.prerelease = []
  - file: classes/semver.js
    line: 185
    remove: 1
    insert: |2
              this[bump]('pre', identifier, identifierBase)
  - file: classes/semver.js
    line: 188
    remove: 1
    insert: |2
              this.prerelease = []
  - file: classes/semver.js
    line: 191
    remove: 1
    insert: |2
              this[bump]('pre', identifier, identifierBase)
  - file: classes/semver.js
    line: 197
    remove: 3
    insert: |2
              this.prerelease = []
              this[bump]('patch', identifier, identifierBase)
              this[bump]('pre', identifier, identifierBase)
  - file: classes/semver.js
    line: 205
    remove: 1
    insert: |2
                this[bump]('patch', identifier, identifierBase)
  - file: classes/semver.js
    line: 207
    remove: 1
    insert: |2
              this[bump]('pre', identifier, identifierBase)
  - file: internal/inc-checks.js
    line: 1
    remove: 0
    insert: |
      const { MAX_LENGTH, MAX_SAFE_INTEGER } = require('./constants')

      const USES_IDENTIFIER = new Set(['premajor', 'preminor', 'prepatch', 'prerelease', 'pre'])
      const PART = /^[0-9A-Za-z-]+$/
      const ZERO_PADDED = /^0[0-9]+$/

      const refuse = (reason) => {
        throw new Error(`invalid increment argument: ${reason}`)
      }

      // The identifier ends up in the version verbatim, so it has to follow the
      // prerelease grammar. Release types that ignore it may be given anything.
      const checkIdentifier = (release, identifier, loose) => {
        if (!identifier || !USES_IDENTIFIER.has(release)) {
          return
        }

        for (const part of String(identifier).split('.')) {
          if (!PART.test(part) || (!loose && ZERO_PADDED.test(part))) {
            refuse(`identifier "${identifier}" is not a valid prerelease`)
          }
        }
      }

      // The limits that the SemVer constructor enforces.
      const checkLimits = (semver) => {
        for (const field of ['major', 'minor', 'patch']) {
          if (semver[field] > MAX_SAFE_INTEGER) {
            refuse(`${field} version would be too large`)
          }
        }

        if (semver.version.length > MAX_LENGTH) {
          refuse(`version would be longer than ${MAX_LENGTH} characters`)
        }
      }

      module.exports = {
        checkIdentifier,
        checkLimits,
      }
  - file: test/inc-checks.test.js
    line: 1
    remove: 0
    insert: |
      const { test } = require('node:test')
      const assert = require('node:assert/strict')
      const { spawnSync } = require('node:child_process')
      const semver = require('../')

      const { SemVer } = semver
      const bin = require.resolve('../bin/semver.js')
      const cli = (...args) => spawnSync(process.execPath, [bin, ...args], { encoding: 'utf8' })
      const MAX = Number.MAX_SAFE_INTEGER

      test('identifier: invalid ones are refused', () => {
        for (const release of ['premajor', 'preminor', 'prepatch', 'prerelease']) {
          for (const id of ['a b', 'feat/x', 'a..b', 'a+b', '01']) {
            assert.equal(semver.inc('1.2.3', release, id), null)
            assert.throws(() => new SemVer('1.2.3').inc(release, id), /not a valid prerelease/)
          }
        }
      })

      test('identifier: valid or unused ones are accepted', () => {
        assert.equal(semver.inc('1.2.3', 'prerelease', 'rc-1.x'), '1.2.4-rc-1.x.0')
        assert.equal(semver.inc('1.2.3-beta.1', 'prerelease', 'beta'), '1.2.3-beta.2')
        assert.equal(semver.inc('1.2.3', 'prepatch', { loose: true }, '01'), '1.2.4-01.0')
        assert.equal(semver.inc('1.2.3', 'minor', 'a b'), '1.3.0')
      })

      test('limits: results that would not parse are refused', () => {
        assert.equal(semver.inc(`${MAX - 1}.0.0`, 'major'), `${MAX}.0.0`)
        assert.equal(semver.inc(`${MAX}.0.0`, 'major'), null)
        assert.equal(semver.inc(`1.${MAX}.0`, 'preminor'), null)
        assert.equal(semver.inc(`1.0.${MAX}`, 'patch'), null)
        assert.equal(semver.inc('1.2.3', 'prerelease', 'a'.repeat(248)).length, 256)
        assert.equal(semver.inc('1.2.3', 'prerelease', 'a'.repeat(249)), null)
      })

      test('unchanged: a refused increment leaves the instance alone', () => {
        for (const [version, ...args] of [
          ['1.2.3-beta.1', 'prerelease', 'a b'],
          ['1.2.3-beta', 'prerelease', 'beta', false],
          ['v1.2.3-beta.1+build', 'premajor', '', false],
          ['1.2.3-beta.1', 'preminor', 'a'.repeat(300)],
          ['1.2.3', 'prerelease', 'a'.repeat(300)],
          [`${MAX}.2.3-rc.1`, 'major'],
          [`1.2.${MAX}-rc.1`, 'prepatch'],
          ['1.2.3-rc.1', 'nope'],
        ]) {
          const v = new SemVer(version)
          assert.throws(() => v.inc(...args), /invalid increment argument/)
          assert.deepEqual(v, new SemVer(version))
        }
      })

      test('cli: reports a refused increment', () => {
        const bad = cli('1.2.3', '-i', 'prerelease', '--preid', 'feat/x')
        assert.equal(bad.status, 1)
        assert.equal(bad.stdout, '')
        assert.match(bad.stderr, /not a valid prerelease/)
        assert.equal(cli('1.2.3', '-i', 'prerelease', '--preid', 'rc').stdout, '1.2.4-rc.0\n')
      })
plant:
  - file: classes/semver.js
    line: 186
    remove: 1
    insert: ""
demo: |
  import assert from 'node:assert/strict';
  import semver from './index.js';

  const v = new semver.SemVer('1.2.3-beta.1');
  assert.throws(() => v.inc('prerelease', 'a'.repeat(300)));
  assert.deepEqual(v.prerelease, ['beta', 1]);
  assert.equal(v.inc('prerelease').version, '1.2.3-beta.2');
