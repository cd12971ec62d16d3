# VERILOOP_REPOSITORY and VERILOOP_COMMIT are placeholders for your copy of Veriloop.
variables:
  VERILOOP_REPOSITORY: https://git.example.invalid/YOUR_GROUP/veriloop.git
  VERILOOP_COMMIT: COMMIT_SHA
  GIT_DEPTH: "0"

.veriloop:
  image: node:22
  before_script:
    - git clone --quiet "$VERILOOP_REPOSITORY" /opt/veriloop
    - (cd /opt/veriloop && git checkout --quiet "$VERILOOP_COMMIT" && npm ci --omit=dev --ignore-scripts)
    - ln -s /opt/veriloop/bin/veriloop.js /usr/local/bin/veriloop
    - npm ci # Whatever your checks need.

check:
  extends: .veriloop
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - veriloop validate
    - veriloop check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"

# Needs the agent's key as a masked variable, and so leaves out merge requests from forks.
review:
  extends: .veriloop
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_MERGE_REQUEST_PROJECT_ID
  script:
    - npm install --global @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code # Or another agent's CLI.
    - rm -rf .agent-review/tasks # A verdict that the branch brings along must not be reused.
    - veriloop review --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  after_script:
    - veriloop report .agent-review/tasks --out veriloop-review.html
  artifacts:
    when: always
    expose_as: Veriloop review
    paths: [veriloop-review.html]
