"""An ADR's lines without code, comments and HTML tags, in Markdown, reStructuredText or AsciiDoc.

Fields are edited in place, so what is hidden leaves spaces and every column stays where it was.
"""

import re
from typing import Literal

Syntax = Literal["md", "rst", "adoc"]

_FENCE = re.compile(r"[\s>]*+(?:[-*+] +|\d+\. +)?(`{3,}+(?!.*`)|~{3,}+(?!.*~))")
_ADOC_FENCE = re.compile(r"(-{4,}|\.{4,}|/{4,}|`{3})\w*\s*$")
_RST_CODE = re.compile(r"\s*+(?:\.\. (?:(?:code|code-block|sourcecode|raw)::|(?!\[|[\w-]+::))|(?!\.\. ).*::\s*+$)")
_HOLDS_INDENTED = re.compile(r"\s*(?:[-*+]\s|\d+[.)]\s|!!!|\?\?\?|[:<|])")
_EMOJI = re.compile(r"(?<!\S):[a-z_]{2,24}:(?= [*_]{0,2}[A-Z]\w+[*_]{0,2}(?::|$))")
_TAG = re.compile(r"</?(?:t[dhr]|table|thead|tbody|b|i|p|em|strong|span|div|sub|sup|small|li|ul|font)\b[^<>]{0,200}>")


def syntax_of(path: str) -> Syntax:
    name = path.lower()
    return "rst" if name.endswith(".rst") else "adoc" if name.endswith((".adoc", ".asciidoc")) else "md"


def visible_lines(lines: list[str], first: int, syntax: Syntax) -> list[str]:
    visible = [""] * first + lines[first:]
    if syntax == "rst":
        _hide_rst_code(visible)
    else:
        _open_header(visible)
        _hide_fenced(visible, syntax)
    return visible


def _open_header(lines: list[str]) -> None:
    """A block of YAML with a status, right below the title, is the record's header and no example."""
    filled = [index for index, line in enumerate(lines[:60]) if line.strip()]
    if len(filled) > 3 and lines[filled[0]].startswith("# ") and lines[filled[1]].rstrip() in ("```yaml", "```yml"):
        close = next((index for index in filled if lines[index].rstrip() == "```"), 0)
        if any(line.lower().startswith("status:") for line in lines[filled[1] : close]):
            lines[filled[1]] = lines[close] = ""


def _hide_fenced(lines: list[str], syntax: Syntax) -> None:
    opener = _FENCE if syntax == "md" else _ADOC_FENCE
    fence, commented, above, after_gap = "", False, "", True
    for index, line in enumerate(lines):
        if not line or line.isspace():
            after_gap = True
            continue
        mark = None if commented else opener.match(line)
        if fence or mark:
            closes = fence and mark and mark[1].startswith(fence) and not line[mark.end(1) :].strip()
            fence = "" if closes else fence or (mark[1] if mark else "")
            lines[index] = ""
        elif (syntax == "adoc" and line.startswith("//")) or (
            line.startswith(("    ", "\t")) and after_gap and above and not (commented or _HOLDS_INDENTED.match(above))
        ):
            lines[index] = ""
        else:
            if commented or "<" in line:
                lines[index], commented = _without_html(line, commented)
            if syntax == "md" and ": " in line:
                lines[index] = _EMOJI.sub(lambda code: " " * len(code[0]), lines[index])
            above, after_gap = above if line[0] in " \t" else line, False


def _without_html(line: str, commented: bool) -> tuple[str, bool]:
    """The line without comments and tags, and whether a comment is still open at its end."""
    pieces, position = [], 0
    for mark in re.finditer(r"<!--|-->|`[^`]{0,200}`", line):
        if commented and "-->" in mark[0]:
            pieces.append(" " * (mark.end() - position))
            commented, position = False, mark.end()
        elif not commented and mark[0] == "<!--":
            pieces.append(line[position : mark.start()])
            commented, position = True, mark.start()
    kept = "".join(pieces) + ("" if commented else line[position:])
    return _TAG.sub(lambda tag: ("|" if tag[0][:3] in ("<td", "<th") else "").ljust(len(tag[0])), kept), commented


def _hide_rst_code(lines: list[str]) -> None:
    depth = None
    for index, line in enumerate(lines):
        if not line.strip():
            continue
        indent = len(line) - len(line.lstrip())
        if depth is not None and indent > depth:
            lines[index] = ""
            continue
        depth = indent if _RST_CODE.match(line) else None
        if depth is not None and line.startswith(".. ", indent):
            lines[index] = ""
