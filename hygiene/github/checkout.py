"""Makes any checkout that a workflow leaves readable: another user's, a sparse one, and one without contents."""

import base64
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from hygiene.errors import HygieneError
from hygiene.github import runner
from hygiene.repo import git
from hygiene.repo.stored_tree import StoredTree
from hygiene.repo.tree import Tree, WorkingTree


def whole_tree() -> Tree:
    """Return the files of the checkout around the current folder. Those of a sparse one are read from its commit."""
    tree = WorkingTree.around(".")
    if tree.in_git and git.is_sparse(tree.root):
        return StoredTree.at(tree.root, "HEAD")
    return tree


@contextmanager
def in_checkout(folder: str) -> Iterator[None]:
    """Work in the Action's checkout, with a git that trusts it and may fetch what a filter has left out."""
    # Without a checkout every decision would look deleted, and every check would pass.
    if not os.path.isdir(folder) or not WorkingTree.around(folder).in_git:
        remedy = "run actions/checkout first, with git installed"
        raise HygieneError(f"{os.path.abspath(folder)} is no git checkout; {remedy}")
    os.chdir(folder)
    root = WorkingTree.around(".").root
    with tempfile.TemporaryDirectory() as scratch:
        # In a container job the checkout is another user's. Not every git takes `safe.directory` from a variable.
        config = Path(scratch, "gitconfig")
        config.write_text(_config_that_trusts(root), encoding="utf-8", errors="surrogateescape")
        with _variables({"GIT_CONFIG_GLOBAL": str(config), "GIT_NO_LAZY_FETCH": "0", **_credentials()}):
            git.require_usable(root)
            yield


def _config_that_trusts(root: str) -> str:
    """Return a global git config that says all that the user's does, and names one more safe directory."""
    config_home = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    named = os.environ.get("GIT_CONFIG_GLOBAL")
    own_configs = [named] if named else [f"{config_home}/git/config", "~/.gitconfig"]
    includes = [f"path = {_quoted(os.path.expanduser(path))}" for path in own_configs]
    return "\n".join(["[include]", *includes, "[safe]", f"directory = {_quoted(root)}", ""])


def _quoted(path: str) -> str:
    return json.dumps(Path(path).absolute().as_posix(), ensure_ascii=False)


def _credentials() -> dict[str, str]:
    """Return the variables that give git the token: for GitHub's host alone, and on no command line or disk."""
    if not runner.token():
        return {}
    login = base64.b64encode(f"x-access-token:{runner.token()}".encode()).decode()
    # The empty value drops a header that checkout has left behind; GitHub refuses two.
    headers = ["", f"Authorization: Basic {login}"]
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables = {"GIT_CONFIG_COUNT": str(first + len(headers))}
    for index, header in enumerate(headers, first):
        variables[f"GIT_CONFIG_KEY_{index}"] = f"http.{runner.server_url()}/.extraheader"
        variables[f"GIT_CONFIG_VALUE_{index}"] = header
    return variables


@contextmanager
def _variables(variables: Mapping[str, str]) -> Iterator[None]:
    """Set environment variables for every git that is started meanwhile."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
