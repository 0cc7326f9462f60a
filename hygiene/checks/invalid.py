"""A file, record or lease that cannot be read, or two records in our format with one id in one folder.

What cannot be read is never taken as fine: a misspelt lease would hold for
ever, and an unclosed code fence hides every rule after it.

    - Stay on Node 20. <!-- hygiene: reveiw 2027-04-30 -->

The message names the cause. Mend it, or list the file under `exclude` in
.hygiene.yaml. No baseline hides this finding.
"""

import re
from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.span import Span
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    for path, problems in survey.problems.items():
        for line, cause in problems:
            remedy = "until this is mended, what it says is not checked"
            yield Finding("invalid", path, Span.at(line), cause, fingerprint(re.sub(r"line \d+", "", cause)), (remedy,))
    holders: dict[tuple[str, str], list[str]] = {}
    for record in survey.whole.records:
        if record.native and record.id:
            holders.setdefault(_slot(record.path, record.id), []).append(record.path)
    for record in survey.records:
        others = [path for path in holders.get(_slot(record.path, record.id), [])[:2] if path != record.path]
        if record.native and others:
            message = f"id {record.id} also belongs to {others[0]}"
            remedy = "give the newer record the next free id, in its front matter and its file name"
            yield Finding("invalid", record.path, Span.at(record.line), message, fingerprint(record.id), (remedy,))


def _slot(path: str, record_id: str) -> tuple[str, str]:
    return path.rpartition("/")[0], record_id.lstrip("0").lower()
