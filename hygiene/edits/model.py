"""What every edit gives back."""

from typing import NamedTuple

from hygiene.repo.draft import Draft
from hygiene.repo.tree import Tree
from hygiene.survey.model import Item, Survey

RECORD_FOLDER = ".decisions"


def record_folder(tree: Tree) -> str:
    """Where it really is, if it is a link."""
    return tree.resolve(RECORD_FOLDER) or RECORD_FOLDER


class Edit(NamedTuple):
    survey: Survey  # of the draft; an edit that starts from it adds to the same changes
    draft: Draft
    items: tuple[Item, ...]  # those that it was about, as they are afterwards
    summary: str
    notes: tuple[str, ...] = ()
    unfinished: bool = False  # something had to be left, and the notes say why
