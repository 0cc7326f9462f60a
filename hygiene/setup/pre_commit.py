"""The check before each commit: our entry in `.pre-commit-config.yaml`, or in another manager of git's hooks."""

import json
import os
import re
from collections.abc import Iterator
from textwrap import indent

import yaml

from hygiene.checks.pre_commit import PRE_COMMIT_FILE
from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.repo.tree import Tree
from hygiene.setup import program
from hygiene.setup.address import DISTRIBUTION, PLACEHOLDER, Address
from hygiene.setup.files import text_of, yaml_table
from hygiene.setup.hook_managers import COMMAND, HookManager, calls_pre_commit, manager_in
from hygiene.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.survey.model import Survey
from hygiene.untyped import Table, string, tables

_RUNNERS = "pre[-_]commit|prek"
_LOCAL_ENTRY = """\
- repo: local
  hooks:
    - id: hygiene
      name: hygiene
      entry: hygiene check --pre-commit
      language: system
      always_run: true
      verbose: true
      types: []
      types_or: [file, symlink]
      require_serial: true
      stages: [pre-commit, pre-merge-commit, manual]
"""


def install(setup: Setup) -> None:
    tree = setup.survey.tree
    text = text_of(setup.draft, PRE_COMMIT_FILE)
    if _other_file_with_hygiene(tree):
        return
    if manager := _manager_instead(tree):
        _add_to_manager(setup, manager)
        return
    if _our_entry(text):
        return
    setup.draft.write(PRE_COMMIT_FILE, with_entry(text, _new_entry(setup.address)))
    if not setup.address:
        setup.notes.append("Without --source, the pre-commit hook runs the hygiene on PATH.")
    elif setup.address.is_local:
        setup.notes.append(f"{PRE_COMMIT_FILE} names {setup.address.url}, which other machines may not have.")
    if not _git_calls(tree, _RUNNERS):
        setup.notes.append(f"So that git calls the hook, {_how_to_turn_on(tree)}.")


def examine(survey: Survey) -> Iterator[Diagnosis]:
    tree = survey.tree
    entry = _our_entry(text_of(tree, PRE_COMMIT_FILE))
    if other := _other_file_with_hygiene(tree):
        yield ok(f"{other} runs hygiene")
        manager = manager_in(tree)
        if manager and manager.path == other and not _git_calls(tree, manager.name):
            yield warning(f"git does not call {manager.name} in this clone", _how_to_turn_on(tree))
    elif manager := _manager_instead(tree):
        yield warning(f"{manager.name} runs git's hooks, and {manager.path} lacks `{COMMAND}`", "run `hygiene init`")
    elif entry:
        yield _judge_entry(entry)
        if not _git_calls(tree, _RUNNERS):
            yield warning("git does not call pre-commit in this clone", _how_to_turn_on(tree))
    else:
        yield warning(f"{PRE_COMMIT_FILE} has no hygiene hook", "run `hygiene init`")


def _manager_instead(tree: Tree) -> HookManager | None:
    manager = manager_in(tree)
    return None if not manager or calls_pre_commit(tree, manager) else manager


def _add_to_manager(setup: Setup, manager: HookManager) -> None:
    try:
        setup.draft.write(manager.path, manager.with_command(text_of(setup.draft, manager.path)))
    except HygieneError:
        setup.notes.append(f"Add `{COMMAND}` to {manager.path} by hand: it has a form that we cannot extend.")
    else:
        setup.notes.append(
            f"{manager.name} will run the hygiene on PATH before each commit, in clones where `{manager.install}` ran."
        )


def _how_to_turn_on(tree: Tree) -> str:
    """What makes git call pre-commit. `pre-commit install` refuses to work where `core.hooksPath` is set."""
    if manager := manager_in(tree):
        return f"run `{manager.install}` in each clone"
    hook = git.hook_path(tree.root, "pre-commit") or ""
    if hook and not re.search(r"\.git/(?:.*/)?hooks/pre-commit$", hook):
        return f"add the line `pre-commit run` to {hook}, as core.hooksPath is set"
    return "run `pre-commit install` in each clone"


def with_entry(text: str, entry: str) -> str:
    """The config with one more item under `repos`. Every other line stays. Raises HygieneError."""
    before = yaml_table(text, PRE_COMMIT_FILE)
    if text and not text.endswith("\n"):
        text += "\n"
    if found := _repos_nodes(text):
        key, repos = found
        merged, line = _insert(text, entry, key, repos), key.start_mark.line + 1
    else:
        merged, line = f"{text}repos:\n{indent(entry, '  ')}", 1
    if not _has_one_more_entry(before, merged):
        raise HygieneError(f"{PRE_COMMIT_FILE}:{line}: expected a list under `repos:` that an entry can be added to")
    return merged


def _repos_nodes(text: str) -> tuple[yaml.Node, yaml.Node] | None:
    """The key `repos` and its value, with their places in the text. Of equal keys the last counts."""
    root = yaml.compose(text, yaml.BaseLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    return next(((key, value) for key, value in reversed(pairs) if key.value == "repos"), None)


def _insert(text: str, entry: str, key: yaml.Node, repos: yaml.Node) -> str:
    if not repos.value or repos.value in ("~", "null"):
        return _in_place_of_nothing(text, entry, key, repos)
    if isinstance(repos, yaml.SequenceNode) and repos.flow_style:
        return _first_in_brackets(text, entry, repos)
    return _after_last_item(text, entry, key, repos)


def _in_place_of_nothing(text: str, entry: str, key: yaml.Node, repos: yaml.Node) -> str:
    """Replace an empty value, and keep the comment on its line."""
    next_line = text.index("\n", repos.end_mark.index) + 1
    head = text[: repos.start_mark.index].rstrip(" ") + text[repos.end_mark.index : next_line]
    return head + indent(entry, " " * (key.start_mark.column + 2)) + text[next_line:]


def _first_in_brackets(text: str, entry: str, repos: yaml.Node) -> str:
    inside = text.index("[", repos.start_mark.index) + 1
    [item] = yaml.safe_load(entry)
    return f"{text[:inside]}{json.dumps(item)}, {text[inside:]}"


def _after_last_item(text: str, entry: str, key: yaml.Node, repos: yaml.Node) -> str:
    lines = text[: repos.end_mark.index].rstrip(" ").split("\n")
    # The comments just before the next key are about that key.
    while not lines[-1] or lines[-1].startswith("#"):
        lines.pop()
    end = len("\n".join(lines)) + 1
    first_dash = re.search(r"(?m)^( *)-(?:\s|$)", text[key.end_mark.index :])
    margin = first_dash[1] if first_dash else ""
    return text[:end] + indent(entry, margin) + text[end:]


def _has_one_more_entry(before: Table, merged: str) -> bool:
    """Whether the merged text reads back as the same keys, with one more item under `repos`."""
    try:
        after = yaml_table(merged, PRE_COMMIT_FILE)
    except HygieneError:
        return False
    grown = len(tables(after, "repos")) == len(tables(before, "repos")) + 1
    return grown and after.keys() == before.keys() | {"repos"}


def _new_entry(address: Address | None) -> str:
    """Our item as YAML. With no address, it runs the hygiene that is installed."""
    if not address:
        return _LOCAL_ENTRY
    return f"- repo: {_scalar(address.url)}\n  rev: {_scalar(address.ref)}\n  hooks:\n    - id: hygiene\n"


def _scalar(value: str) -> str:
    """A string as YAML on one line, in quotes only if it needs them."""
    return yaml.safe_dump([value], width=10_000).removeprefix("- ").strip()


def _our_entry(text: str) -> Table | None:
    """The item under `repos` that runs hygiene, under whatever address or id."""
    for entry in tables(yaml_table(text, PRE_COMMIT_FILE), "repos"):
        source = string(entry, "repo")
        for hook in tables(entry, "hooks"):
            has_our_id = hook.get("id") == "hygiene" and source != "local"
            if has_our_id or DISTRIBUTION in source or "hygiene check" in string(hook, "entry"):
                return entry
    return None


def _judge_entry(entry: Table) -> Diagnosis:
    source = string(entry, "repo")
    if PLACEHOLDER in source:
        return failure(f"{PRE_COMMIT_FILE} still names {PLACEHOLDER}", "put hygiene's real address in its place")
    if source != "local" and not entry.get("rev"):
        return failure(f"our entry in {PRE_COMMIT_FILE} has no rev", "give it a tag or a commit")
    if source == "local" and not program.locate():
        return program.MISSING
    return ok(f"{PRE_COMMIT_FILE} has the hook")


def _other_file_with_hygiene(tree: Tree) -> str | None:
    """The file by which another manager of git's hooks runs hygiene, if one does."""
    manager = manager_in(tree)
    for path in filter(None, [manager and manager.path, "prek.toml"]):
        text = text_of(tree, path)
        if "hygiene check" in text or DISTRIBUTION in text:
            return path
    return None


def _git_calls(tree: Tree, pattern: str) -> bool:
    """Whether git's hook in this clone calls a program whose name matches. Outside a clone nothing is amiss."""
    if not tree.in_git:
        return True
    path = git.hook_path(tree.root, "pre-commit")
    if not path:
        return False
    if ".husky" in path:  # its scripts only hand over to the one that the repository holds
        return True
    try:
        with open(os.path.join(tree.root, path), "rb") as script:
            return bool(re.search(pattern.encode(), script.read(10_000)))
    except OSError:
        return False
