"""The hidden line by which we know our issues and pull requests again. Every later version must read it."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

_PULL_KINDS = ("answer", "sweep", "repair")
# After a backtick, a marker is only being talked about.
_MARKER = re.compile(r"(?<!`)<!-- hygiene:(renewal|digest|answer|sweep|repair) v1 (\S*) -->")


class Marker(NamedTuple):
    kind: str  # of issues: renewal, digest; of pull requests: answer, sweep, repair
    key: str = ""
    path: str = ""
    likeness: str = ""  # a hash of its words, for when the key has changed and history does not say how
    lease: str = ""  # a hash of the lease that it asks about
    covers: str = ""  # hashes of the several things that it lists, as `as_covers` joins them
    content: str = ""  # a hash of what we last wrote, so that a person's edit alone causes no write
    settled: str = ""  # why we closed it; a closed issue without this was closed by a person
    answers: str = ""  # only read: the first release wrote a digest's answers here as well as in the commit
    repository: str = ""  # that it is about, for an issue may be transferred to another
    asked: str = ""  # the day on which we opened or reopened it
    reminded: str = ""  # the day on which it had its one reminder, or turned out to need none
    lines: str = ""  # a hash of each line that we wrote, which tells them from a person's

    def __str__(self) -> str:
        fields = {name: value for name, value in self._asdict().items() if value and name != "kind"}
        # "--" must not stand inside a comment.
        encoded = urlencode(fields, errors="surrogateescape").replace("--", "-%2D")
        return f"<!-- hygiene:{self.kind} v1 {encoded} -->"

    @property
    def is_about_rule(self) -> bool:
        return self.key.startswith("rule:")

    @property
    def is_about_entry(self) -> bool:
        """Whether it is about one decision of a log, whose key is more than its file's path."""
        return self.key.startswith("adr:") and self.key != f"adr:{self.path}"

    @property
    def is_for_pull(self) -> bool:
        return self.kind in _PULL_KINDS

    @property
    def covered(self) -> set[str]:
        return set(filter(None, self.covers.split(".")))


class Issue(NamedTuple):
    """An issue or a pull request that we know to be ours."""

    number: int
    open: bool
    body: str
    marker: Marker
    created: str = ""  # the day, by GitHub's clock
    assignees: tuple[str, ...] = ()
    gone: bool = False  # transferred or deleted, which counts as closed by a person


def of_kind(kind: str, issues: Iterable[Issue]) -> list[Issue]:
    """Return the issues whose marker is of one kind, oldest first."""
    return sorted(issue for issue in issues if issue.marker.kind == kind)


def find_marker(body: str) -> Marker | None:
    """Return the first marker, whatever was typed beside it. Fields that we do not know are passed over."""
    match = _MARKER.search(body)
    if not match:
        return None
    fields = dict(parse_qsl(match[2], errors="surrogateescape"))
    return Marker(match[1], *(fields.get(name, "") for name in Marker._fields[1:]))


def stamped(body: str, marker: Marker) -> str:
    """Return the body with this marker as its first line, in place of any other."""
    return f"{marker}\n{unstamped(body)}\n"


def unstamped(body: str) -> str:
    return _MARKER.sub("", body).strip()


def as_covers(hashes: Iterable[str]) -> str:
    """Return hashes as a marker's field `covers`."""
    return ".".join(hashes)


def short_hash(*parts: object) -> str:
    """Return eight hex digits that stand for the parts. Markers on GitHub hold them, so the method cannot change."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()[:8]
