"""The folders that we write records to."""

from hygiene.repo.tree import Tree

RECORD_FOLDER = ".decisions"


def record_folder(tree: Tree) -> str:
    """The folder for new records, followed if it is a link."""
    return tree.resolve(RECORD_FOLDER) or RECORD_FOLDER


def swept_folder(tree: Tree) -> str:
    """The folder for the text that has left its file. One pattern hides all of it."""
    folder = f"{record_folder(tree)}/swept"
    return tree.resolve(folder) or folder
