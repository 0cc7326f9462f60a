"""Finds the base of a pull request or a merge group in the checkout, and fetches it if it is not there."""

import re

from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.repo.history import History
from hygiene.repo.tree import Tree
from hygiene.untyped import Table, string

_DEPTHS = (2, 50, 1000)


def base_of(tree: Tree, event: Table) -> str | None:
    """Return the commit to compare with, or None if the event is no proposed change."""
    base = string(event, "pull_request", "base", "sha") or string(event, "merge_group", "base_sha")
    if not base:
        return None
    if not re.fullmatch("[0-9a-f]{40,64}", base):
        raise HygieneError("the event's base is not a commit")
    head = git.commit_id(tree.root)
    if not head:
        raise HygieneError("there is no git checkout to compare; run actions/checkout first, with git installed")

    # In GitHub's test merge, the first parent is the real base. The event's can be older.
    parents = git.parents(tree.root, head)
    if parents[1:] == [string(event, "pull_request", "head", "sha")]:
        base = parents[0]

    if git.merge_base(tree.root, base, head):
        return base
    if obstacle := _fetch_common_history(tree, base, head):
        remedy = "set `fetch-depth: 0` on actions/checkout, or give the job `contents: read`"
        raise HygieneError(f"cannot fetch the base {base[:12]}; {remedy} ({obstacle})")
    return base


def _fetch_common_history(tree: Tree, base: str, head: str) -> str | None:
    """Fetch until the two commits have an ancestor in common. Return why that failed, if it did."""
    try:
        if not History(tree).shallow:
            git.fetch(tree.root, [base])
            return None if git.merge_base(tree.root, base, head) else "it shares no history with the checkout"
        for depth in _DEPTHS:
            git.fetch(tree.root, [head, base], depth)
            if git.merge_base(tree.root, base, head):
                return None
    except git.GitError as error:
        return str(error)
    return f"it is more than {_DEPTHS[-1]:,} commits back"
