#!/usr/bin/env bash
# Recall's attention extra with a real small model. It has its own venv, so that other steps run without torch.
set -euo pipefail

venv="$CI_TMP/attention-venv"
python -m venv "$venv"
# First and pinned, so that the extra does not pull in a CUDA build of several gigabytes.
"$venv/bin/pip" install --quiet torch==2.13.0
"$venv/bin/pip" install --quiet ".[attention]" pytest hypothesis
OMP_NUM_THREADS=1 "$venv/bin/pytest" --quiet -m model tests/recall
