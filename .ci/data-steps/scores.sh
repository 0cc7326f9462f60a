# The shared sets, with floors, through a built wheel that is installed outside the checkout.
pip wheel -q --no-deps -w "$CI_TMP/wheel" .
python3 -m venv "$CI_TMP/installed"
"$CI_TMP/installed/bin/pip" install -q "$CI_TMP"/wheel/*.whl
PATH="$CI_TMP/installed/bin:$PATH"

"$SHARED/tools/score" rules | tee "$CI_TMP/scores"
"$SHARED/tools/score" temporary | tee -a "$CI_TMP/scores"
# Each line gives precision, recall and F1.
floor() {
  sed -n "s/^$1 //p" "$CI_TMP/scores" | awk -v view="$1" -v p="$2" -v r="$3" -v f="$4" \
    '$2 >= p && $4 >= r && $6 >= f { met = 1 } END { if (!met) { print view " is below its floor"; exit 1 } }'
}
floor "any kind" 0.95 0.92 0.93
floor "English" 0 0 0.90
floor "other languages" 0 0 0.88
floor "reported" 0.80 0.50 0
# This line counts right and wrong warnings. They are too few for a share, so one wrong warning alone fails nothing.
tr -d '(' <"$CI_TMP/scores" | awk '/^warnings/ && ($6 <= 1 || $3 >= 0.90) { met = 1 } END { exit !met }'

"$SHARED/tools/score" records --min 0.98
"$SHARED/tools/score" cases --min 1
"$SHARED/tools/score" cases --data "$SHARED/cases/wanted.jsonl" --min 1
"$SHARED/tools/score" references | tee "$CI_TMP/references"
awk '/^found/ && $2 >= 18 && $7 <= 2 { met = 1 } END { exit !met }' "$CI_TMP/references"

for set in rules records; do
  "$SHARED/tools/score" unpack "$set" "$CI_TMP/every-$set"
  for repository in "$CI_TMP/every-$set"/*; do
    HYGIENE_DEBUG=1 hygiene check --fail-on never "$repository" >/dev/null 2>"$CI_TMP/said" || { cat "$CI_TMP/said"; exit 1; }
  done
done
