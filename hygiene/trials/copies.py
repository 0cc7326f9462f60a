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
_IDENTITY = ("-c", "user.name=hygiene", "-c", "user.email=hygiene@example.invalid")


def snapshot(root: Path, target: Path, also: Iterable[str] = (), trial_file: Path | None = None) -> None:
    """What git does not ignore, and `also`; but not the trial file or results, which tell how runs are judged."""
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
    """One commit and no history: agents expect git, but must not find a removed rule in its log."""
    if not shutil.which("git"):
        return
    # git takes the repository from these before any option, and a variable cannot be unset through `env`.
    here = {"GIT_DIR": ".git", "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": ".git/index", "GIT_COMMON_DIR": ".git"}
    here |= {"GIT_OBJECT_DIRECTORY": ".git/objects", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    try:
        git.run(folder, "init", "-q", "--template=", env=here)
        git.run(folder, "add", "-Af", env=here)
        git.run(folder, *_IDENTITY, "-c", "gc.auto=0", "commit", "-q", "--allow-empty", "-m", "Start", env=here)
    except git.GitError as error:
        raise HygieneError(f"cannot prepare a copy of the repository: {error}") from None


def environment(folder: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not _LEADS_BACK.fullmatch(name)}
    return inherited | {"PWD": str(folder)}


def _listing(root: Path) -> list[str]:
    names = (git.ask(root, "ls-files", "-z", "-co", "--exclude-standard") or "").split("\0")[:-1]
    found = []
    for name in names or WorkingTree(root).files:
        if not (root / name).is_dir() or (root / name).is_symlink():
            found.append(name)
        elif (root / name / ".git").exists():  # a submodule
            found += [f"{name.rstrip('/')}/{inner}" for inner in _listing(root / name) if inner != ".git"]
    return found


def _copy_link(source: Path, copy: Path, root: Path) -> None:
    """A link inside the root stays inside the copy. One that leaves it becomes a file, or for a folder nothing."""
    real = Path(os.path.realpath(source))
    if real.is_relative_to(root):
        with suppress(OSError):  # Windows lets few users make links
            copy.symlink_to(os.path.relpath(real, source.parent), real.is_dir())
            return
    if real.is_file():
        shutil.copy(real, copy)
