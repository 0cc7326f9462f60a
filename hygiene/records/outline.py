"""An ADR as its visible lines and its sections, whether it is Markdown, reStructuredText or AsciiDoc.

Fields are edited in place, so what is hidden is overwritten with spaces and every column stays where it was.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from hygiene.documents import vocabulary
from hygiene.documents.vocabulary import Language
from hygiene.errors import Unreadable

MAX_LINES = 20_000
Syntax = Literal["md", "rst", "adoc"]

_ARGUMENT = ("context", "decision", "reason", "consequences")
_FENCE = re.compile(r"[\s>]*+(?:[-*+] +|\d+\. +)?(`{3,}+(?!.*`)|~{3,}+(?!.*~))")
_ADOC_FENCE = re.compile(r"(-{4,}|\.{4,}|/{4,}|`{3})\w*\s*$")
_RST_CODE = re.compile(r"\s*+(?:\.\. (?:(?:code|code-block|sourcecode|raw)::|(?!\[|[\w-]+::))|(?!\.\. ).*::\s*+$)")
_HOLDS_INDENTED = re.compile(r"\s*(?:[-*+]\s|\d+[.)]\s|!!!|\?\?\?|[:<|])")
_HEADING = re.compile(r" {0,3}(#{1,6}|={1,6}(?= ))[ \t]*(?=[^#=\s])")
_UNDERLINE = re.compile(r"""([-=~^"'#*+`.:_])\1{2,}+\s*$""")
_TAG = re.compile(r"</?(?:t[dhr]|table|thead|tbody|b|i|p|em|strong|span|div|sub|sup|small|li|ul|font)\b[^<>]{0,200}>")


class Section(NamedTuple):
    """The lines from one heading to the next of any level. Indexes count from 0."""

    heading: int  # -1 for the lines above the first heading
    level: int
    title: str
    meaning: str  # the key in [labels] that lists its title, or ""
    body: range


class Outline(NamedTuple):
    syntax: Syntax
    lines: list[str]
    sections: list[Section]

    def title(self) -> Section | None:
        """The first heading that is not merely a label, if no part of the record's argument comes before it."""
        for section in self.sections[1:4]:
            if not section.meaning:
                return section
            if section.meaning in ("context", "decision"):
                break
        return None

    def within(self, meaning: str) -> Iterator[int]:
        """The lines of the first section with that meaning, and of its sub-sections."""
        level = 0
        for section in self.sections:
            if level and section.level <= level:
                return
            if level or section.meaning == meaning:
                level = level or section.level
                yield from section.body


def read_outline(path: str, lines: list[str], first: int) -> Outline:
    """`first` is the index of the first line below any front matter. Raises Unreadable past the limit of size."""
    if len(lines) > MAX_LINES:
        raise Unreadable(f"a record of more than {MAX_LINES:,} lines; split it")
    name = path.lower()
    syntax: Syntax = "rst" if name.endswith(".rst") else "adoc" if name.endswith((".adoc", ".asciidoc")) else "md"
    visible = [""] * first + lines[first:]
    if syntax == "rst":
        _hide_rst_code(visible)
    else:
        _hide_fenced(visible, syntax)
    return Outline(syntax, visible, _sections(visible, first, syntax))


@lru_cache(maxsize=4096)
def label_meaning(label: str) -> tuple[str, Language | None]:
    """What a label or a heading stands for, through numbering, emoji and a second language beside it."""
    known = vocabulary.meanings("labels")
    if found := known.get(vocabulary.squash(re.sub(r"^\W*\d{1,2}[.)、]? ", "", label))):
        return found
    parts = [vocabulary.squash(part) for part in re.split(r"[/(（]", label) if any(map(str.isalpha, part))]
    both = [known[part] for part in parts if part in known]
    return both[0] if len(both) == len(parts) == 2 and both[0][0] == both[1][0] else ("", None)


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


def _sections(lines: list[str], first: int, syntax: Syntax) -> list[Section]:
    starts = [(-1, 0, "", first)]
    adornments: list[str] = []
    for index, line in enumerate(lines):
        if line[:1].isalpha() or not line:
            continue
        if syntax != "rst" and (mark := _HEADING.match(line)):
            title = re.sub(r"\s\{#[\w-]+\}$|\s#++$", "", line[mark.end() :].rstrip())
            starts.append((index, len(mark[1]), title.strip(), index + 1))
        elif _UNDERLINE.match(line) and _is_underlined(lines, index - 1, starts[-1][3], syntax):
            adornments += [] if line[0] in adornments else [line[0]]
            level = adornments.index(line[0]) + 1 if syntax == "rst" else 1 + (line[0] == "-")
            starts.append((index - 1, level, lines[index - 1].strip(), index + 1))
    stops = [start[0] for start in starts[1:]] + [len(lines)]
    return [
        Section(heading, level, title, _heading_meaning(title), range(body, stop))
        for (heading, level, title, body), stop in zip(starts, stops, strict=True)
    ]


def _is_underlined(lines: list[str], index: int, floor: int, syntax: Syntax) -> bool:
    if index < floor or not lines[index].strip() or _UNDERLINE.match(lines[index]):
        return False
    if syntax == "rst":
        return True
    # A rule typed right below a block of fields does not make a heading of the last one.
    alone = index == floor or not lines[index - 1].strip()
    return alone and syntax == "md" and lines[index + 1][0] in "-=" and not _HOLDS_INDENTED.match(lines[index])


def _heading_meaning(title: str) -> str:
    if len(title) > 80:
        return ""
    label, colon, value = title.replace("：", ":").partition(":")
    meaning = label_meaning(label)[0]
    if not meaning and " - " in label and label_meaning(part := label.rpartition(" - ")[2])[0] in _ARGUMENT:
        return label_meaning(part)[0]
    # "Decision: use Postgres" is a title; "Status: accepted" is a field.
    return "" if colon and value.strip("*_ ") and meaning not in ("status", "date") else meaning
