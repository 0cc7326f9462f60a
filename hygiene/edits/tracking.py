"""Refuses to move text to a place from which git would not commit it."""

import posixpath

from hygiene.errors import HygieneError
from hygiene.repo import checkout, git, hiding
from hygiene.repo.draft import Draft

# These hold no text of a rule, and some teams keep them local.
_AGENTS_LISTS = (*hiding.IGNORE_FILES, *hiding.DENY_LISTS)


def refuse_untracked(draft: Draft) -> None:
    """Raise HygieneError if `git add -A` would pass over a rule's or a record's file that the draft writes."""
    lists = {draft.resolve(path) for path in _AGENTS_LISTS}
    written = [path for path, data in draft.changes.items() if data is not None and path not in lists]
    if not written or not draft.in_git:
        return
    if frozen := sorted(checkout.frozen(draft).intersection(written)):
        cause = "it is not checked out, or marked skip-worktree or assume-unchanged"
        raise HygieneError(f"git would not commit a change to {frozen[0]}: {cause}")
    unlisted = [path for path in written if path not in draft.base.file_set]
    if not unlisted:
        return
    if path := checkout.first_ignored(draft, unlisted):
        source = git.ignored_by(draft.root, path)
        raise HygieneError(f"{source}: git ignores {path}, so it would never be read or committed; unignore it")
    if path := checkout.first_outside(draft, unlisted):
        remedy = f"run `git sparse-checkout add {posixpath.dirname(path) or path}`"
        raise HygieneError(f"{path} is outside this sparse checkout, so git would not commit it; {remedy}")
