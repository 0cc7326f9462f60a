- id: hygiene
  name: hygiene
  description: Fails the commit that makes an agent's rule false, or adds one that never ends.
  entry: hygiene check --pre-commit
  language: python
  # Any change can make a rule false, and pre-commit passes no name for a deleted file.
  always_run: true
  types: []
  types_or: [file, symlink]
  require_serial: true
  # Without this, a notice on the rule that is being written would not be shown.
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
