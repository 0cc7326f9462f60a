"""A path, script, version or record that an instruction file relies on and that is gone or retired.

An agent that is sent to a file that is not there wastes its time, or makes the
file anew. One that is sent to a superseded record follows it.

    Helpers live in `src/helpers.py`.        (removed in 3f2a9c1d0)
    Run `npm run lint` before you commit.    (package.json has no such script)
    Stack: React 17                          (package.json asks for ^19.0.0)
    Queue work as ADR-0001 describes.        (superseded by ADR-0002)

A link or an @import is stale if it leads nowhere. A path in prose, in a
command or in a diagram of folders is stale only if git's history deleted it,
for most missing paths are examples or outputs. So a shallow clone can check
links alone, and says so: in CI, fetch the whole history.

Correct the reference or drop it. Text that tells history is left alone:

    The old `src/helpers.py` was folded into `src/text.py`.

Relying on an expired record is treated like the expiry itself: it does not
fail a change that did not cause it, and is a notice once the record is swept.
"""

from collections.abc import Iterator

from hygiene.checks.finding import Finding, Note
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding | Note]:
    if any(file.references for file in survey.files):
        from hygiene.checks.stale.kinds import check_references

        yield from check_references(survey)
