# Copy to .github/workflows/. YOUR_ORG and COMMIT_SHA are placeholders for your copy of Veriloop.
# Start it on a working branch. Each start runs the pieces that are ready; once none is, it finishes the program.
name: Veriloop program

on:
  workflow_dispatch:
    inputs:
      program:
        description: The program's folder
        required: true

concurrency: veriloop-${{ github.ref }}

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: YOUR_ORG/veriloop@COMMIT_SHA
        with:
          command: setup
      - id: plan
        shell: bash
        env:
          PROGRAM: ${{ inputs.program }}
        run: |
          matrix=$(veriloop status "$PROGRAM" --json |
            jq -c 'if .ready == [] then {include: [{piece: "finish", spec: env.PROGRAM}]} else .matrix end')
          echo "matrix=$matrix" >> "$GITHUB_OUTPUT"

  # Agents run here, with no right to push. Their work leaves as a patch, whatever the outcome.
  piece:
    name: ${{ matrix.piece }}
    needs: plan
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: npm ci # Whatever your checks need.
      - name: Install the sandbox for commands that a model wrote
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0 # Ubuntu 24.04 stops it otherwise.
      - run: npm install --global @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code # Or another agent's CLI.
      - uses: YOUR_ORG/veriloop@COMMIT_SHA
        with:
          command: setup
      - id: run
        env:
          SPEC: ${{ matrix.spec }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: veriloop run "$SPEC"
      - id: patch
        if: always()
        run: |
          git add --all
          git diff --cached --binary > "$RUNNER_TEMP/work.patch"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: piece-${{ strategy.job-index }}
          path: ${{ runner.temp }}/work.patch

  merge:
    needs: piece
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: YOUR_ORG/veriloop@COMMIT_SHA
        with:
          command: setup
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/pieces
      - id: merge
        shell: bash
        run: |
          find "$RUNNER_TEMP/pieces" -name work.patch -print0 | xargs -0 -n 1 git apply --3way --allow-empty
          veriloop validate
          git diff --cached --quiet && exit 0
          git -c user.name=Veriloop -c user.email=veriloop@example.invalid commit --message "Advance the program"
          git push
