# The HTML reports, in a real browser.
if ! command -v chromium >/dev/null; then
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || skip "it needs chromium on the PATH"
  apt-get update -qq
  apt-get install -y -qq chromium >/dev/null
fi
pip install -q playwright
pytest -q -m browser
