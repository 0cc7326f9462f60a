# The tests again, on the newest Python that we support, installed as the public workflow does it, with coverage.
python=$(command -v python3.13 || true)
if ! "$python" -c "" 2>/dev/null; then
  python=$(find "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.13*/bin -name python3.13 2>/dev/null | head -n 1 || true)
fi
if [ -z "$python" ]; then
  command -v micromamba >/dev/null || skip "it needs Python 3.13, or micromamba to install it"
  micromamba create -q -y -p "$CI_TMP/conda313" -c conda-forge python=3.13
  python="$CI_TMP/conda313/bin/python"
fi
"$python" -m venv "$CI_TMP/venv313"
PATH="$CI_TMP/venv313/bin:$PATH"
pip install -q '.[test]'
python --version
COVERAGE_CORE=sysmon pytest -q -n auto --cov
