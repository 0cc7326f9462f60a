"""Whether a path that has left its place is stale, though a longer path still ends in the same way."""

import re

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements


def meant_that_place(statements: Statements, citation: Citation, place: str, namesakes: list[str]) -> bool:
    """Return whether a citation meant the very place that is gone, and cannot be read as meaning a namesake."""
    then = next((tree for tree in statements.trees_with(citation) if tree.exists(place)), None)
    if not then or not _says_where(statements, citation):
        return False
    # At the root, `src/index.ts` may stand for each package's own.
    if place == citation.suffix() and any(map(then.exists, namesakes)):
        return False
    new_folders = {namesake.removesuffix(citation.suffix()).rstrip("/") for namesake in namesakes}
    text_then, text_now = (statements.text(tree, citation.path) for tree in (then, statements.today))
    return not any(_names(text_now, folder) and not _names(text_then, folder) for folder in new_folders)


def _says_where(statements: Statements, citation: Citation) -> bool:
    """Return whether a citation gives a place. A source file's bare name is only its name, wherever it lies."""
    reference = citation.reference
    if "/" in reference.target or reference.kind != "path" or reference.target.endswith(".md"):
        return True
    before = statements.lines(citation.path)[reference.span.line - 1][: reference.span.column - 1]
    return before.count("`") % 2 == 1 and before.endswith(" ")  # as a command's argument


def _names(text: str, folder: str) -> bool:
    """Return whether a text names a folder by itself, as in "paths count from `web/`" and `cd web`."""
    return bool(re.search(rf"(?:cd |[`(\s]\.?/?(?=\S*/)){re.escape(folder)}/?(?![\w/.*-])", text))
