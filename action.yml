name: Veriloop
description: Validate Veriloop's records, run a specification's checks and guards, or review a pull request.

inputs:
  command:
    description: "`validate`, `check`, `review`, or `setup`, which only puts `veriloop` on the PATH of later steps."
    default: check
  spec:
    description: The specification, relative to the repository's root. By default the one that the change works on, if any.
    default: ""
  base:
    description: The branch or commit that the change is measured from. By default the pull request's target.
    default: ""
  post:
    description: "With `review`, `true` posts the verdict to the pull request. The job needs `pull-requests: write`."
    default: "false"

outputs:
  reports:
    description: After a `review`, the folder that holds report.html and report.sarif.
    value: ${{ steps.veriloop.outputs.reports }}

# Inputs reach the scripts as variables and never as code.
runs:
  using: composite
  steps:
    - name: Check the request
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
      run: |
        case "$INPUT_COMMAND:$GITHUB_EVENT_NAME" in
          check:pull_request_target | review:pull_request_target | check:workflow_run | review:workflow_run)
            echo "::error::Veriloop runs the change's code, and $GITHUB_EVENT_NAME would give a fork's code your secrets. Use the pull_request event."
            exit 2 ;;
          validate:* | check:* | review:* | setup:*) ;;
          *)
            echo "::error::The command must be validate, check, review or setup."
            exit 2 ;;
        esac

    # In the action's own folder, where the change's .npmrc and packages have no say.
    - name: Install Veriloop
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -d node_modules ] || npm ci --omit=dev --ignore-scripts --no-audit --no-fund
        mkdir -p "$RUNNER_TEMP/veriloop/bin"
        ln -sf "$PWD/bin/veriloop.js" "$RUNNER_TEMP/veriloop/bin/veriloop"
        echo "$RUNNER_TEMP/veriloop/bin" >> "$GITHUB_PATH"

    - name: Fetch the history that a merge base needs
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
      run: |
        [[ $INPUT_COMMAND =~ check|review && $(git rev-parse --is-shallow-repository) == true ]] || exit 0
        git fetch --quiet --no-tags --unshallow origin '+refs/heads/*:refs/remotes/origin/*' || {
          echo "::error::This checkout is shallow, and its history could not be fetched. Give actions/checkout 'fetch-depth: 0'."
          exit 2
        }

    - name: Run Veriloop
      id: veriloop
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_SPEC: ${{ inputs.spec }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_POST: ${{ inputs.post }}
        GH_POST_TOKEN: ${{ inputs.post == 'true' && github.token || '' }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: |
        [ "$INPUT_COMMAND" != setup ] || exit 0
        work=$(mktemp -d "$RUNNER_TEMP/veriloop/run-XXXXXX")
        touch "$work/annotations"
        change=(${INPUT_SPEC:+"$INPUT_SPEC"} ${INPUT_BASE:+"--base=$INPUT_BASE"})
        tasks=.agent-review/tasks

        check() {
          veriloop check "${change[@]}" --format github > "$work/printed"
          local verdict=$?
          # A pause prints plain text, which may quote the change's output.
          if [ "$verdict" -le 1 ]; then mv "$work/printed" "$work/annotations"; else cat "$work/printed"; fi
          return "$verdict"
        }

        review() {
          # A verdict that the branch brings along is neither reused nor reported.
          [ ! -e "$tasks" ] || mv "$tasks" "$work/committed-tasks" || return
          veriloop review "${change[@]}"
          local verdict=$?
          [ ! -d "$tasks" ] || report "$tasks"
          return "$verdict"
        }

        # Comments belong on the pull request's own commit, where this checkout holds a merge.
        post() {
          GH_TOKEN=${GH_TOKEN:-$GH_POST_TOKEN} veriloop review "${change[@]}" --pr "$PULL_REQUEST" --post --json > "$work/printed"
          local verdict=$? folder
          cat "$work/printed"
          folder=$(node -p 'const { checkout, folder } = JSON.parse(fs.readFileSync(0)); folder ? checkout + "/" + folder : ""' < "$work/printed")
          [ -z "$folder" ] || (cd "$folder" && report .)
          return "$verdict"
        }

        report() {
          veriloop report "$1" --format github > "$work/annotations"
          veriloop report "$1" --out "$work/reports/report.html"
          veriloop report "$1" --out "$work/reports/report.sarif"
          echo "reports=$work/reports" >> "$GITHUB_OUTPUT"
        }

        # Until the token is printed again, nothing in the log is a workflow command.
        token=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$token"
        status=0
        case "$INPUT_COMMAND" in
          validate) veriloop validate ;;
          check) check ;;
          review) if [ "$INPUT_POST" = true ]; then post; else review; fi ;;
        esac 2>&1 || status=$?
        echo "::$token::"
        cat "$work/annotations"
        exit "$status"
