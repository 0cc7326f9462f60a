"""A file, record or lease that cannot be read, or two native records with the same id in one folder.

hygiene never skips these silently: a misspelt lease would last for ever, and an
unclosed code fence hides every rule after it.

    - Stay on Node 20. <!-- hygiene: reveiw 2027-04-30 -->

The message names the cause. Fix it, or list the file under `exclude` in
.hygiene.yaml. No baseline hides this finding.
"""

import posixpath
import re
from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.span import Span
from hygiene.records.model import Record
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    yield from _problems(survey)
    yield from _repeated_ids(survey)


def _problems(survey: Survey) -> Iterator[Finding]:
    remedy = "until this is fixed, what it says is not checked"
    for path, problems in survey.problems.items():
        for line, cause in problems:
            without_lines = re.sub(r"line \d+", "", cause)
            yield Finding("invalid", path, Span.at(line), cause, fingerprint(without_lines), (remedy,))


def _repeated_ids(survey: Survey) -> Iterator[Finding]:
    remedy = "give the newer record the next free id, in its front matter and its file name"
    paths_by_id: dict[tuple[str, str], list[str]] = {}
    for record in survey.whole.records:
        if record.native and record.id:
            paths_by_id.setdefault(_folder_and_id(record), []).append(record.path)
    for record in survey.records:
        namesakes = paths_by_id.get(_folder_and_id(record), [])
        other = next((path for path in namesakes if path != record.path), None)
        if record.native and other:
            message = f"id {record.id} also belongs to {other}"
            yield Finding("invalid", record.path, Span.at(record.line), message, fingerprint(record.id), (remedy,))


def _folder_and_id(record: Record) -> tuple[str, str]:
    return posixpath.dirname(record.path), record.id.lstrip("0").lower()
