- id: hygiene
  name: hygiene
  description: Finds agents' rules with no condition, and decisions past their expiry.
  entry: hygiene check --discovered-only
  language: python
  # Prose, and files with no extension. `types: [markdown]` would miss links, .mdc and .cursorrules.
  files: (?i)(^|/)\.?[^./]+$|\.(md|mdc|mdx|markdown|txt|rst|adoc|asciidoc|erb)$
  types: []
  types_or: [file, symlink]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
