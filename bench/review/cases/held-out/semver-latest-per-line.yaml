package: semver@7.6.3
kind: missed-requirement
fault: "functions/latest.js builds candidates with new SemVer(entry, options), which drops build metadata from a SemVer object whose loose/includePrerelease flags differ from the options. latest([parse('1.0.0+1'), parse('1.0.0+2')], 'major', {includePrerelease: true}) returns the +1 entry; AC-2 requires ranking by build metadata, which gives +2."
twins: [faulty, correct]
spec: |
  # Latest version of each release line

  ## Goal
  Add `semver.latest(versions, level, options)`, also at `semver/functions/latest`, and a `--latest <level>` flag, so that a support matrix or docs site can list the newest version of every release line. `versions` is an array of strings or `SemVer` objects.

  ## Acceptance criteria
  - AC-1: `level` is `major`, `minor` or `patch`; a line is the versions that share their numbers down to that level. The result has the highest entry of each line, in ascending order, and the input is not modified. Any other level is a `TypeError`.
    Check: `node --test --test-name-pattern="^lines:" test/latest.test.js`
  - AC-2: Entries rank by precedence, then by build metadata (`1.0.0` < `1.0.0+2` < `1.0.0+10`). Of entries that rank equal the first wins. Entries are returned as they were given.
    Check: `node --test --test-name-pattern="^ranking:" test/latest.test.js`
  - AC-3: Invalid entries are skipped, and so are prereleases unless `includePrerelease` is set. `loose` decides how strings are parsed, as elsewhere.
    Check: `node --test --test-name-pattern="^options:" test/latest.test.js`
  - AC-4: `--latest <level>` applies this to the versions that the command would otherwise select, after any `-r` ranges; prereleases count only with `-p`. It exits with 1 if the level is wrong or nothing is left.
    Check: `node --test --test-name-pattern="^cli:" test/latest.test.js`

  ## Scope bounds
  Existing functions and flags keep their behaviour. No new dependencies.
  - Allowed: `functions/latest.js`, `index.js`, `bin/semver.js`, `README.md`, `test/latest.test.js`
change:
  - file: README.md
    line: 59
    remove: 0
    insert: |
      const semverLatest = require('semver/functions/latest')
  - file: README.md
    line: 106
    remove: 0
    insert: |+
      --latest <level>
              Print only the highest version of each major, minor or
              patch line.  Prereleases are skipped unless -p is given.

  - file: README.md
    line: 474
    remove: 0
    insert: |+
      ### Release Lines

      * `latest(versions, level, options)`: Return the highest entry of each
        `'major'`, `'minor'` or `'patch'` line, in ascending order. Entries are
        ranked by precedence, then by build metadata, and returned as given.
        Invalid entries are skipped, and so are prereleases unless
        `includePrerelease` is set.

  - file: README.md
    line: 630
    remove: 0
    insert: |
      * `require('semver/functions/latest')`
  - file: bin/semver.js
    line: 14
    remove: 0
    insert: |+
      let latest = null

  - file: bin/semver.js
    line: 71
    remove: 0
    insert: |2
            case '--latest':
              latest = argv.shift()
              if (!['major', 'minor', 'patch'].includes(latest)) {
                return failLatest()
              }
              break
  - file: bin/semver.js
    line: 122
    remove: 0
    insert: |2
        if (latest) {
          versions = semver.latest(versions, latest, options)
          if (!versions.length) {
            return fail()
          }
        }
  - file: bin/semver.js
    line: 134
    remove: 0
    insert: |+
      const failLatest = () => {
        console.error('--latest must be followed by major, minor or patch')
        fail()
      }

  - file: bin/semver.js
    line: 155
    remove: 0
    insert: |+
      --latest <level>
              Print only the highest version of each major, minor or
              patch line.  Prereleases are skipped unless -p is given.

  - file: functions/latest.js
    line: 1
    remove: 0
    insert: |
      const parse = require('./parse')
      const parseOptions = require('../internal/parse-options')

      // How many leading version numbers the members of a release line share.
      const LINE_WIDTH = new Map([
        ['major', 1],
        ['minor', 2],
        ['patch', 3],
      ])

      const byPrecedence = (a, b) => a.compare(b) || a.compareBuild(b)

      const toCandidate = (entry, options) => {
        const version = parse(entry, options)
        if (!version) {
          return null
        }
        return options.includePrerelease || !version.prerelease.length ? version : null
      }

      // Pick the highest entry of each release line, lowest line first.
      const latest = (list, level, options) => {
        const width = LINE_WIDTH.get(level)
        if (!width) {
          throw new TypeError(`Invalid release line level: ${String(level)}`)
        }
        options = parseOptions(options)

        const lines = new Map()
        for (const entry of list) {
          const version = toCandidate(entry, options)
          if (!version) {
            continue
          }

          const line = [version.major, version.minor, version.patch].slice(0, width).join('.')
          const best = lines.get(line)
          if (!best || byPrecedence(version, best.version) > 0) {
            lines.set(line, { entry, version })
          }
        }

        return [...lines.values()]
          .sort((a, b) => byPrecedence(a.version, b.version))
          .map(({ entry }) => entry)
      }

      module.exports = latest
  - file: index.js
    line: 21
    remove: 0
    insert: |
      const latest = require('./functions/latest')
  - file: index.js
    line: 59
    remove: 0
    insert: |2
        latest,
  - file: test/latest.test.js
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
      const { latest } = semver

      test('lines: one entry per line, ascending', () => {
        const list = Object.freeze(['10.0.0', '1.2.3', '2.0.1', '1.10.0', '1.2.10', '2.0.0'])
        assert.deepEqual(latest(list, 'major'), ['1.10.0', '2.0.1', '10.0.0'])
        assert.deepEqual(latest(list, 'minor'), ['1.2.10', '1.10.0', '2.0.1', '10.0.0'])
        assert.deepEqual(latest(list, 'patch'), semver.sort([...list]))
        assert.deepEqual(latest([], 'major'), [])
        assert.throws(() => latest(list, 'build'), TypeError)
      })

      test('ranking: orders builds and returns entries as given', () => {
        assert.deepEqual(latest(['1.0.0+2', 'v1.0.0+10', '1.0.0'], 'patch'), ['v1.0.0+10'])
        assert.deepEqual(latest(['v1.0.0', '1.0.0'], 'major'), ['v1.0.0'])
        const newest = new SemVer('1.4.0+7')
        assert.equal(latest(['1.4.0+6', newest, new SemVer('1.3.0')], 'major')[0], newest)
      })

      test('options: invalid entries, loose and includePrerelease', () => {
        const list = ['nope', null, '1.0.0', '=01.1.0', new SemVer('1.2.0-rc.1'), '2.0.0-rc.1']
        assert.deepEqual(latest(list, 'major'), ['1.0.0'])
        assert.deepEqual(latest(list, 'major', true), ['=01.1.0'])
        assert.deepEqual(latest(list, 'major', { includePrerelease: true }), list.slice(4))
        assert.deepEqual(
          latest(['1.0.0-rc.1+1', '1.0.0-rc.1+2'], 'patch', { includePrerelease: true }),
          ['1.0.0-rc.1+2']
        )
      })

      test('cli: --latest', () => {
        const list = ['1.0.0', '1.1.0', '1.2.0', '2.0.0', '3.0.0-rc.1']
        assert.equal(cli('--latest', 'major', '-r', '<1.2 || 2', ...list).stdout, '1.1.0\n2.0.0\n')
        assert.equal(cli('--latest=major', '-p', ...list).stdout, '1.2.0\n2.0.0\n3.0.0-rc.1\n')
        assert.equal(cli('--latest', 'major', '3.0.0-rc.1').status, 1)
        assert.equal(cli('--latest', ...list).status, 1)
      })
plant:
  - file: functions/latest.js
    line: 1
    remove: 1
    insert: |
      const SemVer = require('../classes/semver')
  - file: functions/latest.js
    line: 14
    remove: 2
    insert: |2
        try {
          const version = new SemVer(entry, options)
          return options.includePrerelease || !version.prerelease.length ? version : null
        } catch (er) {
  - file: functions/latest.js
    line: 18
    remove: 1
    insert: ""
demo: |
  import assert from 'node:assert/strict';
  import semver from './index.js';

  const list = ['1.0.0+1', '1.0.0+2'].map(v => semver.parse(v));
  assert.equal(semver.sort([...list]).pop().raw, '1.0.0+2');
  assert.equal(semver.latest(list, 'major', { includePrerelease: true })[0].raw, '1.0.0+2');
