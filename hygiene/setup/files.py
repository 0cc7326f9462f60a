"""Reading other tools' files, which may be absent or of any shape."""

from typing import Any

import yaml

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.tree import Tree


def text_of(tree: Tree, path: str) -> str:
    """A file's text; empty if there is no such file. Raises HygieneError, naming the file."""
    try:
        return tree.read(path) if tree.exists(path) else ""
    except Unreadable as error:
        raise error.within(path) from None


def appended(text: str, addition: str) -> str:
    """The text and then the addition, with an empty line between the two."""
    while text and not text.endswith("\n\n"):
        text += "\n"
    return text + addition


def read_yaml(text: str, path: str) -> Any:
    """Every scalar a string. Unlike our own config, these files may use anchors; nothing here expands them."""
    try:
        return yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise HygieneError(f"{path}:{line}: not YAML: {error.problem}") from None
    except (yaml.YAMLError, RecursionError):
        raise HygieneError(f"{path}:1: not YAML: it holds a control character, or is nested too deep") from None


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[dict[str, Any]]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def word(value: object) -> str:
    return value if isinstance(value, str) else ""
