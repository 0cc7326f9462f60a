"""Works out how rules come out of one file, and the place that each will remember."""

from bisect import bisect_left
from collections.abc import Sequence

from hygiene.documents.blocks import Document
from hygiene.documents.markdown import parse
from hygiene.edits.cuts import Cut, safe_cuts, without
from hygiene.edits.extent import extent
from hygiene.edits.obstacles import next_rule_line, safety_line
from hygiene.edits.places import Outline, Place, mark
from hygiene.edits.put_back import put_back
from hygiene.rules.absolute.safeguards import find_safeguards
from hygiene.rules.directives import managed_blocks
from hygiene.rules.model import InstructionFile, Rule
from hygiene.survey.model import Survey

_MAX_EARLIER = 20


class Lifting:
    def __init__(self, survey: Survey, file: InstructionFile, rules: Sequence[Rule], *, named: bool) -> None:
        """`named` says that a person picked these very rules."""
        self.survey, self.file, self.named = survey, file, named
        self.document = parse(survey.tree.read(file.path))
        self.managed = [line for first, last, _ in managed_blocks(self.document) for line in (first, last)]
        self.guards = list(find_safeguards(self.document))
        extents = {rule: extent(self.document, rule) for rule in rules}
        self.refused = {rule: why for rule, lines in extents.items() if (why := self._obstacle(rule, lines))}
        wanted = [lines for rule, lines in extents.items() if rule not in self.refused]
        cuts = {cut.lines: cut for cut in safe_cuts(self.document, wanted)}
        self.cuts = {rule: cuts[lines] for rule, lines in extents.items() if lines in cuts and rule not in self.refused}
        for rule in rules:
            if rule not in self.cuts:
                self.refused.setdefault(rule, "the lines around it would read differently without it")

    def rest(self) -> str:
        return "\n".join(without(self.document.lines, list(self.cuts.values())))

    def places(self, earlier: Sequence[Place]) -> dict[Rule, Place]:
        """As the file would be with the neighbours that were swept `earlier`, so that they keep their order."""
        document, numbers = self._with_neighbours(earlier)
        cuts = sorted(self.cuts.values(), key=lambda cut: cut.lines.start)
        ranges = {cut: range(numbers[cut.lines.start], numbers[cut.lines[-1]] + 1) for cut in cuts}
        places = Outline(document).places(self.file.path, {ranges[cut]: self._text(cut, cuts) for cut in cuts})
        return {rule: places[ranges[cut]] for rule, cut in self.cuts.items()}

    def _text(self, cut: Cut, cuts: list[Cut]) -> str:
        """A rule inside it that goes too has a record of its own."""
        start, stop = cut.lines.start, cut.lines.stop
        first, last = (bisect_left(cuts, line, key=lambda other: other.lines.start) for line in (start + 1, stop))
        return "\n".join(without(self.document.lines[start - 1 : stop - 1], cuts[first:last], start))

    def _with_neighbours(self, earlier: Sequence[Place]) -> tuple[Document, dict[int, int]]:
        """Also gives the number there of each line at which a cut starts or ends."""
        document = self.document
        numbers = {number: number for cut in self.cuts.values() for number in (cut.lines.start, cut.lines[-1])}
        marks = {mark(document.lines[number - 1]) for number in numbers}
        near = [place for place in earlier if marks.intersection(f"{place.before} {place.after}".split())]
        if any(rule.block_kind == "heading" for rule in self.cuts):
            # The last rule under a heading knows nothing of the section that follows.
            near += (place for place in earlier if not place.after and place not in near)
        for place in sorted(near[:_MAX_EARLIER], key=lambda place: place.line):
            back = put_back(document, place)
            if back and back.found == "neighbours":
                shift = len(back.document.lines) - len(document.lines)
                numbers = {old: new + shift * (new > back.follows) for old, new in numbers.items()}
                document = back.document
        return document, numbers

    def _obstacle(self, rule: Rule, lines: range) -> str:
        if managed := [line for line in self.managed if line in lines]:
            return f"it also holds a block that a tool manages, on line {managed[0]}"
        rules = self.file.rules
        first, last = (bisect_left(rules, line, key=lambda r: r.span.line) for line in (lines.start, lines.stop))
        inside = [other for other in rules[first:last] if other.span != rule.span]
        leased = (other for other in inside if other.lease_spans)
        if held := [other for other in leased if self.survey.rule_item(self.file.path, other).state != "expired"]:
            return f"it also holds a rule with a lease of its own, on line {held[0].span.line}"
        first, last = (bisect_left(self.guards, line, key=lambda g: g.line) for line in (lines.start, lines.stop))
        if line := safety_line(rule, inside, self.guards[first:last], lines, named=self.named):
            return f"it also holds a safety rule, on line {line}"
        if line := next_rule_line(self.document, rule):
            return f"another rule may go on in the same paragraph, on line {line}"
        return ""
