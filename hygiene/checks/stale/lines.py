"""A line that is cited by its number, and that now lies past the end of its file."""

from collections.abc import Iterator

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.checks.stale.suffix_index import SuffixIndex
from hygiene.repo.tree import Tree
from hygiene.terminal import counted


def check_lines(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each cited line that its file had, and that now lies past the file's end."""
    index = SuffixIndex(statements.today.files, {citation.suffix().rpartition("/")[2] for citation in citations})
    for citation in citations:
        in_place = [place for place in citation.places() if place in statements.today.file_set]
        files = in_place[:1] or index.ending_in(citation.suffix())
        if len(files) == 1 and (finding := _finding(statements, citation, files[0])):
            yield finding


def _finding(statements: Statements, citation: Citation, file: str) -> Finding | None:
    line = int(citation.reference.detail)

    def length(tree: Tree) -> int:
        return len(statements.text(tree, file).splitlines())

    if not 0 < length(statements.today) < line:
        return None
    proof = statements.prove(citation, [file], lambda tree: length(tree) >= line)
    wording = statements.wording(citation)
    if not proof or wording.is_history() or wording.is_example():
        return None
    now = counted(length(statements.today), "line")
    message = f"{file} has {now}; it had a line {line} until it shrank {proof.ending.when}"
    finding = citation.finding(message, "cite the function or the heading by name, as line numbers drift")
    return finding._replace(cause=Cause(f"{file}:{line}", file))
