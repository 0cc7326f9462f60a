"""Throwaway copies of a repository. Nothing in one leads back to the original."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.repo.tree import WorkingTree
from hygiene.trials import store

# Set inside a git hook or an agent's own session, these would point a run at the user's checkout.
_LEADS_BACK = re.compile(
    r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)|GITHUB_WORKSPACE|CLAUDE_PROJECT_DIR|OLDPWD"
)


def snapshot(root: Path, target: Path, also: Iterable[str] = (), trial_file: Path | None = None) -> None:
    """Copy the files that git does not ignore, and `also`.

    The trial file and results are left out, since they tell how runs are judged.
    """
    hidden = trial_file.resolve() if trial_file else None
    target.mkdir()
    for name in dict.fromkeys([*_listing(root), *also]):
        source, copy = root / name, target / name
        if source == hidden or source.parent.resolve() != source.parent:
            continue
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():
            _copy_link(source, copy, root)
        elif source.is_file() and not store.holds_results(source):
            shutil.copy(source, copy)


def clone(template: Path, target: Path) -> None:
    shutil.copytree(template, target, symlinks=True)


def commit(folder: Path) -> None:
    """Give a copy one commit and no history: agents expect git, but must not find a removed rule in its log."""
    if not shutil.which("git"):
        return
    try:
        git.init_and_commit(folder, "Start")
    except git.GitError as error:
        raise HygieneError(f"cannot prepare a copy of the repository: {error}") from None


def environment(folder: Path) -> dict[str, str]:
    """Return the environment for a command in a copy: ours, without what points at the user's checkout."""
    inherited = {name: value for name, value in os.environ.items() if not _LEADS_BACK.fullmatch(name)}
    return inherited | {"PWD": str(folder)}


def _listing(root: Path) -> list[str]:
    """Return the files under a root that git does not ignore, with those of its submodules."""
    found = []
    for name in git.listed_files(root) or WorkingTree(root).files:
        if not (root / name).is_dir() or (root / name).is_symlink():
            found.append(name)
        elif (root / name / ".git").exists():  # a submodule
            found += [f"{name.rstrip('/')}/{inner}" for inner in _listing(root / name) if inner != ".git"]
    return found


def _copy_link(source: Path, copy: Path, root: Path) -> None:
    """Copy a link so that it stays inside the copy. One that leaves the root becomes a file, or is dropped."""
    real = Path(os.path.realpath(source))
    if real.is_relative_to(root):
        with suppress(OSError):  # Windows lets few users make links
            copy.symlink_to(os.path.relpath(real, source.parent), real.is_dir())
            return
    if real.is_file():
        shutil.copy(real, copy)
