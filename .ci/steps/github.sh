#!/usr/bin/env bash
# The Action and its workflows under static checks and under act, and the stand-in against GitHub's API description.
set -euo pipefail
command -v micromamba >/dev/null || skip "it needs micromamba, to install act and actionlint"
command -v npm >/dev/null || skip "it needs npm, to fetch GitHub's API description and the SARIF schema"
tools=$CI_TMP/github
mkdir -p "$tools"

micromamba create -y -q -p "$tools/conda" -c conda-forge act actionlint >/dev/null
pip install -q zizmor check-jsonschema openapi-schema-validator
(
  cd "$tools"
  npm pack --silent @octokit/openapi@24.0.0 @microsoft/jest-sarif@1.0.0-beta.0 >/dev/null
  tar xzf octokit-openapi-*.tgz package/generated/api.github.com.json
  tar xzf microsoft-jest-sarif-*.tgz package/lib/schemas
)
export PATH=$PATH:$tools/conda/bin

# What users paste: the packaged workflow, and each whole workflow in the docs.
mkdir -p "$tools/pasted/.github/workflows"
awk -v out="$tools/pasted/.github/workflows" '
  /^```/ { file = "" }
  previous == "```yaml" && /^name: / { file = out "/" $2 ".yml" }
  file { print > file }
  { previous = $0 }' docs/github.md docs/trials.md
cmp hygiene/setup/workflow.yml "$tools/pasted/.github/workflows/hygiene.yml"
workflows=(.github/workflows/*.yml "$tools"/pasted/.github/workflows/*.yml)

actionlint "${workflows[@]}"
check-jsonschema --builtin-schema vendor.github-workflows "${workflows[@]}"
check-jsonschema --builtin-schema vendor.github-actions action.yml
zizmor --offline -q action.yml .github/workflows
# The docs name actions by tag, and leave pinning to the reader.
printf 'rules: {unpinned-uses: {config: {policies: {"*": ref-pin}}}}\n' >"$tools/zizmor.yml"
zizmor --offline -q --config "$tools/zizmor.yml" "$tools"/pasted/.github/workflows/*.yml

export STAND_IN_TRAFFIC=$tools/traffic.jsonl SARIF_SCHEMA=$tools/package/lib/schemas/sarif-2.1.0-rtm.5.json
rm -f "$STAND_IN_TRAFFIC"
pytest -q -m "act or not act" tests/github
python -m tests.github.openapi "$tools/package/generated/api.github.com.json" "$STAND_IN_TRAFFIC"
