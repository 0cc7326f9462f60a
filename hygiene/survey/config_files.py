"""Finds and reads a repository's config: the root's file or the one that `--config` names, and what it extends."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hygiene.config import FILE_NAME, Config, Stated, combine, parse_stated
from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.discovery import is_skipped
from hygiene.repo.globs import matching
from hygiene.repo.text import decode
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.survey.parse_cache import ParseCache

MAX_FILES = 10
_ENDINGS = (".yaml", ".yml")
_chosen: ContextVar[str | None] = ContextVar("chosen_config", default=None)


@contextmanager
def chosen_config(typed: str) -> Iterator[None]:
    """Make a file the config of every tree that is read within, in place of its own."""
    if not os.path.isfile(typed):
        raise HygieneError(f"--config takes a file, and there is none named {typed!r}")
    token = _chosen.set(os.path.realpath(typed))
    try:
        yield
    finally:
        _chosen.reset(token)


def load_config(tree: Tree, cache: bool = True) -> Config:
    """Read a tree's config; with none, give the defaults. Raises HygieneError."""
    name = _first_file(tree)
    parse_cache = ParseCache(tree.root, enabled=cache)
    chain: dict[str, Stated] = {}
    while name:
        try:
            chain[name] = _stated_in(tree, name, parse_cache)
            name = _extended_file(tree, name, chain)
        except Unreadable as error:
            raise error.within(name) from None
    return combine(chain)


def notes_on_config(config: Config, tree: Tree, paths: list[str]) -> Iterator[str]:
    """Yield a note on each setting, and each file of settings, that has no effect."""
    for folder in config.record_folders:
        if not tree.exists(folder):
            yield f"{config.file_of('record_folders')} lists {folder} under record_folders, but there is no such folder"
    for pattern in config.include:
        if not any(matching(pattern, paths)):
            yield f"{config.file_of('include')} lists {pattern} under include, but nothing matches it"
    nested = [path for path in paths if path.endswith(f"/{FILE_NAME}")]
    for path in nested:
        if path not in config.sources and not is_skipped(path, config) and tree.exists(path):
            yield f"{path} is not read; move its settings under `overrides` in the root's config, or pass --config"


def _first_file(tree: Tree) -> str | None:
    if chosen := _chosen.get():
        return _name_of(tree, chosen)
    if tree.exists(FILE_NAME):
        return FILE_NAME
    if tree.exists(".hygiene.yml"):
        raise HygieneError(f".hygiene.yml is not read; rename it to {FILE_NAME}")
    return None


def _name_of(tree: Tree, absolute: str) -> str:
    """Return a file's path from the root, or its absolute path if it lies outside."""
    root = os.path.join(tree.root, "")
    return absolute.removeprefix(root).replace(os.sep, "/") if absolute.startswith(root) else absolute


def _stated_in(tree: Tree, name: str, parse_cache: ParseCache) -> Stated:
    """Return what one file states. Each file has its own entry in the cache, so a change to any of them is seen."""
    data = _read(tree, name)
    stated: Stated | None = parse_cache.get(f"config {name}", (data,))
    if stated is None:
        stated = parse_stated(decode(data))
        parse_cache.put(f"config {name}", (data,), stated)
    return stated


def _read(tree: Tree, name: str) -> bytes:
    """Return a file from the tree, else from the disk: a shared config may be in a submodule, a package or outside."""
    if _is_in_tree(tree, name):
        return tree.read_bytes(name)
    folder, base_name = os.path.split(os.path.join(tree.root, name))
    return WorkingTree(folder).read_bytes(base_name)


def _is_in_tree(tree: Tree, name: str) -> bool:
    return not os.path.isabs(name) and tree.exists(name)


def _extended_file(tree: Tree, name: str, chain: dict[str, Stated]) -> str | None:
    """Return the file that the last of a chain extends, if any. Raises Unreadable."""
    written, line = chain[name].get("extends", ("", 0))
    if not written:
        return None
    absolute = os.path.realpath(os.path.join(tree.root, os.path.dirname(name), written))
    extended = _name_of(tree, absolute)
    # A complaint quotes the file, so a pull request must not be able to name just any file of the machine.
    if not absolute.lower().endswith(_ENDINGS):
        raise Unreadable(f"extends takes a .yaml or .yml file, not {written!r}", line)
    if not _is_in_tree(tree, extended) and not os.path.isfile(absolute):
        raise Unreadable(f"extends names {written}, but there is no file {extended}", line)
    if extended in chain:
        raise Unreadable(f"extends goes round in a circle: {' -> '.join([*chain, extended])}", line)
    if len(chain) == MAX_FILES:
        raise Unreadable(f"extends leads through more than {MAX_FILES} files", line)
    return extended
