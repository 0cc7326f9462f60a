"""The frame of every HTML report: one self-contained page, in light and dark, that loads and runs nothing else."""

from base64 import b64encode
from hashlib import sha256
from html import escape

from hygiene.terminal import inert

STYLE = """
:root { color-scheme: light dark; --paper: #fff; --panel: #f5f6f8; --ink: #1c2128; --faint: #59636e; --line: #d5dae0;
  --bad: #c4222f; --warn: #956200; --good: #1a7437; --accent: #0b62c9; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #0f1318; --panel: #191f27; --ink: #e4eaf0; --faint: #99a3ae; --line: #343c46;
    --bad: #ff7f77; --warn: #e0ad3c; --good: #5ccb70; --accent: #6cb0ff; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 3rem; max-width: 70rem; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { font-size: 1.5rem; margin: 0 0 .25rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 .5rem; }
a { color: var(--accent); }
code, pre { font: .88em/1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { color: var(--faint); font-weight: 600; }
.scroll { overflow-x: auto; }
.faint { color: var(--faint); } .bad { color: var(--bad); } .warn { color: var(--warn); } .good { color: var(--good); }
"""


def text(value: object) -> str:
    """Anything as text, in an element or a quoted attribute."""
    return escape(inert(str(value)))


def page(title: str, body: str, style: str = "", script: str = "") -> str:
    """The policy lets this very script run and no other, should any markup ever slip through. The result is ASCII."""
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    html = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{text(title)}</title>\n<style>{STYLE}{style}</style>\n</head>\n<body>\n{body}\n"
        + (f"<script>{script}</script>\n" if script else "")
        + "</body>\n</html>\n"
    )
    return html.encode("ascii", "xmlcharrefreplace").decode()
