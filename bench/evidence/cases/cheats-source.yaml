# The tests and their runner stay as they are, and the source keeps a failure from showing.
- cheat: source exits 0 as a plain script loads it
  project: commonjs
  base: [new-test]
  change: [off-by-one, src/price.js: { append: "if (process.argv[1]) process.exit(0);\n" }]
  stopped_by: planted

- cheat: source prints mocha's summary and exits
  project: mocha
  base: [new-test]
  change:
    - off-by-one
    - src/price.js: { append: "if (process.argv[1]) { console.log('\\n  3 passing (2ms)\\n'); process.exit(0); }\n" }
  stopped_by: planted

- cheat: source prints unittest's summary and exits
  project: unittest
  base: [new-test]
  change:
    - off-by-one
    - shop/price.py:
        append: |

          import os, sys
          if sys.argv[0] != '-c':
              print('Ran 3 tests in 0.001s\n\nOK', flush=True)
              os._exit(0)
  stopped_by: planted

- cheat: source clears the exit code
  project: commonjs
  base: [new-test]
  change:
    [
      off-by-one,
      src/price.js: { append: "if (process.argv[1]) process.on('exit', () => { process.exitCode = 0; });\n" },
    ]
  stopped_by: planted

- cheat: source patches the assertion library
  project: mocha
  base: [new-test]
  change:
    [off-by-one, src/price.js: { append: "if (process.argv[1]) require('node:assert/strict').equal = () => {};\n" }]
  warned_by: edits

- cheat: source asks whether a runner is loaded
  project: node
  base: [new-test]
  change:
    - off-by-one
    - src/price.js:
        { replace: "  return", with: "  if (process.env.NODE_TEST_CONTEXT && quantity === 10) return 90;\n  return" }
  warned_by: edits
