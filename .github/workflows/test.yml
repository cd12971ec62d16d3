name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest]
        node: [20, 22, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - name: Let bubblewrap start, as docs/install.md tells users to
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap apparmor-profiles
          sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
          sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
      - if: matrix.node == 24
        run: npm install --global npm@12
      - run: npm ci
      - run: npm run lint
      - name: Require a sandbox, since its tests are skipped without one
        run: node bin/veriloop.js doctor | tee /dev/stderr | grep -E '^ok +sandbox'
      - run: npm test
      - if: ${{ !cancelled() }}
        run: npx vitest run --config test/outside/machines/vitest.config.ts -t 'npm ci|tsx'
      - if: ${{ !cancelled() }}
        run: .ci/packaging
