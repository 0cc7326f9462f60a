"""Renders an HTML report: one self-contained page, in light and dark, that loads and runs nothing else.

A template extends `reports/templates/page.html` and fills its block `body`. Templates, styles and scripts are named by
their path within the package, so each subpackage keeps its own.
"""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hygiene.terminal import counted, inert, one_line

_COMMON_STYLE = "reports/templates/page.css"


def render_page(template: str, *, title: str, style: str = "", script: str = "", **values: object) -> str:
    """Return the template filled in with `title` and the values, as ASCII, with its style and script inlined.

    Every value is escaped. Templates have the filters `one_line(width)`, `counted(noun)` and `thousands`.
    """
    script_text = _asset(script)
    frame = {
        "style": Markup(_asset(_COMMON_STYLE) + _asset(style)),
        "script": Markup(script_text),
        "script_hash": b64encode(sha256(script_text.encode()).digest()).decode(),
    }
    html = _environment().get_template(template).render(title=title, frame=frame, **values)
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("hygiene", "."),
        autoescape=True,
        finalize=_without_controls,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"one_line": one_line, "counted": counted, "thousands": "{:,}".format}
    return environment


def _without_controls(value: object) -> str:
    """Return a value as text that is also safe in a terminal or a CI log, where a page may be printed."""
    return value if isinstance(value, Markup) else inert(str(value))


def _asset(path: str) -> str:
    return files("hygiene").joinpath(path).read_text("utf-8") if path else ""
