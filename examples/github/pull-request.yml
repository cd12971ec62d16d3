# Copy to .github/workflows/. YOUR_ORG and COMMIT_SHA are placeholders for your copy of Veriloop.
name: Veriloop

on: pull_request

permissions:
  contents: read

jobs:
  # Needs no secret, so it runs for forks and Dependabot too.
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci # Whatever your checks need.
      - uses: YOUR_ORG/veriloop@COMMIT_SHA
        with:
          command: validate
      - uses: YOUR_ORG/veriloop@COMMIT_SHA
        with:
          command: check

  # Forks and Dependabot get no secret, and so no review.
  review:
    if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # For `post`.
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - name: Install the sandbox for commands that a model wrote
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0 # Ubuntu 24.04 stops it otherwise.
      - run: npm install --global @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code # Or another agent's CLI.
      - uses: YOUR_ORG/veriloop@COMMIT_SHA
        id: review
        with:
          command: review
          post: true
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.review.outputs.reports != '' }}
        with:
          name: veriloop-review
          path: ${{ steps.review.outputs.reports }}
