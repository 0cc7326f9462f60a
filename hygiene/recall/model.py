"""What the archive holds, and what a request gets back."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hygiene.tokens import CHARACTERS_PER_TOKEN
from hygiene.transcripts.model import Kind

Strategy = Literal["graph", "recent", "full"]
STRATEGIES: tuple[Strategy, ...] = ("graph", "recent", "full")


def tokens_in(text: str) -> int:
    """Estimate the tokens in a text, rounding up."""
    return -(-len(text) // CHARACTERS_PER_TOKEN)


def block_id(place: int) -> str:
    """Return the id of the block at a place in the archive. It stays the same as the log grows."""
    return f"b{place + 1}"


class ArchivedBlock(NamedTuple):
    """A block of the log. It depends on no later block, so the archive only ever grows."""

    kind: Kind
    lines: Sequence[int]
    text: str
    importance: float  # 1 is ordinary
    reads: Sequence[str] = ()  # the files that it shows, by their names at the time
    edits: Sequence[str] = ()  # and those that it changed
    supports: Sequence[int] = ()  # the places of the earlier blocks that it rests on
    instructs: bool = False  # it holds the user's own words
    answers: int | None = None  # of a short reply such as "yes, do 1": the place of the question


class Rename(NamedTuple):
    """A file or an identifier that got a new name."""

    old: str
    new: str
    is_path: bool  # else an identifier
    place: int  # it holds for the blocks up to this one; a later block with the old name means a new file


class Recalled(NamedTuple):
    """A block as a request gets it back, with the reason why it was chosen."""

    id: str
    kind: Kind
    lines: tuple[int, ...]
    text: str
    tokens: int
    why: str
    supports: tuple[str, ...] = ()  # ids of the blocks that it rests on, chosen or not


class CutBlock(NamedTuple):
    """A protected block that did not fit whole."""

    id: str
    lines: tuple[int, ...]
    tokens: int  # that were lost
    what: str
    shortened: bool  # else left out


class Recollection(NamedTuple):
    """The answer to one request."""

    blocks: tuple[Recalled, ...]  # in the log's order
    cut: tuple[CutBlock, ...] = ()
    expired: tuple[str, ...] = ()  # the records and rules whose text was left out
    warning: str = ""  # what was wrong with the log

    @property
    def tokens(self) -> int:
        return sum(block.tokens for block in self.blocks)
