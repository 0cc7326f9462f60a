"""What a sync starts from, and the steps that it comes to."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from hygiene.renewals.marker import Marker, short_hash
from hygiene.survey.model import Item


class Decision(NamedTuple):
    """A record or a leased rule; of a rule's copies, the one most in need of an answer."""

    item: Item
    handle: str  # one word that names it in a comment
    assignees: tuple[tuple[str, ...], ...] = ()  # whom to ask, first choice first

    @property
    def key(self) -> str:
        return self.item.key

    @property
    def asks(self) -> bool:
        """Whether it deserves an issue of its own."""
        return self.item.state in ("expiring", "due", "expired")

    @property
    def since(self) -> date | None:
        return self.item.verdict.last_day if self.asks and not self.item.verdict.met else self.item.last_touched

    @property
    def likeness(self) -> str:
        return short_hash(self.item.rule.fingerprint if self.item.rule else self.item.title)

    @property
    def lease(self) -> str:
        lease = self.item.verdict.lease
        return short_hash(lease.terms() if lease else self.item.last_touched)

    @property
    def question(self) -> str:
        """This decision under this lease. An ADR's key would change with its file's name."""
        return short_hash(self.likeness if self.key.startswith("adr:") else self.key, self.lease)


class Facts(NamedTuple):
    """What the checkout says today."""

    decisions: list[Decision]
    unreadable: frozenset[str] = frozenset()
    renamed: Mapping[str, str] = {}  # for a path in a marker that is gone, its path now


class Issue(NamedTuple):
    """An issue or a pull request that bears our marker, from an author whom we trust."""

    number: int
    open: bool
    body: str
    marker: Marker


class Open(NamedTuple):
    subject: str
    title: str
    body: str
    assignees: tuple[tuple[str, ...], ...]


class Update(NamedTuple):
    subject: str
    number: int
    body: str
    reopen: bool = False


class Close(NamedTuple):
    subject: str
    number: int
    body: str
    state_reason: str
    reason: str


Step = Open | Update | Close
