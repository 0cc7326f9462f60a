#!/usr/bin/env bash
# On real conversations, graph must beat recent on both measures and keep its floors; a request must stay quick.
set -euo pipefail

python benchmarks/recall.py "$SHARED"/logs/*.jsonl --check
python benchmarks/recall_speed.py "$SHARED"/logs/pi-*.jsonl --check
