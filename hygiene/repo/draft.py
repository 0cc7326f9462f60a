"""Changes to a checkout, gathered in memory. A draft is a tree too, so it can be read back before it is written."""

import os
import re
from collections.abc import Mapping
from functools import cached_property
from itertools import count

from hygiene.errors import HygieneError, Unreadable
from hygiene.repo.paths import folders_above
from hygiene.repo.text import MAX_BYTES, decode_output, encode_like
from hygiene.repo.tree import Tree, too_large

LINE_END = re.compile(r"\r\n|\r|\n")
_ANY_SIZE = 1024 * MAX_BYTES


class Draft(Tree):
    """A tree with changes laid over it. Only `repo.write.apply` puts them on disk."""

    def __init__(self, base: Tree) -> None:
        self.base = base
        self.root = base.root
        self.revision = base.revision
        self.changes: dict[str, bytes | None] = {}  # by real path, in the order of writing; None removes the file
        self._originals: dict[str, bytes | None] = {}

    @classmethod
    def continuing(cls, tree: Tree) -> "Draft":
        """A new draft, with the tree's changes if that is a draft too. An edit that fails leaves those as they were."""
        if not isinstance(tree, Draft):
            return cls(tree)
        draft = cls(tree.base)
        draft.changes, draft._originals = dict(tree.changes), dict(tree._originals)
        return draft

    def write(self, path: str, text: str, line_ends: Mapping[int, str] | None = None) -> None:
        """Set a file's text, given with \\n line ends. A file that exists keeps its encoding and its own line ends.

        `line_ends` chooses the ends of some lines, by their numbers.
        """
        real = self._writable(path)
        model = self.changes.get(real) or self._originals[real] or b""
        try:
            data = encode_like(model, text)
            self._set(real, _with_line_ends(data, line_ends) if line_ends else data)
        except Unreadable as error:
            raise error.within(real) from None
        except UnicodeEncodeError:
            raise HygieneError(f"cannot write {real}: the new text is not valid Unicode") from None

    def remove(self, path: str) -> None:
        """Delete a file, after all the changes so far have been written."""
        real = self._writable(path)
        self.changes.pop(real, None)
        self._set(real, None)

    def is_new(self, path: str) -> bool:
        """Whether the draft creates one of its changed files."""
        return self._originals[path] is None

    def is_outdated(self, path: str) -> bool:
        """Whether somebody else has changed one of those files since the draft first read it."""
        return self._stored(path) != self._originals[path]

    @cached_property
    def files(self) -> list[str]:
        removed = {path for path, data in self.changes.items() if data is None}
        added = [path for path in self.changes if path not in self.base.file_set]
        return [path for path in self.base.files + added if path not in removed]

    def resolve(self, path: str) -> str | None:
        return self.base.resolve(path)

    def exists(self, path: str) -> bool:
        real = self.resolve(path) or ""
        if real in self.changes:
            return self.changes[real] is not None
        return self.base.exists(path)

    def read_bytes(self, path: str, limit: int = MAX_BYTES) -> bytes:
        real = self.resolve(path) or ""
        if real not in self.changes:
            return self.base.read_bytes(path, limit)
        data = self.changes[real]
        if data is None:
            raise Unreadable("cannot be opened: No such file or directory")
        if len(data) > limit:
            raise too_large(limit)
        return data

    def _writable(self, path: str) -> str:
        """The real path of a file that may be changed. Its bytes are remembered, to notice another's change."""
        real = self.resolve(path)
        if not real or ".git" in real.lower().split("/"):
            raise HygieneError(f"cannot write {path}: it leads out of the repository's own files")
        if real not in self._originals:
            self._refuse_submodule(real)
            self._originals[real] = self._stored(real)
        return real

    def _refuse_submodule(self, path: str) -> None:
        """Raise HygieneError if a path lies in another repository, which git lists as if it were one file."""
        for folder in folders_above(path):
            is_listed = folder in self.base.file_set or f"{folder}/" in self.base.file_set
            if folder and is_listed and not os.path.isfile(os.path.join(self.root, folder)):
                raise HygieneError(f"cannot write {path}: {folder} is a submodule, so no commit here would hold it")

    def _stored(self, path: str) -> bytes | None:
        """A file's bytes in the base tree; None if it has no such file."""
        try:
            return self.base.read_bytes(path, _ANY_SIZE) if self.base.exists(path) else None
        except Unreadable as error:
            raise error.within(path) from None

    def _set(self, path: str, data: bytes | None) -> None:
        self.changes[path] = data
        if data == self._originals[path]:
            del self.changes[path]
        # Forget the cached listings.
        for derived in ("files", "file_set"):
            vars(self).pop(derived, None)


def _with_line_ends(data: bytes, chosen: Mapping[int, str]) -> bytes:
    """A file's bytes with other ends for some of its lines."""
    numbers = count(1)
    text = LINE_END.sub(lambda end: chosen.get(next(numbers), end[0]), decode_output(data))
    # An empty file in the same encoding has no line ends to impose.
    return encode_like(encode_like(data, ""), text)
