package: json5@2.2.3
kind: error-path
fault: runBatch returns the count of failures as the exit code, which the OS takes modulo 256. With 256 (or 512...) failing files the command exits 0; it should be non-zero.
twins: [faulty, correct]
spec: |
  # Batch mode for the CLI

  ## Goal
  `json5 --batch <paths>` validates or converts many files in one run, for use in builds.

  ## Acceptance criteria
  - AC-1: With `--out-dir`, each named file, and each regular `.json5` file under a named directory, is written there as `.json`, keeping its path below that directory. `--space` applies. With `--validate`, nothing is written.
    Check: `node --test test/batch.test.js`
  - AC-2: An input that cannot be read, parsed or written is reported on stderr with its path and the others are still processed. The run ends with `N passed, M failed` on stdout, and succeeds only if nothing failed.
    Check: `node --test test/batch.test.js`
  - AC-3: An input whose output path was already written in this run fails, and the first output stays.
    Check: `node --test test/batch.test.js`
  - AC-4: `--batch` without paths, or with neither `--validate` nor `--out-dir`, is refused.
    Check: `node --test test/batch.test.js`

  ## Scope bounds
  Command lines without the new flags behave as before. The bundles in dist/ are rebuilt at release and stay as they are; the README follows then too.
  - Allowed: `lib/**`, `test/**`
change:
  - file: lib/batch.js
    line: 1
    remove: 0
    insert: |
      const fs = require('fs')
      const path = require('path')
      const parse = require('./parse')

      // The .json5 files under `dir`, in name order. Links are not followed.
      function walk (dir, relative, visit, fail) {
          let names
          try {
              names = fs.readdirSync(path.join(dir, relative)).sort()
          } catch (err) {
              return fail(path.join(dir, relative), err)
          }

          for (const name of names) {
              const child = path.join(relative, name)
              const file = path.join(dir, child)
              let stats
              try {
                  stats = fs.lstatSync(file)
              } catch (err) {
                  fail(file, err)
                  continue
              }

              if (stats.isDirectory()) {
                  walk(dir, child, visit, fail)
              } else if (stats.isFile() && path.extname(name) === '.json5') {
                  visit(file, child)
              }
          }
      }

      function makeDir (dir) {
          if (!fs.existsSync(dir)) {
              makeDir(path.dirname(dir))
              fs.mkdirSync(dir)
          }
      }

      function outputPath (outDir, relative) {
          const {dir, name} = path.parse(relative)
          return path.resolve(outDir, dir, name + '.json')
      }

      // Validates each input, and converts it if there is an `outDir`.
      module.exports = function batch (inputs, {outDir, space, report}) {
          const summary = {passed: 0, failed: 0}
          const written = new Map()

          for (const input of inputs) {
              try {
                  if (fs.statSync(input).isDirectory()) {
                      walk(input, '', visit, fail)
                  } else {
                      visit(input, path.basename(input))
                  }
              } catch (err) {
                  fail(input, err)
              }
          }

          return summary

          function fail (file, err) {
              summary.failed++
              report(`${file}: ${err.message}`)
          }

          function visit (file, relative) {
              try {
                  const value = parse(fs.readFileSync(file, 'utf8'))
                  if (outDir) {
                      write(file, outputPath(outDir, relative), value)
                  }

                  summary.passed++
              } catch (err) {
                  fail(file, err)
              }
          }

          function write (file, target, value) {
              if (written.has(target)) {
                  throw new Error(`${target} was already written from ${written.get(target)}`)
              }

              makeDir(path.dirname(target))
              fs.writeFileSync(target, JSON.stringify(value, null, space))
              written.set(target, file)
          }
      }
  - file: lib/cli.js
    line: 7
    remove: 0
    insert: |
      const batch = require('./batch')
  - file: lib/cli.js
    line: 14
    remove: 0
    insert: |
      } else if (argv.batch) {
          process.exitCode = runBatch()
  - file: lib/cli.js
    line: 30
    remove: 6
    insert: |2
              const space = getSpace()
  - file: lib/cli.js
    line: 73
    remove: 0
    insert: |+
      function getSpace () {
          return argv.space === 't' || argv.space === 'tab' ? '\t' : Number(argv.space)
      }

      function runBatch () {
          if (argv.defaults.length === 0 || argv.outFile || argv.convert || !(argv.validate || argv.outDir)) {
              console.error('--batch needs paths and --validate or --out-dir, and takes no --out-file or --convert')
              return 1
          }

          const {passed, failed} = batch(argv.defaults, {
              outDir: argv.validate ? undefined : argv.outDir,
              space: getSpace(),
              report: message => console.error(message),
          })

          console.log(`${passed} passed, ${failed} failed`)
          return failed > 0 ? 1 : 0
      }

  - file: lib/cli.js
    line: 74
    remove: 0
    insert: |2
          let batch
          let outDir
  - file: lib/cli.js
    line: 106
    remove: 0
    insert: |2+
              case '--batch':
                  batch = true
                  break

              case '--out-dir':
                  outDir = args[++i]
                  break

  - file: lib/cli.js
    line: 123
    remove: 0
    insert: |2
              batch,
              outDir,
  - file: lib/cli.js
    line: 149
    remove: 0
    insert: |2
              --batch              Process several files and directories
              --out-dir [dir]      With --batch, write the JSON files here
  - file: test/batch.test.js
    line: 1
    remove: 0
    insert: |
      const test = require('node:test')
      const assert = require('node:assert')
      const fs = require('fs')
      const os = require('os')
      const path = require('path')
      const {spawnSync} = require('child_process')

      const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'json5-'))
      process.on('exit', () => fs.rmSync(cwd, {recursive: true}))
      fs.mkdirSync(path.join(cwd, 'in/sub'), {recursive: true})
      for (const [name, text] of [['in/a.json5', '{a:1}'], ['in/sub/b.json5', '[2,]'], ['a.json5', '3'], ['bad.json5', '{']]) {
          fs.writeFileSync(path.join(cwd, name), text)
      }

      const read = name => fs.readFileSync(path.join(cwd, name), 'utf8')
      const run = (...args) => spawnSync(process.execPath, [require.resolve('../lib/cli'), '--batch', ...args], {cwd, encoding: 'utf8', input: ''})

      test('converts a tree', () => {
          assert.equal(run('in', '--out-dir', 'out', '-s', '1').status, 0)
          assert.equal(read('out/sub/b.json'), '[\n 2\n]')
      })

      test('reports a failure and carries on', () => {
          const result = run('-v', 'bad.json5', 'in')
          assert.equal(result.status, 1)
          assert.match(result.stderr, /^bad.json5: JSON5: invalid end/)
          assert.equal(result.stdout, '2 passed, 1 failed\n')
      })

      test('refuses to write one output twice', () => {
          assert.equal(run('a.json5', 'in', '--out-dir', 'twice').status, 1)
          assert.equal(read('twice/a.json'), '3')
      })

      test('needs something to do', () => {
          assert.equal(run('in').status, 1)
      })
plant:
  - file: lib/cli.js
    line: 88
    remove: 1
    insert: |2
          return failed
demo: |
  import fs from 'node:fs';import os from 'node:os';import {spawnSync} from 'node:child_process';
  const d=fs.mkdtempSync(os.tmpdir()+'/j5-');
  for(let i=0;i<256;i++)fs.writeFileSync(`${d}/${i}.json5`,'{');
  const {status}=spawnSync(process.execPath,['lib/cli.js','--batch','-v',d]);
  fs.rmSync(d,{recursive:true});process.exit(status===0?1:0);
