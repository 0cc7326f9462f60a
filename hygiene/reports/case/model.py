"""What a case is made of. All its text is the repository's, and each output escapes it."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Location(NamedTuple):
    path: str
    line: int = 0  # 0 is the whole file

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class Quotation(NamedTuple):
    """An item in its own words."""

    lines: tuple[str, ...]  # Markdown, one for each paragraph, list item or line of code
    headings: tuple[str, ...] = ()  # that it stands under, outermost first
    extent: range = range(0)  # the lines of its file that a rule takes
    signature: str = ""  # some of its source on one line, by which history knows it
    passage: str = ""  # on which its lease rests, if the lines lack it or hold much else
    is_long: bool = False  # the passage is so small a part of it that the rest is about other things


class Origin(NamedTuple):
    """The commit that wrote an item."""

    commit: str
    day: str
    author: str
    subject: str


class Suggestion(NamedTuple):
    """An answer, and why the evidence points to it."""

    verb: Literal["renew", "keep", "retire", "edit"]  # no command edits: that is for a part of a rule
    ground: str  # the end of a sentence; for `keep` and `retire` it is also the reason to store
    term: str = ""
    caveat: str = ""  # a sentence on what to look at first


class Exhibit(NamedTuple):
    """One thing that the repository or GitHub says of an item today."""

    text: str  # a sentence without its full stop, with names in backticks
    locations: tuple[Location, ...] = ()  # that bear it out
    gist: str = ""  # what it comes to, if its text holds a count that any commit may change
    points_to: Suggestion | None = None
    is_provisional: bool = False  # it only says that GitHub could not be asked this time
    url: str = ""  # of the issue that it is about


class Case(NamedTuple):
    wording: Quotation
    copies: tuple[Location, ...]  # the other places where a rule stands
    origin: Origin | None  # None if history cannot tell
    evidence: tuple[Exhibit, ...]
    suggestion: Suggestion | None  # None for what is retired or cannot be read


class LinkedIssue(NamedTuple):
    """What GitHub says of an issue or a pull request."""

    # GitHub will not tell the state of an unknown one, and may tell that of an unreachable one next time.
    state: Literal["open", "done", "not planned", "unmerged", "unknown", "unreachable"]
    words: str  # "acme/charts#12 was closed on 2030-01-31"
    title: str = ""
    merged_on: str = ""
    url: str = ""


IssueLookup = Callable[[str], LinkedIssue]  # from an issue as a `closed` condition names it
