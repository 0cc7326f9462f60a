levels:
  absolute-convention: warning
overrides:
  - paths: [legacy/]
    levels: {absolute-perishable: notice}
include: [.claude/skills/*/SKILL.md]
exclude: [archive/]
record_folders: [handbook/choices]
lifetimes: {rejected: 60}
unreviewed_after: 730
github:
  assignee: octocat
  label: rules
  max_open_issues: 5
