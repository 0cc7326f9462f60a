"""What the commands that edit share."""

from argparse import Namespace
from collections.abc import Callable

from hygiene import clock
from hygiene.cli.options import tell
from hygiene.edits.apply import apply_edit
from hygiene.edits.model import Edit
from hygiene.survey.model import Survey
from hygiene.terminal import inert

TARGET_HELP = "an id (7 finds 0007), a record's path, or a rule's PATH:LINE"


def edit_here(args: Namespace, edit: Callable[[Survey], Edit]) -> Edit:
    return apply_edit(".", clock.today(args.today), edit, cache=not args.no_cache)


def report(edit: Edit) -> int:
    print(inert(edit.summary))
    for note in edit.notes:
        tell(note)
    return int(edit.unfinished)
