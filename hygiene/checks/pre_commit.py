"""Works out what pre-commit asks of our hook. It passes the names of files, but not how it chose them."""

import os
import re
from collections.abc import Iterator
from functools import cached_property

from hygiene.checks.change import commits_being_merged
from hygiene.checks.run import CheckOptions, TypedPaths
from hygiene.errors import Unreadable
from hygiene.repo import git
from hygiene.repo.discovery import is_prose
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.settings import read_foreign_yaml
from hygiene.untyped import string, tables

PRE_COMMIT_FILE = ".pre-commit-config.yaml"
HOOK_ID = "hygiene"


def interpret(passed: TypedPaths, options: CheckOptions) -> tuple[TypedPaths, CheckOptions]:
    """Return the paths and options of the check that pre-commit means.

    A commit or a range of commits answers for what it causes, in any file. `--all-files` and `--files` check those
    files whole.
    """
    tree = WorkingTree.around(".")
    options = options._replace(discovered_only=True)
    of_change = options._replace(in_hook=True, scope=_HookScope(tree))
    if options.diff is not None or options.staged:  # from the hook's `args`
        return (), of_change
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if start and end:
        return (), of_change._replace(diff=start, commit=end)
    if _is_about_the_index(tree, [os.fspath(path) for path in passed]):
        return (), of_change._replace(staged=True)
    return passed, options


def _is_about_the_index(tree: Tree, passed: list[str]) -> bool:
    """Return whether the files that were passed are those of the next commit."""
    staged = _changed(tree, "--cached")
    others = [path for path in passed if path not in staged and not os.path.isdir(path)]
    if others and commits_being_merged(tree.root):  # a conflict may have been settled as HEAD has it
        return True
    if "GIT_INDEX_FILE" in os.environ:  # git sets it for the hooks of a commit
        # The hook's `args` may name an instruction file, but only --all-files brings in other files.
        return all(map(is_prose, others))
    # For staged files pre-commit sets other changes aside, and for --files it does not.
    return bool(staged) and not others and _changed(tree).isdisjoint(passed)


def _changed(tree: Tree, *options: str) -> set[str]:
    listing = git.read(tree.root, "diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", *options)
    return set(git.split_rows(listing))


class _HookScope:
    """The paths that `files` and `exclude` in pre-commit's config leave to our hook."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def __contains__(self, path: object) -> bool:
        return all(_admits(section, str(path)) for section in self._sections)

    @cached_property
    def _sections(self) -> list[object]:
        """The config's top level, and our hook's entry in it."""
        try:
            config = read_foreign_yaml(self._tree.read(PRE_COMMIT_FILE))
        except Unreadable:
            return []
        entries = list(_our_entries(config))
        # Of two entries, we cannot know which is running.
        return [config, *entries] if len(entries) == 1 else [config]


def _our_entries(config: object) -> Iterator[object]:
    for repository in tables(config, "repos"):
        yield from (hook for hook in tables(repository, "hooks") if string(hook, "id") == HOOK_ID)


def _admits(section: object, path: str) -> bool:
    files, exclude = string(section, "files"), string(section, "exclude")
    try:
        is_excluded = bool(exclude and re.search(exclude, path))
        return not is_excluded and bool(re.search(files or "", path))
    except re.error:  # prek takes patterns that Python does not
        return True
