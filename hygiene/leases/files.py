"""Tests the conditions about files: `exists`, `missing`, `present` and `absent`.

That nothing is found proves little: the glob or the text may be mistyped, or the files out of sight. So `missing` and
`absent` are true only of what history shows was once there.
"""

import fnmatch
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from hygiene.config import Config
from hygiene.errors import Unreadable
from hygiene.leases.model import Answer, Condition
from hygiene.repo import checkout, git, sightings
from hygiene.repo.discovery import is_skipped
from hygiene.repo.globs import matches, matching
from hygiene.repo.history import History
from hygiene.repo.paths import home_of
from hygiene.repo.text import MAX_BYTES, decode_output

MAX_SEARCHED_BYTES = 64 * MAX_BYTES
_LAST_CHARACTER = "\U0010ffff"


class FileConditions:
    """Answers conditions about the files of one tree, with the help of its history."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._tree = history.tree

    def answer(self, condition: Condition, path: str) -> Answer:
        """Return whether a condition holds, with the evidence. `path` is the file that states it."""
        try:
            if condition.text:
                return self._answer_about_text(condition, path)
            return self._answer_about_glob(condition, path)
        except git.GitError as error:
            return Answer(None, f"the history cannot be read ({error})")

    def _answer_about_glob(self, condition: Condition, path: str) -> Answer:
        glob = condition.subject
        for file in self._listed(glob):
            if self._tree.exists(file) and not _is_beside_the_point(file, condition):
                return Answer(condition.kind == "exists", f"{file} exists")
        if doubt := self._out_of_sight(glob) or self._misreading(glob, path):
            return Answer(None, doubt)
        if condition.kind == "exists":
            return Answer(False, f"nothing matches {glob}")
        former = sightings.former_file(self._history, glob)
        if not former:
            return Answer(None, f"nothing matches {glob}, {self._never_seen()}")
        if self._tree.exists(former):
            return Answer(None, f"{former} is still here, though git no longer tracks it")
        return Answer(True, f"{former} is gone, and nothing else matches {glob}")

    def _answer_about_text(self, condition: Condition, path: str) -> Answer:
        glob, text = condition.subject, condition.text

        def counts(holder: str, content: bytes) -> bool:
            return holder != path and not _is_beside_the_point(holder, condition) and _holds(content, text)

        doubt = self._out_of_sight(glob)
        for file in self._searchable(glob):
            try:
                if counts(file, self._tree.read_bytes(file, MAX_SEARCHED_BYTES)):
                    return Answer(condition.kind == "present", f'{file} holds "{text}"')
            except Unreadable as error:
                doubt = f"{file} cannot be searched ({error.cause})"
        if not doubt and not self._first_match(glob):
            doubt = self._misreading(glob, path)
        if doubt:
            return Answer(None, doubt)
        not_found = f'no file in {glob} holds "{text}"'
        if condition.kind == "present":
            return Answer(False, not_found)
        if former := sightings.former_holder(self._history, glob, text, counts):
            return Answer(True, f"{not_found}, as {former} once did")
        return Answer(None, f"{not_found}, {self._never_seen()}")

    def _never_seen(self) -> str:
        """Return the words for a search of history that found nothing."""
        if self._history.shallow:
            return "but a shallow clone cannot show that this was ever otherwise; fetch the whole history"
        if not self._history.tip:
            return "but without a git history nothing shows that this was ever otherwise"
        return "but that was so in every commit; is it mistyped?"

    # Which files match

    def _listed(self, glob: str, *, any_case: bool = False) -> Iterator[str]:
        """Yield the listed files that match. Some may be deleted, or not checked out."""
        prefix = _fixed_start(glob).lower()
        start = bisect_left(self._files, prefix, key=str.lower)
        end = bisect_left(self._files, prefix + _LAST_CHARACTER, key=str.lower)
        return matching(glob, self._files[start:end], from_root=True, any_case=any_case)

    def _first_match(self, glob: str) -> str | None:
        return next(filter(self._tree.exists, self._listed(glob)), None)

    def _first_in_another_case(self, glob: str) -> str | None:
        found = self._listed(glob, any_case=True)
        return next((file for file in found if not matches([glob], file, from_root=True)), None)

    def _searchable(self, glob: str) -> Iterator[str]:
        """Yield the tracked files that match. A link holds no text of its own."""
        for file in self._listed(glob):
            is_ours = file not in self._untracked and file not in self._submodules
            if is_ours and self._tree.exists(file) and not self._tree.is_link(file):
                yield file

    # Why a glob may seem to match nothing

    def _out_of_sight(self, glob: str) -> str | None:
        """Return where files that match may lie unseen."""
        for file in self._listed(glob):
            if file in self._left_out:
                return f"{file} is not checked out"
        for folder in self._submodules:
            if _may_reach_into(glob, folder):
                return f"{glob} reaches into the submodule {folder}, whose files are not read"
        return None

    def _misreading(self, glob: str, path: str) -> str | None:
        """Return why a glob that matches nothing may not say what its author meant."""
        for meant in _other_readings(glob, path):
            if found := self._first_match(meant):
                return f"{found} exists, but a glob counts from the root; if that is meant, write {meant}"
        if found := self._first_in_another_case(glob):
            return f"{found} exists, but its letter case differs from {glob}"
        whole = re.sub(r"/\*+$", "", glob).strip("/")
        if "*" not in whole and whole not in self._submodules and self._tree.exists(whole):
            # It would be there on one machine and not on the next.
            return f"{whole} is here, but git ignores it or it is an empty folder"
        if re.search(r"\{.*,|\[.-.\]", glob) or ("[" in glob and fnmatch.filter(self._files, glob)):
            return f"{glob} has braces or a range, which globs here do not; join several with `or`"
        return None

    @cached_property
    def _files(self) -> list[str]:
        return sorted(self._tree.files, key=str.lower)

    @cached_property
    def _left_out(self) -> frozenset[str]:
        return checkout.left_out(self._tree)

    @cached_property
    def _untracked(self) -> frozenset[str]:
        return checkout.untracked(self._tree)

    @cached_property
    def _submodules(self) -> list[str]:
        return checkout.submodules(self._tree)


def _holds(content: bytes, text: str) -> bool:
    """Return whether a file holds a text. One that states a lease about it, as a copy of the rule does, is no use."""
    written = decode_output(content)
    if text not in written:
        return False
    return not re.search(rf"""(?i:absent|present)\s+\\?["'`]+{re.escape(text)}\\?["'`]+\s+(?i:in)\s""", written)


def _is_beside_the_point(path: str, condition: Condition) -> bool:
    """Return whether a file would end a lease although it is vendored or a fixture, and only a wildcard reaches it."""
    glob = condition.subject.strip("/")
    if condition.kind in ("missing", "absent") or "*" not in glob:
        return False
    return is_skipped(path, Config(include=(glob,)))


def _fixed_start(glob: str) -> str:
    """Return what every path that matches a glob starts with."""
    return re.split(r"/?[*?]", glob.strip("/"))[0]


def _may_reach_into(glob: str, submodule: str) -> bool:
    """Return whether a glob could match in a submodule. One that starts with `**` means the repository's own files."""
    names = glob.strip("/").split("/")
    if names[0] == "**":
        return False
    depth = names.index("**") if "**" in names else len(names)
    leading_names = names[: min(depth, submodule.count("/") + 1)]
    return matches(["/".join(leading_names)], submodule, from_root=True)


def _other_readings(glob: str, path: str) -> Iterator[str]:
    """Yield the glob as it would be counted from its own file's folder, and at any depth."""
    if glob.startswith("/"):
        return
    if folder := home_of(path):
        yield f"{folder}/{glob}"
    if glob.startswith("*") and "/" not in glob:
        yield f"**/{glob}"
