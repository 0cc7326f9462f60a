"""A link to a heading that its page no longer has."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.documents.markdown import parse
from hygiene.errors import Unreadable
from hygiene.repo.tree import Tree

_WRITTEN_ANCHOR = re.compile(r"""\b(?:id|name)=["']([^"']+)|\{#([^\s}]+)""")
_HTML_HEADING = re.compile(r"<h[1-6]\b[^<>]*>([^<>]+)</h")


def check_anchors(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each link to a heading that its page had, and has lost."""
    for citation in citations:
        places = citation.places() if citation.reference.target else [citation.path]
        page = next(filter(statements.today.exists, places), None)
        if page and (finding := _finding(statements, citation, page)):
            yield finding


def _finding(statements: Statements, citation: Citation, page: str) -> Finding | None:
    anchor = citation.reference.detail

    def headings(tree: Tree) -> dict[str, str]:
        return _headings(statements.text(tree, page))

    def heading_in(tree: Tree) -> str:
        return headings(tree).get(_letters(anchor), "")

    if heading_in(statements.today) or not statements.text(statements.today, page):
        return None
    proof = statements.prove(citation, [page], lambda tree: bool(heading_in(tree)))
    if not proof or statements.wording(citation).is_history():
        return None
    heading = heading_in(proof.ending.before)
    message = f'{page} lost the heading "{heading}" {proof.ending.when}'
    successor = _successor(
        list(headings(proof.ending.before).values()), list(headings(proof.ending.after).values()), heading
    )
    if _letters(successor) in headings(statements.today):
        message += f', and has "{successor}" in its place'
    finding = citation.finding(message, "link to the right heading, or drop it")
    return finding._replace(cause=Cause(f"{page}#{anchor}", page, heading))


def _successor(before: list[str], after: list[str], heading: str) -> str:
    """Return the new heading that stands between the neighbours of a lost one; "" if there is none."""
    old, new = ["", *before, ""], ["", *after, ""]
    index = old.index(heading)
    for above, candidate, below in zip(new, new[1:], new[2:], strict=False):
        if (above, below) == (old[index - 1], old[index + 1]) and candidate not in before:
            return candidate
    return ""


@cache
def _headings(text: str) -> dict[str, str]:
    """Return a page's headings and hand-written anchors, by their letters."""
    try:
        headings = [block.inline.text for block in parse(text).blocks if block.kind == "heading"]
    except Unreadable:
        return {}
    written = [match[1] or match[2] for match in _WRITTEN_ANCHOR.finditer(text)]
    found = {}
    repeats: Counter[str] = Counter()
    for heading in (*headings, *_HTML_HEADING.findall(text), *written):
        if letters := _letters(heading):
            # The second heading with the same words gets -1, and so on.
            found[f"{letters}{repeats[letters] or ''}"] = heading
            repeats[letters] += 1
    return found


def _letters(text: str) -> str:
    """Return what a heading and its anchor share. Sites differ in what they make of spaces and punctuation."""
    return "".join(filter(str.isalnum, text.lower()))
