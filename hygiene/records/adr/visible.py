"""An ADR's lines without code, comments and HTML tags.

Fields are edited in place, so what is hidden leaves spaces and every column stays where it was.
Markdown's fences and comments come from `documents`; reStructuredText and AsciiDoc are read line by line.
"""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from hygiene.documents.blocks import Comment, Document
from hygiene.documents.frontmatter import indent_of
from hygiene.documents.markdown import parse, unclosed_fence
from hygiene.documents.span import Problem
from hygiene.leases.comments import fault_in_comment
from hygiene.records.adr.labels import LEASES, label_meaning
from hygiene.records.adr.values import blank

Syntax = Literal["md", "rst", "adoc"]

_HEADER_LINES = 60
_ADOC_FENCE = re.compile(r"(?P<fence>-{4,}|\.{4,}|/{4,}|`{3})(?P<info>\w*)\s*$")
# A code directive, a comment, or a paragraph that ends in "::".
_RST_CODE = re.compile(r"\s*+(?:\.\. (?:(?:code|code-block|sourcecode|raw)::|(?!\[|[\w-]+::))|(?!\.\. ).*::\s*+$)")
# A list item, an admonition, a definition, a tag or a table: what is indented below these is prose.
_HOLDS_INDENTED = re.compile(r"\s*(?:[-*+]\s|\d+[.)]\s|!!!|\?\?\?|[:<|])")
_EMOJI_BEFORE_LABEL = re.compile(r"(?<!\S):[a-z_]{2,24}:(?= [*_]{0,2}[A-Z]\w+[*_]{0,2}(?::|$))")
_TAG = re.compile(r"</?(?:t[dhr]|table|thead|tbody|b|i|p|em|strong|span|div|sub|sup|small|li|ul|font)\b[^<>]{0,200}>")


class VisibleText(NamedTuple):
    lines: list[str]
    problems: list[Problem]  # fences and comments that are never closed


def syntax_of(path: str) -> Syntax:
    name = path.lower()
    if name.endswith(".rst"):
        return "rst"
    return "adoc" if name.endswith((".adoc", ".asciidoc")) else "md"


def visible_text(lines: list[str], front_lines: int, syntax: Syntax) -> VisibleText:
    """What a reader sees below the front matter. Raises Unreadable past a limit of the Markdown parser."""
    body = [""] * front_lines + lines[front_lines:]
    if syntax == "rst":
        return VisibleText(_without_rst_code(body), [])
    body = _with_header_unfenced(body)
    if syntax == "adoc":
        return _visible_asciidoc(body)
    return _visible_markdown(lines[:front_lines], body)


def _with_header_unfenced(lines: list[str]) -> list[str]:
    """The lines, less the fence around a block of YAML that is the record's header and no example.

    Such a block stands right below the title, and has a status.
    """
    filled = [index for index, line in enumerate(lines[:_HEADER_LINES]) if line.strip()]
    if len(filled) < 4:
        return lines
    title, opener = filled[:2]
    if not lines[title].startswith("# ") or lines[opener].rstrip() not in ("```yaml", "```yml"):
        return lines
    closer = next((index for index in filled if lines[index].rstrip() == "```"), opener)
    if not any(line.lower().startswith("status:") for line in lines[opener:closer]):
        return lines
    return _emptied(lines, (opener, closer))


def _visible_markdown(front_matter: list[str], body: list[str]) -> VisibleText:
    text = "\n".join(front_matter + body[len(front_matter) :])
    problems: list[Problem] = []
    comments: list[Comment] = []
    # Most ADRs have neither, and are spared the parser.
    if any(mark in text for mark in ("```", "~~~", "<!--")):
        document = parse(text, allow_long_blocks=True)
        body = _emptied(body, (number - 1 for number in document.fenced_lines()))
        problems = _unclosed(document)
        comments = document.comments
    lines = [_EMOJI_BEFORE_LABEL.sub(blank, line) for line in _prose_of(body, comments)]
    return VisibleText(lines, problems)


def _unclosed(document: Document) -> list[Problem]:
    """The document's problems. It passes over an open fence that holds no prose, but one field is enough to matter."""
    problems = set(document.problems)
    for comment in document.comments:
        if _holds_lease_or_status(comment.text.split("\n")) and (cause := fault_in_comment(comment, document)):
            problems.add(Problem(comment.span.line, cause))
    for code in document.code[-1:]:
        ends_file = not any(line.strip() for line in document.lines[code.extent[-1] :])
        if not code.closed and ends_file and _holds_lease_or_status(code.text.split("\n")):
            problems.add(unclosed_fence(code.fence, code.extent.start))
    return sorted(problems)


def _visible_asciidoc(body: list[str]) -> VisibleText:
    body, problems = _without_asciidoc_code(body)
    # A template that was first written in Markdown may keep its comments.
    text = "\n".join(body)
    comments = parse(text, allow_long_blocks=True).comments if "<!--" in text else []
    return VisibleText(_prose_of(body, comments), problems)


def _without_asciidoc_code(body: list[str]) -> VisibleText:
    """The lines less AsciiDoc's own fenced blocks and comments."""
    hidden = []
    fence, opener = "", 0
    for index, line in enumerate(body):
        mark = _ADOC_FENCE.match(line)
        if fence or mark or line.startswith("//"):
            hidden.append(index)
        if mark and not fence:
            fence, opener = mark["fence"], index
        elif mark and mark["fence"].startswith(fence) and not mark["info"]:
            fence = ""
    problems = [unclosed_fence(fence, opener + 1)] if fence and _holds_lease_or_status(body[opener:]) else []
    return VisibleText(_emptied(body, hidden), problems)


def _holds_lease_or_status(lines: list[str]) -> bool:
    """Whether a line has such a label, so that hiding it would change what becomes of the record."""
    labels = (re.split("[:：]", line.lstrip(":"))[0] for line in lines)
    return any(label_meaning(label) in ("status", *LEASES) for label in labels)


def _prose_of(lines: list[str], comments: list[Comment]) -> list[str]:
    """Lines that have lost their fenced code, without their comments, indented code and tags too."""
    uncommented = _without_comments(lines, comments)
    return [_TAG.sub(_blank_tag, line) for line in _emptied(uncommented, _indented_code(lines))]


def _without_comments(lines: list[str], comments: list[Comment]) -> list[str]:
    """The lines with spaces in place of the comments. One that goes on below cuts its line short."""
    characters: dict[int, list[str]] = {}
    for comment in comments:
        first, last = comment.span.line - 1, comment.span.end_line - 1
        for index in range(first, last + 1):
            if index not in characters:
                characters[index] = list(lines[index])
            start = comment.span.column - 1 if index == first else 0
            if index == last:
                end = comment.span.end_column - 1
                characters[index][start:end] = " " * (end - start)
            else:
                del characters[index][start:]
    return ["".join(characters[index]) if index in characters else line for index, line in enumerate(lines)]


def _indented_code(lines: list[str]) -> list[int]:
    """The indexes of the lines that are indented below a paragraph and a blank line.

    This is narrower than Markdown's own rule, since ADRs indent their fields inside admonitions and definitions.
    """
    code = []
    last_unindented = ""
    after_blank = True
    for index, line in enumerate(lines):
        if not line.strip():
            after_blank = True
            continue
        is_indented = line.startswith(("    ", "\t"))
        if is_indented and after_blank and last_unindented and not _HOLDS_INDENTED.match(last_unindented):
            code.append(index)
            continue
        after_blank = False
        if not line.startswith((" ", "\t")):
            last_unindented = line
    return code


def _blank_tag(tag: re.Match[str]) -> str:
    """Spaces for a tag. One that opens a cell leaves a bar, so that an HTML table reads like any other."""
    bar = "|" if tag[0].startswith(("<td", "<th")) else ""
    return bar.ljust(len(tag[0]))


def _without_rst_code(lines: list[str]) -> list[str]:
    hidden = []
    opener_indent = None  # of the line that opened the code or comment that we are in
    for index, line in enumerate(lines):
        if not line.strip():
            continue
        if opener_indent is not None and indent_of(line) > opener_indent:
            hidden.append(index)
        elif _RST_CODE.match(line):
            opener_indent = indent_of(line)
            if line.lstrip().startswith(".. "):
                hidden.append(index)
        else:
            opener_indent = None
    return _emptied(lines, hidden)


def _emptied(lines: list[str], indexes: Iterable[int]) -> list[str]:
    hidden = set(indexes)
    return ["" if index in hidden else line for index, line in enumerate(lines)]
