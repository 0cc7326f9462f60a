"""Refuses to move text to a place from which git would not commit it."""

import posixpath

from hygiene.errors import HygieneError
from hygiene.repo import git, hiding
from hygiene.repo.draft import Draft

_AGENTS_LISTS = (
    *hiding.IGNORE_FILES,
    *hiding.DENY_LISTS,
)  # they hold no text of a rule, and some teams keep them local


def refuse_untracked(draft: Draft) -> None:
    """Raise HygieneError if `git add -A` would pass over a rule's or a record's file that the draft writes."""
    if not draft.in_git:
        return
    lists = {draft.resolve(path) for path in _AGENTS_LISTS}
    written = [path for path, data in draft.changes.items() if data is not None and path not in lists]
    unlisted = [path for path in written if path not in draft.base.file_set]
    if written:
        _refuse_frozen(draft, set(written))
    if unlisted:
        _refuse_ignored(draft, unlisted)
        _refuse_outside_sparse_checkout(draft, unlisted)


def _refuse_frozen(draft: Draft, paths: set[str]) -> None:
    """Refuse a file whose changes git was told not to look at, as it is for all that a sparse checkout leaves out."""
    for row in git.split_rows(git.ask(draft.root, "ls-files", "-vz")):
        tag, _, path = row.partition(" ")
        if path in paths and (tag == "S" or tag.islower()):
            cause = "it is not checked out, or marked skip-worktree or assume-unchanged"
            raise HygieneError(f"git would not commit a change to {path}: {cause}")


def _refuse_ignored(draft: Draft, paths: list[str]) -> None:
    try:
        listing = git.run(draft.root, "check-ignore", "-z", "--stdin", stdin=_as_rows(paths))
    except git.GitError:
        return  # which is also how it says that it ignores none
    path = git.split_rows(git.as_text(listing))[0]
    source = git.ignored_by(draft.root, path)
    raise HygieneError(f"{source}: git ignores {path}, so it would never be read or committed; unignore it")


def _refuse_outside_sparse_checkout(draft: Draft, paths: list[str]) -> None:
    """Refuse a new file that a sparse checkout's patterns leave out. They have the syntax of .gitignore."""
    if not git.is_sparse(draft.root):
        return
    from pathspec import GitIgnoreSpec

    listed = (git.ask(draft.root, "sparse-checkout", "list") or "").splitlines()
    is_cone = git.ask(draft.root, "config", "--bool", "core.sparseCheckoutCone") == "true"
    for path in paths:
        is_inside = _is_in_cone(path, listed) if is_cone else GitIgnoreSpec.from_lines(listed).match_file(path)
        if not is_inside:
            remedy = f"run `git sparse-checkout add {posixpath.dirname(path) or path}`"
            raise HygieneError(f"{path} is outside this sparse checkout, so git would not commit it; {remedy}")


def _is_in_cone(path: str, folders: list[str]) -> bool:
    """Whether a file is under one of the folders, or directly in a folder above one."""
    home = posixpath.dirname(path)
    return not home or any(path.startswith(f"{folder}/") or folder.startswith(f"{home}/") for folder in folders)


def _as_rows(paths: list[str]) -> bytes:
    return "".join(f"{path}\0" for path in paths).encode("utf-8", "surrogateescape")
