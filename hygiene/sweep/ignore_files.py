"""Puts records into the agents' ignore files and deny lists, and takes them out again."""

import os
import posixpath
from collections.abc import Collection

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo import git, hiding
from hygiene.repo.agents import agents_in
from hygiene.repo.checkout import left_out
from hygiene.repo.draft import Draft
from hygiene.repo.jsonc_edit import add_to_list, remove_from_list
from hygiene.repo.tree import Tree
from hygiene.sweep.conflicts import refuse_conflict
from hygiene.sweep.folders import swept_folder

_DENY_KEYS = ("permissions", "deny")


def hide(draft: Draft, paths: Collection[str]) -> None:
    """Hide files from searches, and from the agents that the repository uses."""
    if not paths:
        return
    agents = agents_in(draft)
    patterns = sorted({pattern_for(draft, path) for path in paths})
    for agent in agents:
        if agent.deny_list:
            add_to_list(draft, agent.deny_list, _DENY_KEYS, map(hiding.denial, patterns))
    ignore_files = [agent.ignore_file for agent in agents if agent.ignore_file]
    for path in [*ignore_files, hiding.SEARCH_IGNORE]:
        _rewrite_block(draft, path, add=patterns)


def pattern_for(tree: Tree, path: str) -> str:
    """The pattern that hides a record.

    All swept text shares one, so that branches which sweep, retire or renew different rules agree on the lists.
    """
    folder = swept_folder(tree)
    return hiding.folder_pattern(folder) if posixpath.dirname(path) == folder else hiding.pattern(path)


def reveal_record(draft: Draft, path: str) -> None:
    """Take out the pattern of a record that is about to be removed, unless it hides another too."""
    shared = pattern_for(draft, path)
    absent = left_out(draft)
    beside = (other for other in draft.files if other != path and posixpath.dirname(other) == posixpath.dirname(path))
    others = (other for other in beside if other.endswith(".md") and (other in absent or draft.exists(other)))
    if not any(pattern_for(draft, other) == shared for other in others):
        reveal(draft, [shared])


def reveal(draft: Draft, patterns: Collection[str]) -> None:
    """Take patterns, as `hiding.pattern` and `listed` give them, out of every ignore file and deny list."""
    if not patterns:
        return
    # JSON cannot mark a block as ours, so the ignore files say which entries are: they must be the last to forget.
    for path in hiding.DENY_LISTS:
        settings = draft.read_or_empty(path)
        if any(hiding.denies(settings, line) for line in patterns):
            remove_from_list(draft, path, _DENY_KEYS, map(hiding.denial, patterns))
    for path in _files_with_our_block(draft):
        _rewrite_block(draft, path, remove=patterns)


def listed(tree: Tree) -> set[str]:
    """The patterns in any of our blocks."""
    return {line for path in _files_with_our_block(tree) for line in _text_and_patterns(tree, path)[1]}


def _files_with_our_block(tree: Tree) -> list[str]:
    # One that we have never written to is no reason to fail, whatever is wrong with it.
    return [path for path in hiding.IGNORE_FILES if hiding.BEGIN_MARK in tree.read_or_empty(path)]


def _text_and_patterns(tree: Tree, path: str) -> tuple[str, set[str]]:
    try:
        text = tree.read(path) if tree.exists(path) else ""
        return text, set(hiding.patterns_in(text))
    except Unreadable as error:
        raise error.within(path) from None


def _rewrite_block(draft: Draft, path: str, *, add: Collection[str] = (), remove: Collection[str] = ()) -> None:
    """Change our block in one ignore file. A file that this leaves empty goes, unless a link would then dangle."""
    text, before = _text_and_patterns(draft, path)
    after = before.union(add).difference(remove)
    if add:
        _refuse_if_git_reads(draft, path)
    if after == before:
        return
    refuse_conflict(draft, path)
    new_text = hiding.with_patterns(text, after)
    is_link = draft.resolve(path) != path
    if new_text or is_link:
        draft.write(path, new_text)
    else:
        draft.remove(path)


def _refuse_if_git_reads(tree: Tree, path: str) -> None:
    """Raise HygieneError if an agent's ignore file is git's too. git would then never add what we hide."""
    real = tree.resolve(path) or path
    is_gits = posixpath.basename(real) == ".gitignore" or tree.resolve(".gitignore") == real
    if not is_gits and tree.in_git:
        own_list = git.excludes_file(tree.root)
        if own_list:
            is_gits = os.path.realpath(os.path.join(tree.root, own_list)) == os.path.join(tree.root, real)
    if is_gits:
        raise HygieneError(
            f"git reads {path} as its own ignore file, so it would not commit the records that we hide there; "
            f"make {path} a file of its own"
        )
