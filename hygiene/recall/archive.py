"""Every block of a conversation, with its terms, its importance and the earlier blocks that it rests on."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hygiene.recall.model import ArchivedBlock, Rename
from hygiene.recall.render import render_block
from hygiene.recall.terms import definitions_in, identifiers_in, terms_in
from hygiene.recall.touches import Touches, touches_of
from hygiene.transcripts.model import LogBlock, Transcript

_LOOK_BACK = 12
_SHORT_REPLY = 80  # characters; "yes, do that" means nothing without what it answers
_CLUES = 24
_LASTING_ORDER = re.compile(r"\b(?:always|never|must|do not|don.?t|from now on|remember|make sure)\b", re.I)
_REPLY = re.compile(
    r"\W*(?:y|yes|yeah|yep|no|nope|ok|okay|sure|agreed|go ahead|go for it|sounds good|both|neither|all of them"
    r"|(?:please |let.s )?(?:do|go with|take) (?:it|that|so|both|all|them|#?\d|option|the (?:first|second|last))"
    r"|option \w|the (?:first|second|third|last|former|latter)|#?\d)\b|\W*\w{1,3}\W*\Z",
    re.I,
)
# Claude Code puts what the user says on refusing a call into that call's result.
_REFUSAL = ("The user doesn't want to proceed", "the user said:")


@dataclass
class Archive:
    """A conversation's blocks, with an inverted index of their terms. It grows with the log."""

    entries: list[ArchivedBlock] = field(default_factory=list)
    renames: list[Rename] = field(default_factory=list)
    compactions: list[int] = field(default_factory=list)  # lines of the log
    flaws: dict[str, int] = field(default_factory=dict)
    cwd: str = ""
    # The places of the blocks that hold each term, written out in a string because that loads many times faster.
    postings: dict[str, str] = field(default_factory=dict)

    def extend(self, transcript: Transcript, lines_before: int = 0) -> None:
        """Add the next part of the log."""
        self.cwd = self.cwd or transcript.cwd
        self.compactions += [line + lines_before for line in transcript.compactions]
        for flaw, number in transcript.flaws.items():
            self.flaws[flaw] = self.flaws.get(flaw, 0) + number
        added: dict[str, list[str]] = {}
        for block in transcript.blocks:
            place = f" {len(self.entries)}"
            for term in self._add(block, lines_before):
                added.setdefault(term, []).append(place)
        for term, places in added.items():
            self.postings[term] = self.postings.get(term, "") + "".join(places)

    def holding(self, term: str) -> set[int]:
        """Return the places of the blocks that hold a term."""
        return set(map(int, self.postings.get(term, "").split()))

    def count(self, term: str) -> int:
        """Return the number of blocks that hold a term."""
        return self.postings.get(term, "").count(" ")

    def _add(self, block: LogBlock, lines_before: int) -> set[str]:
        """Add a block, and return its terms."""
        touches = touches_of(block, len(self.entries), self.cwd) if block.kind == "tool" else Touches([], [], [])
        text = render_block(block)
        entry = ArchivedBlock(
            kind=block.kind,
            lines=[line + lines_before for line in block.lines],
            text=text,
            importance=_importance(block, touches),
            reads=touches.reads,
            edits=touches.edits,
            instructs=_instructs(block),
        )
        supports = _supports(entry, self.entries)
        answers = supports[0] if supports and _is_mere_reply(entry) else None
        self.entries.append(entry._replace(supports=supports, answers=answers))
        self.renames += touches.renames
        return terms_in(text) | definitions_in(text)


def is_lasting_order(text: str) -> bool:
    """Whether a message is worded to hold beyond the task at hand."""
    return bool(_LASTING_ORDER.search(text))


def _instructs(block: LogBlock) -> bool:
    """Whether a block holds the user's own words."""
    if block.kind == "user":
        return True
    opening, quotation = _REFUSAL
    return block.failed and block.text.startswith(opening) and quotation in block.text


def _is_mere_reply(entry: ArchivedBlock) -> bool:
    """Whether a message of the user's agrees, refuses or picks, and so means nothing without what it answers."""
    return entry.kind == "user" and bool(_REPLY.match(entry.text))


def _importance(block: LogBlock, touches: Touches) -> float:
    """Weigh a block: lasting orders count double; a file's text and the user's words in full; other output half."""
    if block.nested or block.kind in ("thinking", "context", "system", "summary"):
        return 0.25
    if block.kind == "user":
        return 2.0 if is_lasting_order(block.text) else 1.0
    shows_a_file = touches.reads and not block.failed
    return 1.0 if touches.edits or shows_a_file else 0.5


def _supports(entry: ArchivedBlock, earlier: Sequence[ArchivedBlock]) -> list[int]:
    """Return the places of the blocks that a block rests on, within its own turn."""
    turn = _turn_so_far(earlier)
    if not turn:
        return []
    previous = turn[0]
    remark_before = [previous] if earlier[previous].kind == "assistant" else []
    if entry.kind == "user":
        return remark_before if len(entry.text) <= _SHORT_REPLY else []
    outputs = [place for place in turn if earlier[place].kind == "tool" and not earlier[place].edits]
    if entry.kind == "assistant":
        return _evidence(entry, earlier, outputs, previous)
    if entry.edits:
        return _failure_mended(entry, earlier, outputs) + remark_before
    return []


def _turn_so_far(earlier: Sequence[ArchivedBlock]) -> list[int]:
    """Return the places of the agent's last remarks and calls since the user spoke, the latest first."""
    turn = []
    for place in reversed(range(len(earlier))[-_LOOK_BACK:]):
        if earlier[place].kind == "user":
            break
        if earlier[place].kind in ("assistant", "tool"):
            turn.append(place)
    return turn


def _evidence(remark: ArchivedBlock, earlier: Sequence[ArchivedBlock], outputs: list[int], previous: int) -> list[int]:
    """Return the output that a remark follows, and the one that holds most of the identifiers that it cites."""
    clues = sorted(identifiers_in(remark.text), key=lambda clue: (-len(clue), clue))[:_CLUES]
    found = [previous] if previous in outputs else []
    if clues and outputs:
        texts = {place: earlier[place].text.lower() for place in outputs}
        count, best = max((sum(clue in text for clue in clues), place) for place, text in texts.items())
        if count and best not in found:
            found.append(best)
    return found


def _failure_mended(edit: ArchivedBlock, earlier: Sequence[ArchivedBlock], outputs: list[int]) -> list[int]:
    """Return the latest failed call that names a file of an edit, if there is one."""
    names = [posixpath.basename(path) for path in edit.edits]
    for place in outputs:
        text = earlier[place].text
        if "\nfailed:\n" in text and any(name in text for name in names):
            return [place]
    return []
