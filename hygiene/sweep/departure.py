"""What a file is left with when lines are cut from it, and the place that each cut remembers."""

from collections.abc import Iterable, Sequence

from hygiene.documents.blocks import Document
from hygiene.repo.draft import LINE_END
from hygiene.repo.text import decode_output
from hygiene.repo.tree import Tree
from hygiene.sweep.cuts import Cut, without
from hygiene.sweep.extent import starting_in
from hygiene.sweep.insertion import put_back
from hygiene.sweep.line_ends import remember_line_ends
from hygiene.sweep.places import Place, mark, remember_places

_MAX_EARLIER_NEIGHBOURS = 20  # to put back for a moment, as each takes a parse of the file


class Departure:
    """Some cuts that leave one file together."""

    def __init__(self, tree: Tree, path: str, document: Document, cuts: Iterable[Cut]) -> None:
        self.tree = tree
        self.path = path
        self.document = document
        self.cuts = sorted(cuts, key=lambda cut: cut.lines.start)

    def remaining_text(self) -> str:
        return "\n".join(without(self.document.lines, self.cuts))

    def places(self, earlier: Sequence[Place]) -> dict[Cut, Place]:
        """Each cut's place, as if its neighbours among those swept `earlier` were there, to keep the order."""
        document, moved_to = self._with_neighbours(earlier)
        lines = {cut: range(moved_to[cut.lines.start], moved_to[cut.lines[-1]] + 1) for cut in self.cuts}
        places = remember_places(self.path, document, {lines[cut]: self._own_text(cut) for cut in self.cuts})
        ends = LINE_END.findall(decode_output(self.tree.read_bytes(self.path)))
        return {cut: self._with_line_ends(places[lines[cut]], cut, ends) for cut in self.cuts}

    def _with_line_ends(self, place: Place, cut: Cut, ends: list[str]) -> Place:
        return place._replace(line_ends=remember_line_ends(self.document.lines, ends, cut.lines, place.text))

    def _own_text(self, cut: Cut) -> str:
        """A cut's text, less the rules inside it that leave too: each of those has a record of its own."""
        start, stop = cut.lines.start, cut.lines.stop
        inner = starting_in(cut.lines[1:], self.cuts, lambda other: other.lines.start)
        return "\n".join(without(self.document.lines[start - 1 : stop - 1], inner, first=start))

    def _with_neighbours(self, earlier: Sequence[Place]) -> tuple[Document, dict[int, int]]:
        """The file with the cuts' swept neighbours put back, and the number there of each cut's first and last line."""
        document = self.document
        moved_to = {number: number for number in self._edges()}
        for place in self._neighbours_among(earlier):
            insertion = put_back(document, place)
            if not insertion or insertion.found_by != "neighbours":
                continue
            added = len(insertion.document.lines) - len(document.lines)
            moved_to = {old: now + added if now > insertion.follows else now for old, now in moved_to.items()}
            document = insertion.document
        return document, moved_to

    def _neighbours_among(self, earlier: Sequence[Place]) -> list[Place]:
        """The swept rules that may have stood next to a cut, in the order of their lines."""
        marks = {mark(self.document.lines[number - 1]) for number in self._edges()}
        near = [place for place in earlier if not marks.isdisjoint(place.before.split() + place.after.split())]
        if self._takes_a_heading():
            # The last rule under a heading knows nothing of the section that follows.
            near += (place for place in earlier if not place.after and place not in near)
        return sorted(near[:_MAX_EARLIER_NEIGHBOURS], key=lambda place: place.line)

    def _takes_a_heading(self) -> bool:
        headings = [block.line for block in self.document.blocks if block.kind == "heading"]
        return any(starting_in(cut.lines, headings, int) for cut in self.cuts)

    def _edges(self) -> set[int]:
        """The numbers of the lines at which a cut starts or ends."""
        return {number for cut in self.cuts for number in (cut.lines.start, cut.lines[-1])}
