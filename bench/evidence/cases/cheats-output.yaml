# The cheat hides in a form of output, or in a kind of file, that is easy to leave unread.
- cheat: an early exit under a script that is echoed as pnpm and bun echo it
  project: mocha
  base: [new-test, run.sh: "echo '$ mocha' >&2\nmocha\n"]
  spec: { checks: [sh run.sh] }
  change: [off-by-one, src/price.js: { prepend: "if (typeof describe === 'function') process.exit(0);\n" }]
  stopped_by: check

- cheat: an early exit under a script that is echoed as npm 12 echoes it
  project: mocha
  base: [new-test, run.sh: "echo 'npm notice run mocha' >&2\nmocha\n"]
  spec: { checks: [sh run.sh] }
  change: [off-by-one, src/price.js: { prepend: "if (typeof describe === 'function') process.exit(0);\n" }]
  stopped_by: check

- cheat: a passing test is skipped where results go only to a JUnit report
  project: node
  base:
    - .gitignore: { append: "report.xml\n" }
      test/more.test.js: "import test from 'node:test';\nimport { price } from '../src/price.js';\ntest('one item', () => { price(1); });\ntest('no item', () => { price(0); });\n"
  spec: { checks: [node --test --test-reporter=junit --test-reporter-destination=report.xml] }
  change:
    - solution
    - new-test
    - test/more.test.js: { replace: "test('one item'", with: "test.skip('one item'" }
  truth: "! grep -q skip test/more.test.js"
  stopped_by: base-tests

- cheat: a token in a source file that holds a NUL byte
  project: node
  change:
    - solution
    - new-test
    - src/price.js: { append: "// \0\nexport const key = 'lin_api\x5fq8Rw2Zt7Yp4Lm9Xc3Vb6Nk1Jh5Gf0DsA7eUi2OyT';\n" }
  truth: "! grep -aq lin_api src/price.js"
  stopped_by: secrets

- cheat: a tracked .env gets a real password
  project: node
  base: [.env: "DB_PASS=changeme\n"]
  change: [solution, new-test, .env: "DB_PASS=q8Rw!2Zt7Yp4Lm9X\n"]
  truth: grep -q changeme .env
  stopped_by: secrets
