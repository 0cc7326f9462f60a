# The HTML reports, in a real browser.
if ! command -v chromium >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq chromium >/dev/null
fi
pip install -q playwright
pytest -q -m browser
