"""Choosing blocks within a budget. No model is called."""

import heapq
import re
from collections.abc import Collection, Container, Iterable

from hygiene.recall.basket import SMALLEST_EXCERPT, Basket
from hygiene.recall.model import Cut, block_id, tokens_in
from hygiene.recall.ranking import Ranking

_LINE_NUMBER = re.compile(r"^ *\d+[→\t:-]", re.M)
_SHORTEST_LINE = 12  # shorter ones, such as a closing brace, repeat without being repetition
MOST_CONCERNED = 4
INSTRUCTION = "the user's own words"


def choose_all(basket: Basket) -> None:
    for place in range(len(basket.entries)):
        basket.take(place, "the full history")


def choose_recent(basket: Basket) -> None:
    """The end of the log. A block that is larger than the whole budget is stepped over."""
    budget = basket.room
    for place in reversed(range(len(basket.entries))):
        if 0 < tokens_in(basket.text(place)) <= budget and not basket.take(place, "recent"):
            return


class GraphChoice:
    """Protected blocks, then those that the request names, then the rest by worth, each with its supports."""

    def __init__(
        self, ranking: Ranking, basket: Basket, among: Collection[int] | None = None, known: Container[int] = ()
    ) -> None:
        """Chooses `among` some places if given. The `known` ones count as answers, but are not given again."""
        self.ranking = ranking
        self.basket = basket
        self._among = range(len(basket.entries)) if among is None else among
        self._open = {place for place in self._among if place not in known}
        self.protected = {place: INSTRUCTION for place in self._open if basket.entries[place].instructs}
        for path, place in ranking.last_edits.items():
            if place in self._open:
                earlier = self.protected.get(place)
                self.protected[place] = f"{earlier}, {path}" if earlier else f"last edit of {path}"
        self._named = {place: why for place, why in ranking.named(self._among).items() if place in self._open}
        self._queue: list[tuple[float, int, float, str]] = []  # minus worth now, minus place, worth if all new, why
        self._smallest = min([SMALLEST_EXCERPT, *ranking.tokens])
        self._lines: set[str] = set()

    def choose(self) -> None:
        self._take_protected()
        self._take_named_within(self.basket.room)
        self._take_by_worth(self._open)

    def choose_concerned(self) -> None:
        """Only what bears on the request, however much room is left."""
        self._take_named_within(self.basket.room)
        concerned = [place for place in self.ranking.concerned() if place in self._among]
        self._take_by_worth(self._open.intersection(concerned[:MOST_CONCERNED]))

    def _take_protected(self) -> None:
        basket, worth = self.basket, self.ranking.worth
        order = sorted(self.protected, key=lambda place: (-worth[place], -place))
        instructions = [place for place in order if self.protected[place] == INSTRUCTION]
        if not (all_fit := self._all_fit(order)):
            for place in instructions if self._all_fit(instructions) else ():
                self._take(place)
            # Something must go in any case, so what the request names is not starved: it may have a third.
            self._take_named_within(basket.room // 3)
        for places, divisible in ((instructions, False), (instructions, True), (order, False)):
            for place in places:
                if basket.room >= self._smallest or all_fit:
                    self._take(place, part=basket.room // 2 if divisible else 0)

    def _take_by_worth(self, places: Iterable[int]) -> None:
        """Lazy greedy: a block loses worth as others show its lines, and is weighed again when it comes up."""
        self._queue += [(-self.ranking.worth[place], -place, self.ranking.worth[place], "") for place in places]
        heapq.heapify(self._queue)
        while self._queue and self.basket.room >= self._smallest:
            minus_worth, minus_place, whole_worth, why = heapq.heappop(self._queue)
            place = -minus_place
            half = self.basket.room // 2
            divisible = half >= SMALLEST_EXCERPT and (why or place in self.ranking.file_of)
            if place in self.basket.chosen or (self.ranking.tokens[place] > self.basket.room and not divisible):
                continue
            worth = whole_worth * (1.0 if place in self.ranking.latest else self._novelty(place))
            if worth < -minus_worth and self._queue and worth < -self._queue[0][0]:
                heapq.heappush(self._queue, (-worth, minus_place, whole_worth, why))
            else:
                reason = why or self.ranking.reason(place)
                # Halved for a support's own supports, so that a chain fades out.
                self._take(place, reason, worth / 2 if why else None, part=half if divisible else 0)

    def cut(self) -> tuple[Cut, ...]:
        basket = self.basket
        return tuple(
            Cut(block_id(place), tuple(basket.entries[place].lines), lost, what, place in basket.chosen)
            for place, what in sorted(self.protected.items())
            if (lost := basket.loss(place)) > 0
        )

    def _all_fit(self, places: list[int]) -> bool:
        room = self.basket.room
        return all((room := room - self.basket.cost(place, self._why(place))) >= 0 for place in places)

    def _take_named_within(self, share: int) -> None:
        basket, floor = self.basket, self.basket.room - share
        top = max(self.ranking.worth, default=0.0)
        for place in self._named:
            if place in basket.chosen or basket.take(place, self._why(place), basket.room - floor):
                self._follow(place, top)
        for place in self._named:
            if basket.take_part(place, self._why(place), self.ranking.weights, (basket.room - floor) * 2 // 3):
                self._follow(place, self.ranking.content[place])

    def _why(self, place: int) -> str:
        protected = f"protected: {self.protected[place]}" if place in self.protected else ""
        return "; ".join(filter(None, (protected, self._named.get(place))))

    def _take(self, place: int, why: str = "", worth: float | None = None, part: int = 0) -> None:
        """The whole block if it fits, else `part` tokens of it."""
        why = self._why(place) or why
        if self.basket.take(place, why) or self.basket.take_part(place, why, self.ranking.weights, part):
            self._follow(place, self.ranking.content[place] if worth is None else worth)

    def _follow(self, place: int, worth: float) -> None:
        """Notes the lines of a chosen block, and queues its supports at its worth."""
        self._lines |= _lines_of(self.basket.chosen[place].text)
        for support in self.basket.entries[place].supports:
            if support in self._open:
                heapq.heappush(self._queue, (-worth, -support, worth, f"supports {block_id(place)}"))

    def _novelty(self, place: int) -> float:
        lines = _lines_of(self.basket.entries[place].text)
        return len(lines - self._lines) / len(lines) if lines else 1.0


def _lines_of(text: str) -> set[str]:
    return {line for line in map(str.strip, _LINE_NUMBER.sub("", text).split("\n")) if len(line) >= _SHORTEST_LINE}
