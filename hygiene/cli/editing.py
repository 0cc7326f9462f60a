"""What the commands that edit share."""

from argparse import Namespace
from collections.abc import Callable

from hygiene import clock
from hygiene.edits.edit import Edit, apply_edit
from hygiene.survey.model import Survey
from hygiene.terminal import inert, tell

TARGET_HELP = "an id (7 finds 0007), a record's path, or PATH:LINE; of several, all are done or none"


def edit_here(args: Namespace, edit: Callable[[Survey], Edit]) -> Edit:
    """Make an edit to the repository around the working directory, and write it."""
    return apply_edit(".", clock.today(args.today), edit, cache=not args.no_cache)


def report(edit: Edit) -> int:
    """Print what an edit did, and return the exit code."""
    for line in edit.summary.split("\n"):
        print(inert(line))
    for note in edit.notes:
        tell(note)
    return 1 if edit.unfinished else 0
