"""What an instruction file says. All of it depends on the file's bytes alone, so it can be cached."""

from typing import Literal, NamedTuple

from hygiene.documents.span import Problem, Span
from hygiene.leases.model import Condition, Lease
from hygiene.references.model import Reference

Kind = Literal["perishable", "convention", "safety"]


class Absolute(NamedTuple):
    """One absolute order with no condition."""

    kind: Kind
    span: Span  # the words to underline; starts on the line of the absolute words, or on the item under a lead-in
    sentence: str  # plain text, on one line
    bans: bool  # else it demands
    technology: str = ""  # the one that makes it perishable
    passing_state: str = ""  # or the state that does: "for now", "legacy"
    names: tuple[str, ...] = ()  # objects of the order that would make it perishable if a manifest listed them
    phrase: str = ""  # for debugging: the phrase that found it and, on a second line, what decided its kind
    inherited: bool = False  # its force comes from its lead-in
    is_bare_ban: bool = False  # it forbids its object outright, and offers nothing in its place
    names_purpose: bool = False  # the bare ban may hold for one purpose only: "for forms"
    holds_version: bool = False  # it keeps the technology from an upgrade
    release: Condition | None = None  # the version that it holds back, if it says which
    issue: str = ""  # that its block links, as `closed` takes it
    will_pass: bool = False  # the state is one that ends, as a bug does, and not merely old
    proper_name: str = ""  # the one of `names` that is spelt as a product's

    @property
    def needs_lease(self) -> bool:
        """Whether only a person can tell when it ends. The repository itself vouches for a choice of stack."""
        return self.kind == "perishable" and (self.will_pass or self.holds_version or self.bans_technology)

    @property
    def bans_technology(self) -> bool:
        return bool(self.technology) and self.is_bare_ban

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """What would end it, as far as its own words say."""
        return _conditions(self.issue, self.release)

    def resting_on(self, technology: str, ground: str) -> "Absolute":
        """The order as a perishable one, since one of its `names` has turned out to be this technology."""
        # Only the first name is known to be the order's own object.
        is_bare_ban = self.is_bare_ban and self.names[:1] == (technology.lower(),)
        phrase = f"{self.phrase}\n{ground}"
        return self._replace(kind="perishable", technology=technology, is_bare_ban=is_bare_ban, phrase=phrase)


class Temporary(NamedTuple):
    """The words in which a block calls itself temporary, or names its own end."""

    span: Span  # of those words
    words: str  # as written: "for now", "until upstream fixes it"
    sentence: str  # that holds them: plain text, on one line
    issue: str = ""  # that the block links, as `closed` takes it: "OWNER/REPO#12" or "#12"
    release: Condition | None = None  # the version that it waits for or holds back: `dependency react >= 19`
    phrase: str = ""  # for debugging: what found it
    may_be_a_step: bool = False  # the words could also tell how far a task has got: "not written yet"

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """What would end it, as far as its own words say."""
        return _conditions(self.issue, self.release)


def _conditions(issue: str, release: Condition | None) -> tuple[Condition, ...]:
    closed = Condition("closed", issue) if issue else None
    return tuple(condition for condition in (closed, release) if condition)


class Rule(NamedTuple):
    """A block that holds an absolute order, a temporary statement, a lease or a deadline."""

    text: str  # plain, on one line, without comments
    fingerprint: str  # of the normalised text
    span: Span  # the block's own text
    reach: int  # the last line that its lease covers: sub-items, or a heading's section
    block_kind: str
    headings: tuple[str, ...] = ()  # outermost first
    absolutes: tuple[Absolute, ...] = ()
    leases: tuple[Lease, ...] = ()  # its own
    lease_spans: tuple[Span, ...] = ()  # the comments that state them
    id: str = ""
    reason: str = ""  # given with its lease
    covered: bool = False  # by a lease comment, its own or one above it
    managed_by: str = ""  # the marker of another tool's managed block around it
    lead_in: str = ""  # the words above it without which it may mean the reverse: "Never:"
    temporary: Temporary | None = None

    @property
    def with_lead_in(self) -> str:
        """The rule as it is always shown: "Never: Use `any`". Its identity rests on `text` alone."""
        return f"{self.lead_in} {self.text}".lstrip()

    def quote(self, absolute: Absolute) -> str:
        """One of its orders for a message, after the lead-in if that is what makes it an order."""
        return f"{self.lead_in} {absolute.sentence}".lstrip() if absolute.inherited else absolute.sentence

    @property
    def key(self) -> str:
        """Its identity through moves and copies and, given an id, through rewording."""
        return self.id or self.fingerprint


class Ignore(NamedTuple):
    """The lines on which a comment turns a check off."""

    check: str
    line: int
    last_line: int


class InstructionFile(NamedTuple):
    """All that is read from one instruction file."""

    path: str
    rules: tuple[Rule, ...] = ()
    imports: tuple[str, ...] = ()  # the targets of @path, as written
    references: tuple[Reference, ...] = ()
    ignores: tuple[Ignore, ...] = ()
    problems: tuple[Problem, ...] = ()
    characters: int = 0
    generated: bool = False  # it says that a tool wrote it
