name: hygiene

on:
  pull_request:
  merge_group:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:
  issue_comment: # zizmor: ignore[dangerous-triggers] only people with write permission are obeyed
    types: [created]

permissions: {}

jobs:
  check:
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/rule-hygiene@v0.2.0

  sync:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    concurrency: hygiene-sync # two runs at once could both open an issue
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # renames and ages come from history
          persist-credentials: false
      - uses: OWNER/rule-hygiene@v0.2.0

  command:
    if: >-
      github.event_name == 'issue_comment' && !github.event.issue.pull_request &&
      contains(github.event.issue.body, '<!-- hygiene:') && contains(github.event.comment.body, '/')
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/rule-hygiene@v0.2.0
