"""Every block of a conversation, with what choosing needs to know about it."""

from dataclasses import dataclass, field

from hygiene.recall import structure
from hygiene.recall.model import Entry, Rename
from hygiene.recall.spelling import spell
from hygiene.recall.terms import definitions_in, terms_in
from hygiene.recall.touches import Touches, touches_of
from hygiene.transcripts.model import Block, Transcript


@dataclass
class Archive:
    entries: list[Entry] = field(default_factory=list)
    renames: list[Rename] = field(default_factory=list)
    compactions: list[int] = field(default_factory=list)  # lines of the log
    flaws: dict[str, int] = field(default_factory=dict)
    cwd: str = ""
    # The places of the blocks that hold each term, spelt out in a string because that loads many times faster.
    postings: dict[str, str] = field(default_factory=dict)

    def extend(self, transcript: Transcript, lines_before: int = 0) -> None:
        """Adds the next part of the log."""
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
        """The places of the blocks that hold a term."""
        return set(map(int, self.postings.get(term, "").split()))

    def count(self, term: str) -> int:
        return self.postings.get(term, "").count(" ")

    def _add(self, block: Block, lines_before: int) -> set[str]:
        touches = touches_of(block, len(self.entries), self.cwd) if block.kind == "tool" else Touches([], [], [])
        text = spell(block)
        entry = Entry(
            kind=block.kind,
            lines=[line + lines_before for line in block.lines],
            text=text,
            importance=structure.importance(block, touches),
            reads=touches.reads,
            edits=touches.edits,
            instructs=structure.instructs(block),
        )
        self.entries.append(entry._replace(supports=structure.supports(entry, self.entries)))
        self.renames += touches.renames
        return terms_in(text) | definitions_in(text)
