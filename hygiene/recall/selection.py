"""Chooses blocks within a budget, by one of three strategies. No model is called."""

import heapq
import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from hygiene.recall.model import ArchivedBlock, CutBlock, Recalled, block_id, tokens_in
from hygiene.recall.ranking import Ranking
from hygiene.recall.redaction import Redactor
from hygiene.recall.render import ending, excerpt, shows_content
from hygiene.tokens import CHARACTERS_PER_TOKEN

SMALLEST_EXCERPT = 30  # tokens
LONGEST_QUESTION = 150  # tokens

_LINE_NUMBER = re.compile(r"^ *\d+[→\t:-]", re.M)
_SHORTEST_LINE = 12  # shorter ones, such as a closing brace, repeat without being repetition
MOST_CONCERNED = 4
INSTRUCTION = "the user's own words"


class ChosenBlocks:
    """The blocks chosen so far, and the room that is left.

    Every text passes the redactor on its way in. `price` gives the room that a block takes.
    """

    def __init__(
        self,
        entries: Sequence[ArchivedBlock],
        room: int,
        redactor: Redactor,
        price: Callable[[Recalled], int] = lambda block: block.tokens,
    ) -> None:
        self.entries = entries
        self.room = room
        self.chosen: dict[int, Recalled] = {}
        self.shortened: set[int] = set()
        self._redactor = redactor
        self._price = price
        self._texts: dict[int, str] = {}

    def text(self, place: int) -> str:
        """Return a block's text without what has expired; empty if all of it has."""
        if place not in self._texts:
            self._texts[place] = self._redactor.clean(self.entries[place])
        return self._texts[place]

    def loss(self, place: int) -> int:
        """Return the tokens of a block that were not chosen, though they have not expired."""
        entry = self.entries[place]
        if place in self.chosen:
            return tokens_in(self.text(place)) - self.chosen[place].tokens
        return 0 if self._redactor.expired_files(entry) else tokens_in(self._texts.get(place, entry.text))

    def blocks(self) -> tuple[Recalled, ...]:
        return tuple(self.chosen[place] for place in sorted(self.chosen))

    def cost(self, place: int, why: str) -> int:
        return self._price(self._block(place, self.text(place), why))

    def take(self, place: int, why: str, limit: int | None = None) -> bool:
        """Choose a whole block if it fits within the room and the limit. Return whether it did."""
        # Most blocks of a long log are turned away here, before the cost of redacting them.
        if tokens_in(self._texts.get(place, self.entries[place].text)) > self.room:
            return False
        return bool(self.text(place)) and self._put(place, self._block(place, self.text(place), why), limit)

    def take_part(self, place: int, why: str, weights: Mapping[str, float], limit: int) -> bool:
        """Choose an excerpt of a block, of at most `limit` tokens. Return whether one fitted."""
        if place in self.chosen or limit < SMALLEST_EXCERPT:
            return False
        why += "; shortened to fit"
        tokens = min(limit, self.room) - self._price(self._block(place, "", why))
        if tokens < SMALLEST_EXCERPT or not self.text(place):
            return False
        # A price can be higher than the characters suggest, as it is for scripts of three bytes a letter.
        for characters in (tokens * CHARACTERS_PER_TOKEN, tokens * 3, tokens):
            text = excerpt(self.text(place), weights, characters)
            if self.entries[place].kind == "tool" and not shows_content(text):
                return False
            if self._put(place, self._block(place, text, why), limit):
                self.shortened.add(place)
                return True
        return False

    def take_reply(self, place: int, question: int, why: str) -> bool:
        """Choose a short reply with its question, or the end of that; neither if both do not fit."""
        if place in self.chosen or not self.text(place):
            return False
        asked = self.text(question)
        is_long = tokens_in(asked) > LONGEST_QUESTION
        text = ending(asked, LONGEST_QUESTION * CHARACTERS_PER_TOKEN) if is_long else asked
        if asked and question not in self.chosen:
            block = self._block(question, text, f"what {block_id(place)} answers")
            if not self._put(question, block, self.room - self.cost(place, why)):
                return False
            if is_long:
                self.shortened.add(question)
        return self.take(place, why)

    def _block(self, place: int, text: str, why: str) -> Recalled:
        entry = self.entries[place]
        if self.text(place) != entry.text:
            why = f"{self._redactor.clean_text(why)}; expired text left out"
        supports = tuple(map(block_id, entry.supports))
        return Recalled(block_id(place), entry.kind, tuple(entry.lines), text, tokens_in(text), why, supports)

    def _put(self, place: int, block: Recalled, limit: int | None) -> bool:
        cost = self._price(block)
        if place in self.chosen or cost > self.room or (limit is not None and cost > limit):
            return False
        self.chosen[place] = block
        self.room -= cost
        return True


def choose_all(selection: ChosenBlocks) -> None:
    for place in range(len(selection.entries)):
        selection.take(place, "the full history")


def choose_recent(selection: ChosenBlocks) -> None:
    """Choose the end of the log. A block that is larger than the whole budget is stepped over."""
    budget = selection.room
    for place in reversed(range(len(selection.entries))):
        if 0 < tokens_in(selection.text(place)) <= budget and not selection.take(place, "recent"):
            return


class _Queued(NamedTuple):
    """A block that waits its turn. The heap gives the least first, so worth and place are negated."""

    minus_worth: float  # as last weighed
    minus_place: int
    whole_worth: float  # if none of its lines had been shown
    why: str  # empty unless it supports a chosen block


class GraphChoice:
    """Chooses protected blocks, then those that the request names, then the rest by worth, with supports."""

    def __init__(
        self,
        ranking: Ranking,
        selection: ChosenBlocks,
        among: Collection[int] | None = None,
        known: Container[int] = (),
    ) -> None:
        """Choose only `among` some places, if given. The `known` ones count as answers, but are not given again."""
        self.ranking = ranking
        self.selection = selection
        self._among = range(len(selection.entries)) if among is None else among
        self._open = {place for place in self._among if place not in known}
        self.protected = self._find_protected()
        self._named = {place: why for place, why in ranking.named(self._among).items() if place in self._open}
        self._queue: list[_Queued] = []
        self._smallest = min([SMALLEST_EXCERPT, *ranking.tokens])
        self._lines: set[str] = set()

    def choose(self) -> None:
        """Fill the room."""
        self._take_protected()
        self._take_named_within(self.selection.room)
        self._take_by_worth(self._open)

    def choose_concerned(self) -> None:
        """Choose only what bears on the request, however much room is left."""
        self._take_named_within(self.selection.room)
        concerned = [place for place in self.ranking.concerned() if place in self._among]
        self._take_by_worth(self._open.intersection(concerned[:MOST_CONCERNED]))

    def cut(self) -> tuple[CutBlock, ...]:
        """Return the protected blocks that were shortened or left out."""
        cuts = []
        for place, what in sorted(self.protected.items()):
            lost = self.selection.loss(place)
            if lost > 0:
                lines = tuple(self.selection.entries[place].lines)
                cuts.append(CutBlock(block_id(place), lines, lost, what, shortened=place in self.selection.chosen))
        return tuple(cuts)

    def _find_protected(self) -> dict[int, str]:
        """Return the user's own words and each file's last edit, each with what it is."""
        protected = {place: INSTRUCTION for place in self._open if self.selection.entries[place].instructs}
        for path, place in self.ranking.last_edits.items():
            if place in protected:
                protected[place] += f", {path}"
            elif place in self._open:
                protected[place] = f"last edit of {path}"
        return protected

    def _take_protected(self) -> None:
        """Take the latest edit, the user's words whole and then shortened, and then the other last edits."""
        by_worth = sorted(self.protected, key=lambda place: (-self.ranking.worth[place], -place))
        instructions = [place for place in by_worth if self.protected[place] == INSTRUCTION]
        all_fit = self._all_fit(by_worth)
        if not all_fit:
            self._take_latest_edit()
            if self._all_fit(instructions):
                for place in instructions:
                    self._take(place)
            # Something must go in any case, so what the request names is not starved: it may have a third.
            self._take_named_within(self.selection.room // 3)
        for places, may_shorten in ((instructions, False), (instructions, True), (by_worth, False)):
            for place in places:
                if all_fit or self.selection.room >= self._smallest:
                    self._take(place, part=self.selection.room // 2 if may_shorten else 0)

    def _take_latest_edit(self) -> None:
        """Take the last edit of all, which shows where the work stopped, in at most a quarter of the room."""
        edits = [place for place in self.ranking.last_edits.values() if place in self.protected]
        if not edits:
            return
        place, share = max(edits), self.selection.room // 4
        why = self._why(place)
        if self.selection.take(place, why, share) or self.selection.take_part(place, why, self.ranking.weights, share):
            self._follow(place, self.ranking.content[place])

    def _take_by_worth(self, places: Iterable[int]) -> None:
        """Take the worthiest blocks until the room is full."""
        worth = self.ranking.worth
        self._queue += [_Queued(-worth[place], -place, worth[place], "") for place in places]
        heapq.heapify(self._queue)
        while self._queue and self.selection.room >= self._smallest:
            self._consider(heapq.heappop(self._queue))

    def _consider(self, queued: _Queued) -> None:
        """Take a block, drop it, or queue it again: it loses worth as others show its lines (lazy greedy)."""
        place = -queued.minus_place
        part = self._excerpt_size(queued)
        too_large = self.ranking.tokens[place] > self.selection.room and not part
        if too_large or place in self.selection.chosen:
            return
        worth = queued.whole_worth
        if place not in self.ranking.latest:
            worth *= self._novelty(place)
        if self._queue and worth < min(-queued.minus_worth, -self._queue[0].minus_worth):
            heapq.heappush(self._queue, queued._replace(minus_worth=-worth))
        elif queued.why:
            # Halved for a support's own supports, so that a chain fades out.
            self._take(place, queued.why, worth / 2, part)
        else:
            self._take(place, self.ranking.reason(place), part=part)

    def _excerpt_size(self, queued: _Queued) -> int:
        """Return the tokens that an excerpt may take; 0 unless the block is a support or shows a file."""
        half = self.selection.room // 2
        may_shorten = queued.why or -queued.minus_place in self.ranking.file_of
        return half if may_shorten and half >= SMALLEST_EXCERPT else 0

    def _all_fit(self, places: list[int]) -> bool:
        room = self.selection.room
        for place in places:
            room -= self.selection.cost(place, self._why(place))
            if room < 0:
                return False
        return True

    def _take_named_within(self, share: int) -> None:
        """Take what the request names, whole and then shortened, in at most `share` tokens."""
        selection, floor = self.selection, self.selection.room - share
        top = max(self.ranking.worth, default=0.0)
        for place in self._named:
            if place in selection.chosen or selection.take(place, self._why(place), selection.room - floor):
                self._follow(place, top)
        for place in self._named:
            if selection.take_part(place, self._why(place), self.ranking.weights, (selection.room - floor) * 2 // 3):
                self._follow(place, self.ranking.content[place])

    def _why(self, place: int) -> str:
        protected = f"protected: {self.protected[place]}" if place in self.protected else ""
        return "; ".join(filter(None, (protected, self._named.get(place))))

    def _take(self, place: int, why: str = "", worth: float | None = None, part: int = 0) -> None:
        """Take a whole block if it fits, else `part` tokens of it."""
        why = self._why(place) or why
        selection, question = self.selection, self.selection.entries[place].answers
        if question is not None and question in self._open:
            taken = selection.take_reply(place, question, why)
        else:
            taken = selection.take(place, why) or selection.take_part(place, why, self.ranking.weights, part)
        if taken:
            self._follow(place, self.ranking.content[place] if worth is None else worth)

    def _follow(self, place: int, worth: float) -> None:
        """Note the lines of a chosen block, and queue its supports at its worth."""
        self._lines |= _lines_of(self.selection.chosen[place].text)
        for support in self.selection.entries[place].supports:
            if support in self._open:
                heapq.heappush(self._queue, _Queued(-worth, -support, worth, f"supports {block_id(place)}"))

    def _novelty(self, place: int) -> float:
        """Return the share of a block's lines that no chosen block shows."""
        lines = _lines_of(self.selection.entries[place].text)
        return len(lines - self._lines) / len(lines) if lines else 1.0


def _lines_of(text: str) -> set[str]:
    return {line for line in map(str.strip, _LINE_NUMBER.sub("", text).split("\n")) if len(line) >= _SHORTEST_LINE}
