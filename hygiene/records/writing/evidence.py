"""Adds a line of evidence to an ADR."""

from hygiene.errors import HygieneError
from hygiene.records.adr.outline import Outline
from hygiene.records.writing.fields import AdrText

_EVIDENCE = "Evidence"


def add_evidence(original: AdrText, line: str) -> AdrText:
    """The ADR with a bullet in a section of evidence, which is no part of the decision and does not date it."""
    edited = original.with_text(_with_evidence(original.adr.outline, original.text, line))
    is_seen = len(edited.adr.record().evidence) > len(original.adr.record().evidence)
    if not is_seen or edited.adr.outline.problems:
        cause = "ends in a code block or comment that is never closed, which would hide evidence"
        raise HygieneError(f"{original.path} {cause}")
    return edited


def _with_evidence(outline: Outline, text: str, line: str) -> str:
    lines = text.rstrip("\n").split("\n")
    marker = "*" if outline.syntax == "adoc" else "-"
    words = " ".join(line.split()).replace("<", "&lt;")
    bullet = f"{marker} {words}"
    filled = [index for index in outline.within("evidence") if outline.lines[index].strip()]
    if filled:
        lines.insert(filled[-1] + 1, bullet)
    else:
        lines += ["", _evidence_heading(outline), "", bullet]
    return "\n".join(lines) + "\n"


def _evidence_heading(outline: Outline) -> str:
    """A heading of the same level as those of the record's argument."""
    peer = outline.first_argument
    if outline.syntax == "rst":
        underline = outline.lines[peer.heading + 1][0] if peer else "-"
        return f"{_EVIDENCE}\n{underline * len(_EVIDENCE)}"
    mark = "=" if outline.syntax == "adoc" else "#"
    below_title = outline.title.level + 1 if outline.title else 2
    level = peer.level if peer else below_title
    return f"{mark * level} {_EVIDENCE}"
