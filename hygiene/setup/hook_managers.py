"""Our line in husky's or lefthook's settings. Where one of them runs git's hooks, `pre-commit install` refuses."""

import re
from collections.abc import Callable
from textwrap import indent
from typing import NamedTuple

import yaml

from hygiene.checks.pre_commit import PRE_COMMIT_FILE
from hygiene.errors import HygieneError
from hygiene.repo.tree import Tree
from hygiene.setup.files import appended, text_of, toml_table, yaml_table
from hygiene.untyped import string, table

COMMAND = "hygiene check --staged"
_HUSKY_FOLDER = re.compile(r"(?:[^/]+/)?\.husky(?=/)")  # beside the package.json of a front end, if not at the root
_SHEBANG = "#!/usr/bin/env sh"  # before husky 9, git runs the script itself
_LEFTHOOK_FILES = tuple(
    f"{folder}lefthook.{extension}" for folder in ("", ".", ".config/") for extension in ("yml", "yaml", "toml", "json")
)
_LEFTHOOK_ENTRY = f"hygiene:\n  run: {COMMAND}\n"
_LEFTHOOK_TABLE = f'[pre-commit.commands.hygiene]\nrun = "{COMMAND}"\n'


class HookManager(NamedTuple):
    name: str
    path: str  # the file that says what runs before a commit
    install: str  # the command that makes git call it in a clone
    with_command: Callable[[str], str]  # that file's text with our command; raises HygieneError


def manager_in(tree: Tree) -> HookManager | None:
    """The manager of git's hooks that a repository uses instead of pre-commit, if any."""
    if tree.exists(".husky"):
        return HookManager("husky", ".husky/pre-commit", "npx husky", _with_husky_line)
    for path in filter(tree.exists, _LEFTHOOK_FILES):
        with_command = _with_lefthook_table if path.endswith(".toml") else _with_lefthook_entry
        return HookManager("lefthook", path, "lefthook install", with_command)
    if tree.exists(PRE_COMMIT_FILE):
        return None
    for folder in filter(None, map(_HUSKY_FOLDER.match, tree.files)):
        return HookManager("husky", f"{folder[0]}/pre-commit", f"npx husky {folder[0]}", _with_husky_line)
    return None


def calls_pre_commit(tree: Tree, manager: HookManager) -> bool:
    """Whether a manager only hands over to pre-commit or prek, whose config is then the place for our entry."""
    return bool(re.search(r"\b(?:pre[-_]commit|prek) run\b", text_of(tree, manager.path)))


def _with_husky_line(script: str) -> str:
    """The script with our command first, since it may end with `exit` or `exec`."""
    lines = script.splitlines() or [_SHEBANG]
    start = 0
    while start < len(lines) and (lines[start].startswith("#!") or "husky.sh" in lines[start]):
        start += 1
    return "\n".join([*lines[:start], COMMAND, *lines[start:], ""])


def _with_lefthook_table(text: str) -> str:
    """The TOML with our table at its end."""
    merged = appended(text, _LEFTHOOK_TABLE)
    toml_table(merged, "lefthook")
    return merged


def _with_lefthook_entry(text: str) -> str:
    """The YAML with our entry under `pre-commit.commands`. Every other line stays."""
    before = yaml_table(text, "lefthook")
    merged = _inserted(text) if "pre-commit" in before else appended(text, _nested("pre-commit", "commands"))
    after = yaml_table(merged, "lefthook")
    commands = table(after, "pre-commit", "commands")
    is_added = string(commands.pop("hygiene", None), "run") == COMMAND
    if not is_added or commands != table(before, "pre-commit", "commands"):
        raise HygieneError("it has a form that takes no further entry")
    return merged


def _inserted(text: str) -> str:
    """The text with our entry first in `commands`, or else with `commands` first in `pre-commit`."""
    hook = _member(yaml.compose(text, yaml.BaseLoader), "pre-commit")
    commands = _member(hook, "commands")
    parent, entry = (commands, _LEFTHOOK_ENTRY) if commands else (hook, _nested("commands"))
    if not isinstance(parent, yaml.MappingNode) or parent.flow_style or not parent.value:
        return text
    first_key = parent.value[0][0].start_mark
    lines = text.splitlines(keepends=True)
    line = first_key.line
    while lines[line - 1].lstrip().startswith("#"):  # a comment above a key is about that key
        line -= 1
    lines.insert(line, indent(entry, " " * first_key.column))
    return "".join(lines)


def _member(node: yaml.Node | None, name: str) -> yaml.Node | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return next((value for key, value in pairs if key.value == name), None)


def _nested(*keys: str) -> str:
    """Our entry under some keys."""
    text = _LEFTHOOK_ENTRY
    for key in reversed(keys):
        text = f"{key}:\n{indent(text, '  ')}"
    return text
