# Edits on real files: every record in force is renewed, and swept blocks come back byte for byte.
"$SHARED/tools/score" unpack records "$CI_TMP/renew-usual"
python benchmarks/renew.py "$CI_TMP/renew-usual"

# Years on, when every lease that they state has ended, and for a chosen length.
"$SHARED/tools/score" unpack records "$CI_TMP/renew-chosen"
HYGIENE_TODAY=2031-01-01 python benchmarks/renew.py "$CI_TMP/renew-chosen" --days 90 --reason "Still holds"

"$SHARED/tools/score" unpack rules "$CI_TMP/round-trip"
python benchmarks/round_trip.py "$CI_TMP/round-trip"
