"""A lease: what ends a rule or a record."""

from datetime import date
from typing import Literal, NamedTuple

LeaseKind = Literal["expiry", "review", "permanent"]


class Condition(NamedTuple):
    """Something that a program can test, and that ends a lease when it is true."""

    kind: Literal["dependency", "exists", "missing", "present", "absent", "closed"]
    subject: str  # a package, a glob, or an issue as it was written
    operator: str = ""
    version: str = ""
    text: str = ""  # what `present` and `absent` look for

    def __str__(self) -> str:
        subject = f'"{self.subject}"' if " " in self.subject else self.subject
        if self.text:
            quote = next((mark for mark in "\"'" if mark not in self.text), "`")
            return f"{self.kind} {quote}{self.text}{quote} in {subject}"
        return " ".join(filter(None, (self.kind, subject, self.operator, self.version)))


class Answer(NamedTuple):
    """Whether a condition holds; None is unknown."""

    truth: bool | None
    evidence: str  # "package-lock.json has react-select 6.1.0", or why it is unknown


class Lease(NamedTuple):
    """The term of a rule or a record. It ends after `last_day`, or as soon as one of its conditions is true."""

    kind: LeaseKind
    line: int  # where the file states it, or the date that it is counted from
    last_day: date | None = None
    conditions: tuple[Condition, ...] = ()
    in_prose: bool = False  # a deadline in a sentence, rather than a label or a comment

    def terms(self) -> str:
        """Return what ends it, as the grammar spells it."""
        terms = [str(condition) for condition in self.conditions]
        if self.last_day:
            terms.append(self.last_day.isoformat())
        return " or ".join(terms)
