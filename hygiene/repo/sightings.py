"""Whether a repository ever had a file that matches a glob, or some text in such a file."""

import re
from collections.abc import Callable, Iterator

from hygiene.repo import git
from hygiene.repo.globs import matches
from hygiene.repo.history import History

_MAX_TRIES = 20


def former_file(history: History, glob: str) -> str | None:
    """Return a file that matches a glob from the root, in the latest commit or before it. Raises GitError."""
    if not history.tip:
        return None
    _, paths = _latest_change(history, _pathspecs(glob))
    return next((path for path in paths if matches([glob], path, from_root=True)), None)


def former_holder(history: History, glob: str, text: str, counts: Callable[[str, bytes], bool]) -> str | None:
    """Return a file that matches a glob and held a text, in the latest commit or before it. Raises GitError.

    `counts` is given the file's path and its content at the time, and may turn it down.
    """
    if not history.tip:
        return None
    pathspecs = _pathspecs(glob)
    for _ in range(_MAX_TRIES):
        commit, paths = _latest_change(history, pathspecs, f"-S{text}")
        if not paths:
            break
        for path in paths:
            if any(counts(path, content) for content in _before_and_after(history, commit, path)):
                return path
        pathspecs += [f":(exclude,literal){path}" for path in paths]
    return None


def _latest_change(history: History, pathspecs: list[str], *options: str) -> tuple[str, list[str]]:
    """Return the latest commit that changed some files, and those files."""
    form = ("-z", "--format=%H", "--name-only", "--root", "--no-renames", "--no-textconv", "--no-follow")
    which = ("-1", "--no-merges", *options, history.tree.revision, "--", *pathspecs)
    log = git.read(history.tree.root, "log", *form, *which)
    commit, _, listing = log.partition("\0\n")
    return commit, git.split_rows(listing)


def _before_and_after(history: History, commit: str, path: str) -> Iterator[bytes]:
    for revision in (f"{commit}^", commit):
        try:
            yield git.run(history.tree.root, "cat-file", "blob", f"{revision}:{path}")
        except git.GitError:
            continue  # the commit added the file, or deleted it


def _pathspecs(glob: str) -> list[str]:
    """Return one of our globs as git spells it, where brackets are special and a folder needs its own pattern."""
    escaped = re.sub(r"[\[\]\\]", r"\\\g<0>", glob.strip("/"))
    return [f":(glob){escaped}", f":(glob){escaped}/**"]
