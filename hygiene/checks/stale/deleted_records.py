"""A record that is cited by its number, and whose file history has deleted."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.records import RecordIndex, is_relied_on
from hygiene.checks.stale.statements import Statements

_NUMBERED_RECORD = re.compile(
    r"(?i)(?:(?:^|/)\.?(?:adrs?|[\w-]*decisions?[\w-]*)/(?:.*/)?(?:adr[-_]?)?|(?:^|/)adr[-_]?)(\d{1,5})[-_.][^/]*md$"
)


def check_deleted_records(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each cited number that a file had while the citation stood, and that none has today."""
    index = RecordIndex(statements.survey.whole.records)
    unknown = [one for one in citations if one.reference.detail.isdecimal() and not index.meant_by(one)]
    citations = [one for one in unknown if is_relied_on(one, statements.wording(one))]
    if not citations:
        return
    former = _by_number(sorted(statements.former_files))
    present = _by_number(statements.today.file_set - statements.former_files)
    for citation in citations:
        number = int(citation.reference.detail)
        if number not in former and number not in present:
            statements.unproved.add(citation)
        elif number not in present and (finding := _finding(statements, citation, former[number])):
            yield finding


def _by_number(paths: Iterable[str]) -> dict[int, list[str]]:
    files = defaultdict(list)
    for path in paths:
        if path.endswith(".md") and (match := _NUMBERED_RECORD.search(path)):
            files[int(match[1])].append(path)
    return files


def _finding(statements: Statements, citation: Citation, files: list[str]) -> Finding | None:
    proof = statements.prove_gone(citation, files)
    if not proof:
        return None
    name, file = citation.reference.target, next(filter(proof.ending.before.exists, files))
    if new_file := statements.survey.history.renamed_to(file):
        finding = citation.finding(f"{name} was moved {proof.ending.when}, and is now {new_file}", f"cite {new_file}")
    else:
        message = f"{name} was removed with {file} {proof.ending.when}"
        finding = citation.finding(message, "cite the record that took its place, or drop the rule if it ended too")
    return finding._replace(cause=Cause(file, file))
