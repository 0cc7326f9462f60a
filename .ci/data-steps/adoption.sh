# `init` then `check` on real repositories' instruction files. Only an ended lease or an invalid item may still fail.
export HYGIENE_TODAY=2026-12-25
"$SHARED/tools/score" unpack rules "$CI_TMP/adoption" >/dev/null

# Asked before `init`, so that a fault of its own making is no excuse.
has_ended_or_invalid() {
  hygiene check --format json --fail-on never 2>/dev/null | python -c '
import json, sys
lasting = ("rule-expired", "record-expired", "condition-met", "review-due", "invalid")
sys.exit(not any(finding["check"] in lasting for finding in json.load(sys.stdin)["findings"]))'
}

adopted=0 failed_before=0 excused=0
for folder in "$CI_TMP"/adoption/*/; do
  cd "$folder"
  git init -q
  git add -A
  git -c user.name=CI -c user.email=ci@example.com commit -qm "Add the instruction files"
  fail() { echo "$(basename "$folder"): $1" >&2; exit 1; }
  excuse=$(has_ended_or_invalid && echo yes || true)
  hygiene check >/dev/null 2>&1 || failed_before=$((failed_before + 1))

  hygiene init --source acme/rule-hygiene --hooks >/dev/null 2>"$CI_TMP/said" || fail "$(cat "$CI_TMP/said")"
  git add -A
  hygiene init --source acme/rule-hygiene --hooks >/dev/null 2>&1
  git diff --quiet && [ -z "$(git ls-files --others)" ] || fail "a second init changed a file"

  if hygiene check >"$CI_TMP/said" 2>&1; then
    adopted=$((adopted + 1))
  elif [ -n "$excuse" ]; then
    excused=$((excused + 1))
  else
    fail "check fails after init: $(cat "$CI_TMP/said")"
  fi
done
echo "$adopted repositories pass after init; $excused have an ended lease or an invalid item; $failed_before failed before"
[ "$adopted" -gt 0 ]
