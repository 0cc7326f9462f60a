"""The blocks chosen so far, and the room that is left."""

from collections.abc import Callable, Mapping, Sequence

from hygiene.recall.excerpt import excerpt
from hygiene.recall.model import Entry, Recalled, block_id, tokens_in
from hygiene.recall.redaction import Redactor
from hygiene.tokens import CHARACTERS_PER_TOKEN

SMALLEST_EXCERPT = 30  # tokens


class Basket:
    """Every text passes the redactor on its way in. `price` is the room that a block takes."""

    def __init__(
        self,
        entries: Sequence[Entry],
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
        """Empty if all of it has expired."""
        if place not in self._texts:
            self._texts[place] = self._redactor.clean(self.entries[place])
        return self._texts[place]

    def loss(self, place: int) -> int:
        """The tokens of a block that are not in the basket, though they have not expired."""
        entry = self.entries[place]
        if place in self.chosen:
            return tokens_in(self.text(place)) - self.chosen[place].tokens
        return 0 if self._redactor.expired_files(entry) else tokens_in(self._texts.get(place, entry.text))

    def blocks(self) -> tuple[Recalled, ...]:
        return tuple(self.chosen[place] for place in sorted(self.chosen))

    def cost(self, place: int, why: str) -> int:
        return self._price(self._block(place, self.text(place), why))

    def take(self, place: int, why: str, limit: int | None = None) -> bool:
        """The whole block, if it fits within the room and the limit."""
        # Most blocks of a long log are turned away here, before the cost of redacting them.
        if tokens_in(self._texts.get(place, self.entries[place].text)) > self.room:
            return False
        return bool(self.text(place)) and self._put(place, self._block(place, self.text(place), why), limit)

    def take_part(self, place: int, why: str, weights: Mapping[str, float], limit: int) -> bool:
        if place in self.chosen or limit < SMALLEST_EXCERPT:
            return False
        why += "; shortened to fit"
        tokens = min(limit, self.room) - self._price(self._block(place, "", why))
        if tokens < SMALLEST_EXCERPT or not self.text(place):
            return False
        # A price can be higher than the characters suggest, as it is for scripts of three bytes a letter.
        for characters in (tokens * CHARACTERS_PER_TOKEN, tokens * 3, tokens):
            text = excerpt(self.text(place), weights, characters)
            if self._put(place, self._block(place, text, why), limit):
                self.shortened.add(place)
                return True
        return False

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
