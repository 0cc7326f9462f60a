"""A count of what a named folder holds, that was exact when it was written and is not now."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.repo.tree import Tree

# Some way of counting gives a smaller number by mere chance too often.
_SMALLEST = 5
_NOT_COUNTED = ("readme", "index", "__init__", "mod", "template", "agents", "claude", "")


def check_counts(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    for citation in citations:
        folder = next(filter(statements.today.exists, citation.places()), None)
        is_telling = int(citation.reference.detail) >= _SMALLEST
        if folder and is_telling and (finding := _finding(statements, citation, folder)):
            yield finding


def _finding(statements: Statements, citation: Citation, folder: str) -> Finding | None:
    stated = int(citation.reference.detail)

    def tallies(tree: Tree) -> Counter[str]:
        return _tallies(statements.files_of(tree), folder)

    today = tallies(statements.today)
    if stated in today.values() or statements.wording(citation).is_history():
        return None
    proof = statements.prove(citation, [f"{folder}/"], lambda tree: stated in tallies(tree).values())
    if not proof:
        return None
    what = next(what for what, number in tallies(proof.then).items() if number == stated)
    message = f"{folder}/ holds {today[what]} {what}; it held {stated} until that changed {proof.ending.when}"
    finding = citation.finding(message, "drop the number, which will change again, or correct it")
    came_or_went = proof.ending.before.file_set ^ proof.ending.after.file_set
    file = min((path for path in came_or_went if path.startswith(f"{folder}/")), default=folder)
    return finding._replace(cause=Cause(f"{what} in {folder}/", file))


def _tallies(paths: list[str], folder: str) -> Counter[str]:
    """Return a folder's size by each way in which people count it, the plainest first."""
    inside = [path.removeprefix(f"{folder}/") for path in paths if path.startswith(f"{folder}/")]
    files = [path for path in inside if "/" not in path and not path.startswith(".")]
    return Counter(
        {
            "files": len(files),
            "folders": len({path.partition("/")[0] for path in inside if "/" in path and not path.startswith(".")}),
            "files besides its index": len([name for name in files if not _is_index(name)]),
            "files in all": len(inside),
        }
    )


def _is_index(name: str) -> bool:
    return posixpath.splitext(name)[0].lower() in _NOT_COUNTED
