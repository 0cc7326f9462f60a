"""Folder trees drawn in a code block, with lines or by indentation."""

import re

from hygiene.references.model import Mention
from hygiene.references.paths import has_extension

_ENTRY = re.compile(r"([\s│├└─┃┣┗━╰┬|`+\\📁📂📄-]*+)([^\s#]+)")
_BRANCH = re.compile(r"[├└┣┗╰][─━]|[|`+\\]-- ?\S")
_NAME = re.compile(r"/?[\w.@(\[][\w.@+()\[\]/-]{0,200}")
_SAMPLE = re.compile(r"\.\.\.|^(?:my|your|example|sample)[-_]")
_MAX_DEPTH = 20


def read_diagram(rows: list[str]) -> list[tuple[int, Mention]] | None:
    """Each entry with its row, if it is a diagram. Its detail is the top name, which may be the repository's own."""
    entries = [(index, match) for index, row in enumerate(rows) if (match := _ENTRY.match(row))]
    drawn = any(_BRANCH.search(row) for row in rows)
    if not drawn and not _is_indented_tree([match for _, match in entries]):
        return None
    found = []
    above: list[tuple[int, str | None]] = []  # each with its column; None for a name that is no path
    for position, (index, match) in enumerate(entries):
        column, word = match.start(2), match[2].rstrip(",:")
        while above and above[-1][0] >= column:
            above.pop()
        if len(above) == _MAX_DEPTH:
            continue
        literal = _NAME.fullmatch(word) and not _SAMPLE.search(word)
        # A placeholder makes all below it a pattern, unless it stands for the repository.
        is_repository = not column and (word == "/" or "root" in word.lower() or "repo" in word.lower())
        above.append((column, word.strip("/") if literal else "." if is_repository else None))
        names = [name for _, name in above if name is not None]
        holds = position + 1 < len(entries) and entries[position + 1][1].start(2) > column
        is_path = literal and (holds or "/" in word or "." in word[:-1] or word.endswith("file"))
        is_root = column == 0 and holds
        if is_path and not is_root and len(names) == len(above) and word.strip("./"):
            top = names[0] if above[0][0] == 0 and len(names) > 1 else ""
            path = "/".join(names[bool(top) :]) + "/" * word.endswith("/")
            found.append((index, Mention("entry", path, column, column + len(word), "" if top == "." else top)))
    return found


def _is_indented_tree(entries: list[re.Match[str]]) -> bool:
    names = [entry for entry in entries if entry[2].endswith("/") or has_extension(entry[2])]
    return len(names) * 3 > len(entries) * 2 and any(entry[1] for entry in names)
