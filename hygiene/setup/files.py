"""Reads and extends the files that a set-up is made of. Every error is a HygieneError that names the file."""

from hygiene.errors import Unreadable
from hygiene.repo.tree import Tree
from hygiene.settings import read_foreign_yaml
from hygiene.untyped import Table, load_toml, table


def text_of(tree: Tree, path: str) -> str:
    """A file's text; empty if there is no such file."""
    try:
        return tree.read(path) if tree.exists(path) else ""
    except Unreadable as error:
        raise error.within(path) from None


def yaml_table(text: str, path: str) -> Table:
    """The mapping in another tool's YAML file; empty if it holds anything else."""
    try:
        return table(read_foreign_yaml(text))
    except Unreadable as error:
        raise error.within(path) from None


def toml_table(text: str, path: str) -> Table:
    try:
        return load_toml(text)
    except Unreadable as error:
        raise error.within(path) from None


def appended(text: str, addition: str) -> str:
    """The text and then the addition, with an empty line between the two."""
    while text and not text.endswith("\n\n"):
        text += "\n"
    return text + addition
