"""Rewrites a cited path to where its file has moved, in the way that its author spelt it."""

import posixpath
import re

from hygiene.checks.finding import Replacement, TextRepair
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.documents.span import Span
from hygiene.repo.paths import folders_above

# Any other would need quoting, which differs between prose, links and commands.
_PLAIN_PATH = re.compile(r"[\w./@+-]+")


def repair_of_move(statements: Statements, citation: Citation, old: str, new: str) -> TextRepair | None:
    """Return the repair for a citation of the path `old`, which is now `new`."""
    span, target = citation.reference.span, citation.reference.target
    respelt = _respelt(citation, old, new)
    if not respelt or not _PLAIN_PATH.fullmatch(respelt) or span.line != span.end_line:
        return None
    # A link's label often repeats its path, as written or from the root.
    new_spellings = {old: new, target: respelt}
    written = "|".join(map(re.escape, sorted(new_spellings, key=len, reverse=True)))
    matches = list(re.finditer(rf"(?<![\w./-])(?:{written})(?![\w-]|[./]\w)", statements.words(citation)))
    if not matches or matches[-1][0] != target:
        return None
    return TextRepair(
        tuple(
            Replacement(
                Span(span.line, span.column + match.start(), span.line, span.column + match.end()),
                new_spellings[match[0]],
            )
            for match in matches
        )
    )


def _respelt(citation: Citation, old: str, new: str) -> str | None:
    """Return the new path, counted from the same folder as the old one was; None if that cannot be told."""
    kind, target = citation.reference.kind, citation.reference.target
    if kind == "entry":  # the row would have to move to another branch of its diagram
        return None
    final_slash = "/" if target.endswith("/") else ""
    if target.startswith("/"):
        return f"/{new}{final_slash}"
    bases = [base for base in folders_above(citation.path) if posixpath.normpath(posixpath.join(base, target)) == old]
    if not bases:
        # A command may run in any folder, but in prose the whole path is never wrong.
        return None if kind == "argument" else f"{new}{final_slash}"
    relative = posixpath.relpath(f"/{new}", f"/{bases[0]}")
    if not relative.startswith("../"):
        return f"./{relative}{final_slash}" if target.startswith("./") else f"{relative}{final_slash}"
    is_from_its_file = citation.is_explicit or kind == "argument" or target.startswith(("./", "../"))
    return f"{relative if is_from_its_file else new}{final_slash}"
