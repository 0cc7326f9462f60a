"""The body of an issue: our page, and whatever people have added to it. A rewrite replaces only the page."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby

from hygiene.github.marker import Issue, Marker, short_hash, stamped, unstamped

MAX_BODY = 65_000  # GitHub takes 65,536 characters

_HASH_LENGTH = 6
_LINK_TARGET = re.compile(r"\]\([^)\s]*\)")  # it names a commit, and so changes while its line says the same
# The first release hashed no lines. These are the ones that it wrote, and its last.
_FIRST_RELEASE_LINE = re.compile(
    r"Does this (?:rule|decision) still hold\? .*\)\.$|>|\*\*(?:Reason|Revisit when|Evidence)\*\*$"
    r"|\*\*(?:Lease|Owner|Closed):\*\* |### How to answer$|\| comment \| effect \|$|\|---\|---\|$|\| `/"
    r"|[\d,]+ decisions? to look at, oldest first\.|- `.*[`)]$|And then: `|And [\d,]+ more, which |Name one or more ids"
    r"|Nothing is known to be waiting, "
)
_FIRST_RELEASE_END = re.compile(
    r"(?:In place of `90d`|Anyone with write permission) .*(?:as a pull request|until the next lease ends)\.$"
)


def new_body(text: str, marker: Marker) -> str:
    """Return the body of an issue that holds our page and nothing else."""
    return stamped(text, marker._replace(lines=_hashed(text)))


def rewritten(issue: Issue, text: str, marker: Marker) -> str:
    """Return an issue's body with a new page. What a person wrote above the old one stays above, and the rest below."""
    above, below = _additions(issue, text)
    overflow = len(new_body(text, marker)) + len(f"{above}\n\n\n\n{below}") - MAX_BODY
    if overflow > 0:
        text = text[:-overflow]  # our page can be written again, and their words cannot
    return stamped("\n\n".join([above, text, below]), marker._replace(lines=_hashed(text)))


def with_notice(issue: Issue, notice: str, marker: Marker) -> str:
    """Return an issue's body under one more line of ours, if there is room for it."""
    noticed = marker._replace(lines=_hashed(notice) + marker.lines) if marker.lines else marker
    body = stamped(f"{notice}\n\n{unstamped(issue.body)}", noticed)
    return body if len(body) <= MAX_BODY else stamped(issue.body, marker)


def _additions(issue: Issue, todays_page: str) -> tuple[str, str]:
    """Return what people have written before our first line, and what they have written anywhere after it."""
    lines = unstamped(issue.body).replace("\r\n", "\n").split("\n")
    if issue.marker.lines:
        ours = _found_among(lines, issue.marker.lines)
    else:
        ours = _found_among(lines, _hashed(todays_page)) | _by_first_release(lines)
    first = min(ours, default=0)
    runs = groupby(range(first, len(lines)), key=ours.__contains__)
    passages = [_joined(lines[index] for index in run) for is_ours, run in runs if not is_ours]
    return _joined(lines[:first]), "\n\n".join(filter(None, passages))


def _found_among(lines: list[str], hashed: str) -> set[int]:
    """Return the indexes of the lines that have these hashes, in this order. An edited line is not among them."""
    written = [hashed[start : start + _HASH_LENGTH] for start in range(0, len(hashed), _HASH_LENGTH)]
    filled = [index for index, line in enumerate(lines) if line.strip()]
    matcher = SequenceMatcher(None, written, [_hash(lines[index]) for index in filled], autojunk=False)
    return {index for _, start, size in matcher.get_matching_blocks() for index in filled[start : start + size]}


def _by_first_release(lines: list[str]) -> set[int]:
    """Return the indexes of the lines that the first release wrote: those of its forms, from its first to its last."""
    ends = [index for index, line in enumerate(lines) if _FIRST_RELEASE_END.match(line)]
    last = ends[0] if ends else len(lines)
    in_form = [index for index, line in enumerate(lines[:last]) if _FIRST_RELEASE_LINE.match(line)]
    first = next((index for index in in_form if not lines[index].startswith((">", "- "))), last)
    return {index for index in in_form if index >= first} | set(ends[:1])


def _hashed(text: str) -> str:
    return "".join(_hash(line) for line in text.split("\n") if line.strip())


def _hash(line: str) -> str:
    return short_hash(_LINK_TARGET.sub("]", line).strip())[:_HASH_LENGTH]


def _joined(lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return text.strip("\n") if text.strip() else ""
