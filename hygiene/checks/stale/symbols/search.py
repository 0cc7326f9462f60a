"""Looks for many names at once: in today's source, and in the files that earlier commits had and today's lacks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from hygiene.checks.stale.symbols.definitions import Definition, bare, definition_in, is_held, may_define
from hygiene.errors import Unreadable
from hygiene.repo import git
from hygiene.repo.differences import replaced_files
from hygiene.repo.grep import lines_with
from hygiene.repo.history import History
from hygiene.repo.tree import Tree

MAX_BYTES_READ = 48 * 2**20  # of today's source, and again of earlier source

# Prose and records of the past keep a name long after the code has dropped it.
_NO_EVIDENCE = (
    *("*.md", "*.mdc", "*.mdx", "*.rst", "*.adoc", "*.txt", "*.cursorrules"),
    *("*.jsonl", "*.log", "*.map", "*CHANGELOG", "*CHANGES", "*NEWS"),
)
_WORD_BYTES = frozenset(b"_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_FEW_NAMES = 16  # are found sooner one by one than by splitting a file into words


class Names:
    """Some names, indexed by their longest word, as `Ledger.open` and `--dry-run` have several."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_word: dict[bytes, set[str]] = defaultdict(set)
        for name in names:
            self._by_word[_longest_word(name)].add(name)

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def __iter__(self) -> Iterator[str]:
        return (name for names in self._by_word.values() for name in names)

    def held_by(self, content: bytes) -> list[str]:
        """Return those that a file holds."""
        if len(self._by_word) <= _FEW_NAMES:
            words = {word for word in self._by_word if word in content}
        else:
            words = self._by_word.keys() & content.translate(_ONLY_WORDS).split()
        text = git.as_text(content) if words else ""
        return [name for word in words for name in self._by_word[word] if is_held(name, text)]

    def remove(self, name: str) -> None:
        word = _longest_word(name)
        self._by_word[word].remove(name)
        if not self._by_word[word]:
            del self._by_word[word]


def not_in_source(tree: Tree, names: Iterable[str]) -> set[str]:
    """Return the names that a quick search of a tree's source does not find. It passes over large and odd files."""
    unfound = Names(names)
    bytes_read = 0
    for path in filter(may_define, tree.files):
        if not unfound or bytes_read > MAX_BYTES_READ:
            break
        try:
            content = tree.read_bytes(path)
        except Unreadable:
            continue
        bytes_read += len(content)
        for name in unfound.held_by(content):
            unfound.remove(name)
    return set(unfound)


def held_anywhere(tree: Tree, names: Collection[str], ignored: Iterable[str]) -> set[str]:
    """Return the names that any file but prose holds, whatever its size and kind. Raises GitError."""
    excluded = [*_NO_EVIDENCE, *(path for path in ignored if not path.endswith((".md", ".mdc")))]
    text = "\n".join(lines_with(tree, set(map(bare, names)), excluded, "-w"))
    return {name for name in names if is_held(name, text)}


class FormerSource:
    """Finds definitions in the files of earlier commits that have changed since."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._bytes_read = 0

    @property
    def is_exhausted(self) -> bool:
        """Whether it has read all that it may, so that later questions went unanswered."""
        return self._bytes_read > MAX_BYTES_READ

    def definitions(self, names_by_commit: dict[str, set[str]]) -> dict[tuple[str, str], Definition]:
        """Return, by commit and name, a definition of each name that a commit had. The first commits are read first."""
        holders: dict[tuple[str, str], list[str]] = defaultdict(list)  # the commits that hold each file's content
        for commit, path, blob in replaced_files(self._history, list(names_by_commit)):
            holders[path, blob].append(commit)
        found: dict[tuple[str, str], Definition] = {}
        for (path, blob), commits in holders.items():
            if self.is_exhausted:
                break
            if may_define(path):
                names = set().union(*(names_by_commit[commit] for commit in commits))
                for name, definition in self._definitions_in(path, blob, names):
                    for commit in commits:
                        found.setdefault((commit, name), definition)
        return found

    def _definitions_in(self, path: str, blob: str, names: Collection[str]) -> Iterator[tuple[str, Definition]]:
        try:
            content = self._history.objects.content(blob)
        except Unreadable:
            return
        self._bytes_read += len(content)
        held = Names(names).held_by(content)
        text = git.as_text(content).replace("\r\n", "\n") if held else ""
        for name in held:
            if definition := definition_in(path, text, name):
                yield name, definition


@lru_cache(maxsize=2**15)
def _longest_word(name: str) -> bytes:
    return max(bare(name).encode().translate(_ONLY_WORDS).split(), key=len)
