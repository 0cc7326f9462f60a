"""The hidden line by which we know our issues and pull requests again. Every later version must read it."""

import hashlib
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

_MARKER = re.compile(r"^<!-- hygiene:(renewal|digest|answer|sweep) v1 (\S*) -->[ \t\r]*$", re.MULTILINE)


class Marker(NamedTuple):
    kind: str  # of issues: renewal, digest; of pull requests: answer, sweep
    key: str = ""
    path: str = ""
    likeness: str = ""  # a hash of its words, for when the key has changed and history does not say how
    lease: str = ""  # a hash of the lease that it asks about
    covers: str = ""  # hashes of the several things that it lists, joined by dots
    content: str = ""  # a hash of what we last wrote, so that a person's edit alone causes no write
    settled: str = ""  # why we closed it; a closed issue without this was closed by a person
    answers: str = ""  # in a digest's pull request, for a server that does not show the commit that holds them

    def __str__(self) -> str:
        fields = {name: value for name, value in self._asdict().items() if value and name != "kind"}
        # "--" must not stand inside a comment.
        encoded = urlencode(fields, errors="surrogateescape").replace("--", "-%2D")
        return f"<!-- hygiene:{self.kind} v1 {encoded} -->"

    @property
    def is_rule(self) -> bool:
        return self.key.startswith("rule:")

    @property
    def covered(self) -> set[str]:
        return set(filter(None, self.covers.split(".")))


def find(body: str | None) -> Marker | None:
    if not (match := _MARKER.search(body or "")):
        return None
    fields = dict(parse_qsl(match[2], errors="surrogateescape"))
    return Marker(match[1], *(fields.get(name, "") for name in Marker._fields[1:]))


def stamped(body: str, marker: Marker) -> str:
    """The body with this marker as its first line, in place of any other."""
    return f"{marker}\n{_MARKER.sub('', body).strip()}\n"


def short_hash(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()[:8]
