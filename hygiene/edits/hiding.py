"""Puts records into the agents' ignore files and deny lists, and takes them out again."""

from collections.abc import Callable, Collection

from hygiene.edits.json_settings import add_to_list, remove_from_list
from hygiene.errors import Unreadable
from hygiene.repo.agents import CLAUDE_SETTINGS, agents_in
from hygiene.repo.draft import Draft
from hygiene.repo.hiding import IGNORE_FILES, SEARCH_IGNORE, denial, denies, pattern, patterns_in, with_patterns
from hygiene.repo.tree import Tree

_DENY = ("permissions", "deny")


def hide(draft: Draft, paths: Collection[str]) -> None:
    """From the agents that the repository uses, and from searches."""
    if not paths:
        return
    agents, patterns = agents_in(draft), sorted(map(pattern, paths))
    if any(agent.name == "claude" for agent in agents):
        add_to_list(draft, CLAUDE_SETTINGS, _DENY, map(denial, patterns))
    for path in [*(path for agent in agents for path in agent.ignore_files), SEARCH_IGNORE]:
        _rewrite(draft, path, lambda listed: listed.union(patterns))


def reveal(draft: Draft, patterns: Collection[str]) -> None:
    # JSON cannot mark a block as ours, so the ignore files say which entries are: they must be the last to forget.
    settings = _peek(draft, CLAUDE_SETTINGS)
    if any(denies(settings, line) for line in patterns):
        remove_from_list(draft, CLAUDE_SETTINGS, _DENY, map(denial, patterns))
    for path in _with_blocks(draft) if patterns else ():
        _rewrite(draft, path, lambda listed: listed.difference(patterns))


def listed(tree: Tree) -> set[str]:
    """The patterns in any of our blocks."""
    return {line for path in _with_blocks(tree) for line in _read(tree, path)[1]}


def _with_blocks(tree: Tree) -> list[str]:
    return [path for path in IGNORE_FILES if "# BEGIN hygiene" in _peek(tree, path)]


def _peek(tree: Tree, path: str) -> str:
    """A file that we have never written to is no reason to fail, whatever is wrong with it."""
    try:
        return tree.read(path)
    except Unreadable:
        return ""


def _read(tree: Tree, path: str) -> tuple[str, set[str]]:
    try:
        text = tree.read(path) if tree.exists(path) else ""
        return text, set(patterns_in(text))
    except Unreadable as error:
        raise error.within(path) from None


def _rewrite(draft: Draft, path: str, change: Callable[[set[str]], set[str]]) -> None:
    text, before = _read(draft, path)
    if (after := change(before)) == before:
        return
    # A link to an empty file must not be left dangling.
    if (new := with_patterns(text, after)) or draft.resolve(path) != path:
        draft.write(path, new)
    else:
        draft.remove(path)
