"""Two instruction files that were copies of each other, of which one has changed.

Each agent reads its own copy, so a correction in one file leaves the other
agents with the old rule.

    AGENTS.md:  Run `pnpm test` before you push.
    CLAUDE.md:  Run `npm test` before you push.

Make the same change in the copy. Better, keep a single text: replace the copy
with a symlink, or with an import such as `@AGENTS.md`.

The comparison ignores front matter, the title, an introduction that always
differed, comments, blocks that a tool manages and the names of agents. Nothing
is reported for generated files, for text that has moved to a third file, or if
both files have changes of their own.

A new file often starts as a copy. So if the files apply to different folders, or
are for the same agent, this is only a notice unless they have been changed
together before.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hygiene.checks.finding import Cause, Finding, Note, RelatedPlace
from hygiene.documents.fingerprint import fingerprint
from hygiene.documents.span import Span
from hygiene.survey.model import Survey
from hygiene.terminal import counted

if TYPE_CHECKING:
    from hygiene.checks.copies.divergence import Divergence


def check(survey: Survey) -> Iterator[Finding | Note]:
    if len(survey.whole.files) < 2 or not survey.files or not survey.tree.in_git:
        return
    from hygiene.checks.copies.pairs import similar_pairs

    asked_for = {file.path for file in survey.files}
    pairs = [pair for pair in similar_pairs(survey) if not asked_for.isdisjoint(pair)]
    if not pairs:
        return
    from hygiene.checks.copies.divergence import Copies

    copies = Copies(survey)
    by_changed_file: dict[str, list[Divergence]] = {}
    for pair in pairs:
        divergence = copies.divergence(*pair)
        if divergence and divergence.changed in asked_for:
            by_changed_file.setdefault(divergence.changed, []).append(divergence)
    yield from map(_finding, by_changed_file.values())
    if blind_spot := survey.history.blind_spot:
        yield Note(f"{blind_spot}: whether similar instruction files were once copies could not be checked in full")


def _finding(divergences: list["Divergence"]) -> Finding:
    """Return the finding on a file that has changed, with each copy that it has left behind."""
    first = divergences[0]
    behind = ", ".join(divergence.behind for divergence in divergences)
    commit = first.last_alike
    when = f"{commit.id[:9]} ({commit.day})" if commit.day else commit.id[:9]
    changes = counted(len(first.differences), "change")
    remedies = (
        f"make the same change in {behind}, or keep one text and link or import it",
        "if they are meant to differ, put in either: <!-- hygiene: ignore copy-diverged -->",
    )
    related = tuple(
        RelatedPlace(divergence.behind, Span.at(divergence.differences[0].other_line), "the copy, without the change")
        for divergence in divergences
    )
    is_kept_in_step = any(divergence.is_kept_in_step for divergence in divergences)
    return Finding(
        "copy-diverged",
        first.changed,
        Span.at(first.differences[0].line),
        f"this was a copy of {behind} in {when}, and has {changes} that the copy lacks",
        fingerprint(behind),
        remedies,
        default_level="" if is_kept_in_step else "notice",
        related=related,
        cause=Cause(behind),
    )
