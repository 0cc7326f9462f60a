#!/usr/bin/env bash
# `trial report` on tau-bench's airline runs must give that project's figures, and must open every kind of log.
set -euo pipefail

hygiene trial report "$SHARED/logs/tau-bench-gpt-4o-airline.json" --format json > "$CI_TMP/tau-bench.json"
hygiene trial report "$SHARED"/logs/*.jsonl --format json > "$CI_TMP/logs.json"

python - "$CI_TMP/tau-bench.json" "$SHARED/logs/tau-bench-expected.json" "$CI_TMP/logs.json" <<'PYTHON'
import json
import sys
from pathlib import Path

report, expected, logs = (json.loads(Path(path).read_text()) for path in sys.argv[1:])
(arm,) = report["arms"]
figures = [f"{value:.3f}" for value in arm["pass_hat_k"].values()], arm["flaky"], arm["paths"]
print("pass^k, flaky tasks, paths:", *figures)
print("failures:", arm["causes"])
assert figures == (["0.420", "0.273", "0.220", "0.200"], 26, 163)

for case in arm["cases"]:
    task = expected["tasks"][case["id"]]
    assert case["passes"] == task["passes"], case["id"]
    assert case["diverges_at"] == task["first_divergence_by_name"], case["id"]
    assert (case["separation"] or {}).get("step") == task["step_separating_pass_from_fail_by_name"], case["id"]
    assert sorted([path["tools"], path["runs"]] for path in case["paths"]) == sorted(task["path_counts"]), case["id"]
print(f"{len(arm['cases'])} tasks have the expected paths and steps")

(imported,) = logs["arms"]
print(f"{imported['runs']} logs imported, and {imported['errors']} that ended in an error")
assert imported["runs"] + imported["errors"] == len(list(Path(sys.argv[2]).parent.glob("*.jsonl")))
PYTHON
