"""Importance and support links, as the log's structure shows them."""

import posixpath
import re
from collections.abc import Sequence

from hygiene.recall.model import Entry
from hygiene.recall.terms import identifiers_in
from hygiene.recall.touches import Touches
from hygiene.transcripts.model import Block

_LOOK_BACK = 12
_SHORT_REPLY = 80  # characters; "yes, do that" means nothing without what it answers
_CLUES = 24
_STANDING = re.compile(r"\b(?:always|never|must|do not|don.?t|from now on|remember|make sure)\b", re.I)
# Claude Code puts what the user says on refusing a call into that call's result.
_REFUSAL = ("The user doesn't want to proceed", "the user said:")


def instructs(block: Block) -> bool:
    return block.kind == "user" or (block.failed and block.text.startswith(_REFUSAL[0]) and _REFUSAL[1] in block.text)


def importance(block: Block, touches: Touches) -> float:
    """Standing orders count double; a file's text and the user's words in full; talk and other output half."""
    if block.nested or block.kind in ("thinking", "context", "system", "summary"):
        return 0.25
    if block.kind == "user" and _STANDING.search(block.text):
        return 2.0
    return 1.0 if block.kind == "user" or touches.edits or (touches.reads and not block.failed) else 0.5


def supports(entry: Entry, earlier: Sequence[Entry]) -> list[int]:
    """What a block rests on, within its own turn."""
    turn = []
    for place in range(len(earlier) - 1, max(len(earlier) - _LOOK_BACK, 0) - 1, -1):
        if earlier[place].kind == "user":
            break
        if earlier[place].kind in ("assistant", "tool"):
            turn.append(place)
    if not turn:
        return []
    follows_words = earlier[turn[0]].kind == "assistant"
    outputs = [place for place in turn if earlier[place].kind == "tool" and not earlier[place].edits]
    if entry.kind == "user":
        return turn[:1] if follows_words and len(entry.text) <= _SHORT_REPLY else []
    if entry.kind == "assistant":
        return _evidence(entry, earlier, outputs, turn[0])
    if entry.edits:
        names = [posixpath.basename(path) for path in entry.edits]
        failures = [p for p in outputs if _failed(earlier[p]) and any(name in earlier[p].text for name in names)]
        return failures[:1] + turn[:follows_words]
    return []


def _evidence(remark: Entry, earlier: Sequence[Entry], outputs: list[int], previous: int) -> list[int]:
    """The output that a remark follows, and the one that holds most of the identifiers that it cites."""
    clues = sorted(identifiers_in(remark.text), key=lambda clue: (-len(clue), clue))[:_CLUES]
    found = [previous] if previous in outputs else []
    if clues and outputs:
        texts = {place: earlier[place].text.lower() for place in outputs}
        count, best = max((sum(clue in text for clue in clues), place) for place, text in texts.items())
        if count and best not in found:
            found.append(best)
    return found


def _failed(entry: Entry) -> bool:
    return "\nfailed:\n" in entry.text
