name: rule-hygiene
description: Flags stale and unconditional agent rules on pull requests, and opens a renewal issue when a decision expires.
branding:
  icon: clock
  color: green

inputs:
  mode:
    description: "`check`, `sync` or `command`. `auto` picks one from the event."
    default: auto
  token:
    description: The token for GitHub's API, and for fetching a pull request's base.
    default: ${{ github.token }}
  path:
    description: The checkout to work in.
    default: .
  fail-on:
    description: "check: the lowest level that fails the job: `error`, `warning`, `notice` or `never`. If empty, `warning`."
    default: ""
  strict:
    description: "check: `true` makes every absolute rule and unreviewed ADR a warning."
    default: "false"
  sweep:
    description: "sync: `true` offers the sweep as a pull request. Needs `contents: write` and `pull-requests: write`."
    default: "false"
  fix:
    description: "sync: `true` offers the repairs of stale references as a pull request. Needs the same permissions as `sweep`."
    default: "false"
  config:
    description: A config to read instead of `.hygiene.yaml`, relative to `path`.
    default: ""
  dry-run:
    description: "sync and command: `true` prints the plan and writes nothing."
    default: "false"
  repository:
    description: "sync: OWNER/REPO of the checkout, if it is not the workflow's own."
    default: ""
  bot:
    description: "sync and command: with a GitHub App's token, the App's login, such as `my-app[bot]`."
    default: ""

outputs:
  mode:
    description: The job that ran.
    value: ${{ steps.hygiene.outputs.mode }}
  findings:
    description: "check: the number of findings."
    value: ${{ steps.hygiene.outputs.findings }}
  errors:
    description: "check: how many of them are errors."
    value: ${{ steps.hygiene.outputs.errors }}
  warnings:
    description: "check: how many are warnings."
    value: ${{ steps.hygiene.outputs.warnings }}
  notices:
    description: "check: how many are notices."
    value: ${{ steps.hygiene.outputs.notices }}
  due:
    description: "sync: the number of records and rules that wait for an answer."
    value: ${{ steps.hygiene.outputs.due }}
  opened:
    description: "sync: issues opened or reopened."
    value: ${{ steps.hygiene.outputs.opened }}
  updated:
    description: "sync: issues whose text was brought up to date."
    value: ${{ steps.hygiene.outputs.updated }}
  reminded:
    description: "sync: issues that were due for a reminder."
    value: ${{ steps.hygiene.outputs.reminded }}
  closed:
    description: "sync: issues closed."
    value: ${{ steps.hygiene.outputs.closed }}
  left:
    description: "sync: steps left for the next run."
    value: ${{ steps.hygiene.outputs.left }}
  pull-request:
    description: "command: the number of the answer's pull request. sync: the number of the sweep's."
    value: ${{ steps.hygiene.outputs.pull-request }}
  fix-pull-request:
    description: "sync: the number of the pull request with the repairs."
    value: ${{ steps.hygiene.outputs.fix-pull-request }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false
    - id: hygiene
      shell: bash
      # -I: neither the checkout nor the caller's PYTHON* variables can put code in our way.
      # On a self-hosted runner or in a container, that Python finds its library only through LD_LIBRARY_PATH.
      run: |
        if [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${HYGIENE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        "$HYGIENE_PYTHON" -I "$GITHUB_ACTION_PATH/action/bootstrap.py"
      env:
        HYGIENE_PYTHON: ${{ steps.python.outputs.python-path }}
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SWEEP: ${{ inputs.sweep }}
        INPUT_FIX: ${{ inputs.fix }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
        INPUT_REPOSITORY: ${{ inputs.repository }}
        INPUT_BOT: ${{ inputs.bot }}
