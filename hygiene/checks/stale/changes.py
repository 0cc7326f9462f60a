"""What some changes have touched, and so which citations they can have made true or false."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hygiene.errors import Unreadable
from hygiene.references.model import PATH_KINDS, STACK_KINDS, Reference
from hygiene.repo import git
from hygiene.repo.differences import FileDifference
from hygiene.repo.history import History

MAX_FILES = 300  # beyond which it is quicker to check everything
_MAX_BYTES = 8 * 2**20

# Any other file may be a manifest, a lock or a config, which can make a statement false without sharing a word with it.
_SOURCE = r"""(?x)(?!.*(?:config|gradle|^setup\.py$|^Package\.swift$)).+\.(?:
      [cm]?[jt]sx?|vue|svelte|astro|py|pyi|go|rs|rb|java|kt|scala|swift|dart|cs|php|c|cc|cpp|h|hpp|ex|lua|sql
    | s?css|html|md[cx]?|rst|svg|png|jpe?g|snap)"""
_WORDS = (re.compile(r"\w+"), re.compile(r"\w[\w-]*"))
_IMPORTED = re.compile(r"""\b(?:import|from|require|use|using)\b[ ("']{1,3}([\w@./-]+)""")
_NEVER_SEARCHED = (".md", ".mdc", ".mdx")
_BY_NAME = (*PATH_KINDS, "anchor", "line", "count", "skill")


class Changes(NamedTuple):
    paths: frozenset[str] = frozenset()  # of the changed files
    names: frozenset[str] = frozenset()  # of those files and of their folders, without extensions
    words: frozenset[str] = frozenset()  # on the removed and the added lines, in their plain spelling
    imported: frozenset[str] = frozenset()  # the words in what those lines import
    adds_or_deletes: bool = False
    reaches_stack: bool = False  # some file is no plain source
    reaches_all: bool = False  # what they do cannot be told from names and words

    def bear_on(self, reference: Reference) -> bool:
        """Return whether they can have changed the truth of a reference, in a file that they leave as it is."""
        kind = reference.kind
        if self.reaches_all or (kind in STACK_KINDS and self.reaches_stack):
            return True
        if kind in ("glob", "record"):
            return self.adds_or_deletes
        if kind in _BY_NAME:
            return _name_of(reference.target) in self.names
        if kind == "library":  # one that has left the manifests is still in use until its last import goes
            return bool(self.imported) and not self.imported.isdisjoint(_words(reference.target))
        if not self.words or (kind in STACK_KINDS and kind != "setting"):
            return False
        if reference.target.isupper() and reference.target.partition("_")[0].lower() in self.words:
            return True  # a variable of the environment may be read through its prefix
        return any(self.words.issuperset(_plain(word.findall(reference.target))) for word in _WORDS)


EVERYTHING = Changes(reaches_all=True)


def changes_of(history: History, differences: list[FileDifference]) -> Changes:
    """Return what some differences touch. A file that is listed with the same content counts for nothing."""
    if len(differences) > MAX_FILES:
        return EVERYTHING
    return joined(_of_one_file(history, difference) for difference in differences)


def joined(several: Iterable[Changes]) -> Changes:
    """Return what some changes touch between them."""
    all_of_them = list(several)
    return Changes(
        paths=frozenset(path for one in all_of_them for path in one.paths),
        names=frozenset(name for one in all_of_them for name in one.names),
        words=frozenset(word for one in all_of_them for word in one.words),
        imported=frozenset(word for one in all_of_them for word in one.imported),
        adds_or_deletes=any(one.adds_or_deletes for one in all_of_them),
        reaches_stack=any(one.reaches_stack for one in all_of_them),
        reaches_all=any(one.reaches_all for one in all_of_them),
    )


def names_in(paths: Iterable[str]) -> frozenset[str]:
    """Return the names of some files and of their folders, as `Changes` keeps them."""
    return frozenset(_name_of(part) for path in paths for part in path.split("/") if part)


def _of_one_file(history: History, difference: FileDifference) -> Changes:
    path, name = difference.path, difference.path.rpartition("/")[2]
    if not difference.is_plain or name == ".gitignore":
        return EVERYTHING
    try:
        before, after = _contents(history, difference)
    except Unreadable:
        return EVERYTHING
    adds_or_deletes = difference.status in ("A", "D")
    if before == after and not adds_or_deletes:
        return Changes()
    # No search for a name reads a page.
    lines = "" if name.endswith(_NEVER_SEARCHED) else _changed_lines(before, after)
    return Changes(
        paths=frozenset([path]),
        names=names_in([path if adds_or_deletes else name]),
        words=frozenset(_words(lines)),
        imported=frozenset(_words(" ".join(_IMPORTED.findall(lines)))),
        adds_or_deletes=adds_or_deletes,
        reaches_stack=not re.fullmatch(_SOURCE, name),
    )


def _contents(history: History, difference: FileDifference) -> tuple[bytes, bytes]:
    """Return a file's content before and after a change. Raises Unreadable."""
    before = history.objects.content(difference.old_blob, _MAX_BYTES) if difference.old_blob else b""
    if difference.new_blob:
        return before, history.objects.content(difference.new_blob, _MAX_BYTES)
    return before, b"" if difference.status == "D" else history.tree.read_bytes(difference.path, _MAX_BYTES)


def _changed_lines(before: bytes, after: bytes) -> str:
    """Return the lines that were removed or added."""
    if b"\0" in before or b"\0" in after:  # no search reads a binary file
        return ""
    old, new = Counter(before.splitlines()), Counter(after.splitlines())
    return git.as_text(b"\n".join((old - new) + (new - old)))


def _words(text: str) -> set[str]:
    """Return a text's words, and those that hyphens join."""
    return _plain({found for word in _WORDS for found in word.findall(text)})


def _plain(words: Iterable[str]) -> set[str]:
    """Return one spelling for `dry_run`, `dry-run` and `dryRun`."""
    return {word.lower().replace("_", "").replace("-", "") for word in words}


def _name_of(path: str) -> str:
    """Return a path's last name without its extension, as a.yml may be cited for a.yaml."""
    name = path.rstrip("/").rpartition("/")[2]
    return name[:1] + name[1:].partition(".")[0]
