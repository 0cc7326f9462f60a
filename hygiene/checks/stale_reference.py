"""A statement that the repository has made false: a path, name, script, version or record that is gone.

An agent that is sent to a missing file wastes its time, or creates the file
again. One that is sent to a superseded record follows it.

    Helpers live in `src/helpers.py`.        (moved in 3f2a9c1d0)
    Open the till with `open_till()`.        (no source file holds it now)
    Run `npm run lint` before you commit.    (package.json has no such script)
    Stack: React 17                          (package.json asks for ^19.0.0)
    Queue work as ADR-0001 describes.        (superseded by ADR-0002)

Libraries, package managers, settings, headings, line numbers, a rule's own
globs, skills and counts of files are checked too.

A link or an @import is stale if its target is missing. Most other references
are stale only if git's history shows that they were once true, since a name
that never existed may be an example or belong to another project. So little can
be checked in a shallow clone, and a note says so: in CI, fetch the whole history.

`hygiene check --fix` repairs a moved path, a renamed script and a stated
version. Correct or delete the rest by hand. Text about the past is left alone:

    The old `src/helpers.py` was folded into `src/text.py`.

Citing an expired record is treated like the expiry itself: it does not fail an
unrelated change, and becomes a notice once the record is swept.
"""

from collections.abc import Iterator

from hygiene.checks.finding import Finding, Note
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding | Note]:
    if any(file.references for file in survey.files):
        from hygiene.checks.stale.kinds import check_references

        yield from check_references(survey)
