"""Moves rules out of their files into records, for `sweep` and `retire`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hygiene.documents.blocks import Document
from hygiene.documents.markdown import parse
from hygiene.errors import HygieneError
from hygiene.repo.draft import Draft
from hygiene.rules.model import InstructionFile, Rule
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep.cuts import Cut, safe_cuts, without
from hygiene.sweep.extent import Obstacles, extent, starting_in
from hygiene.sweep.places import Place, mark, remember_places
from hygiene.sweep.record import SweptRules
from hygiene.sweep.restore import put_back
from hygiene.sweep.sites import Site, by_file

_MAX_EARLIER_NEIGHBOURS = 20  # to put back for a moment, as each takes a parse of the file
_MAX_ECHOES = 200  # rules of one file to look for afterwards, as each takes a pass over it


class RemovedRules(NamedTuple):
    """What came of moving rules out."""

    survey: Survey  # afterwards
    records: dict[str, str]  # the path of each rule's record, by the rule's key
    sites: list[Site]  # the copies that left
    refusals: list[str]  # why each of the others stays


def remove_rules(survey: Survey, draft: Draft, sites: Sequence[Site], *, for_good: bool = False) -> RemovedRules:
    """Move those of the rules that can leave their files into records. `for_good` is for a person's `retire`."""
    swept = SweptRules(survey, draft)
    plans, refusals = _plan(survey, swept, sites, named=for_good)
    leaving: dict[str, dict[Site, Place]] = {}
    for plan in plans:
        for rule, place in plan.places(swept.absent_from(plan.path)).items():
            leaving.setdefault(rule.key, {})[Site(plan.path, rule)] = place

    # Records are written before the files that lose the text, so a kill leaves it in both, never in neither.
    records = {}
    for key, copies in leaving.items():
        first = next(iter(copies))
        lease = survey.rule_item(first.path, first.rule).verdict.lease
        records[key] = swept.store(key, lease, list(copies.values()), for_good=for_good)
    for plan in plans:
        draft.write(plan.path, plan.remaining_text())

    after = resurvey(survey, draft) if records else survey
    _require_readable(after, records)
    return RemovedRules(after, records, [site for copies in leaving.values() for site in copies], refusals)


def _plan(
    survey: Survey, swept: SweptRules, sites: Sequence[Site], *, named: bool
) -> tuple[list["RemovalPlan"], list[str]]:
    """A plan for each file, and why each rule that cannot leave stays."""
    free, refusals = [], []
    for site in sites:
        if rival := swept.rival(site.rule.key):
            refusals.append(f"{site} was left, as its id is taken by {rival}; give the rule another id")
        else:
            free.append(site)
    files = {file.path: file for file in survey.whole.files}
    plans = [RemovalPlan(survey, files[path], rules, named=named) for path, rules in by_file(free).items()]
    for plan in plans:
        for rule, why in plan.refused.items():
            refusals.append(f"{Site(plan.path, rule)} was left, as {why}; split it, so that the rule stands on its own")
    return plans, refusals


def _require_readable(after: Survey, records: dict[str, str]) -> None:
    """Raise HygieneError unless each record reads back. Text leaves a file only for one that does."""
    keys = {record.path: record.id for record in after.records if record.swept_from}
    for key, path in records.items():
        failure = f"{path} could not be read back, so no rule was moved"
        if path in after.problems:
            raise HygieneError(f"{failure}: {after.problems[path][0].cause}")
        if keys.get(path) != key:
            raise HygieneError(f"{failure}: it is excluded, or taken for a template")


class RemovalPlan:
    """How rules come out of one file, and the place that each will remember."""

    def __init__(self, survey: Survey, file: InstructionFile, rules: Sequence[Rule], *, named: bool) -> None:
        """`named` says that a person picked these very rules."""
        self.path = file.path
        self.document = parse(survey.tree.read(file.path))
        self.cuts: dict[Rule, Cut] = {}
        self.refused: dict[Rule, str] = {}  # why each of the others stays

        obstacles = Obstacles(survey, file, self.document, named=named)
        wanted: dict[Rule, range] = {}
        for rule in rules:
            lines = extent(self.document, rule)
            if why := obstacles.why_it_stays(rule, lines):
                self.refused[rule] = why
            else:
                wanted[rule] = lines

        safe = {cut.lines: cut for cut in safe_cuts(self.document, list(wanted.values()))}
        for rule, lines in wanted.items():
            if lines in safe:
                self.cuts[rule] = safe[lines]
            else:
                self.refused[rule] = "the lines around it would read differently without it"

    def remaining_text(self) -> str:
        return "\n".join(without(self.document.lines, list(self.cuts.values())))

    def places(self, earlier: Sequence[Place]) -> dict[Rule, Place]:
        """Each leaving rule's place, as if its neighbours among those swept `earlier` were there, to keep the order."""
        document, moved_to = self._with_neighbours(earlier)
        cuts = sorted(self.cuts.values(), key=lambda cut: cut.lines.start)
        lines = {cut: range(moved_to[cut.lines.start], moved_to[cut.lines[-1]] + 1) for cut in cuts}
        places = remember_places(self.path, document, {lines[cut]: self._own_text(cut, cuts) for cut in cuts})
        return {rule: places[lines[cut]] for rule, cut in self.cuts.items()}

    def _own_text(self, cut: Cut, all_cuts: list[Cut]) -> str:
        """A cut's text, less the rules inside it that leave too: each of those has a record of its own."""
        start, stop = cut.lines.start, cut.lines.stop
        inner = starting_in(cut.lines[1:], all_cuts, lambda other: other.lines.start)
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
        if any(rule.block_kind == "heading" for rule in self.cuts):
            # The last rule under a heading knows nothing of the section that follows.
            near += (place for place in earlier if not place.after and place not in near)
        return sorted(near[:_MAX_EARLIER_NEIGHBOURS], key=lambda place: place.line)

    def _edges(self) -> set[int]:
        """The numbers of the lines at which a cut starts or ends."""
        return {number for cut in self.cuts.values() for number in (cut.lines.start, cut.lines[-1])}


def still_in_sight(after: Survey, removed: Sequence[Site]) -> Iterator[str]:
    """A note on each place where agents still see the words of a removed rule.

    Nothing is hidden on a guess, so the same words under no lease, or under another, stay.
    """
    keys = {name: rule.key for _, rule in removed for name in (rule.key, rule.fingerprint)}
    for file in after.files:
        for rule in file.rules:
            key = keys.get(rule.key) or keys.get(rule.fingerprint)
            if key and after.rule_item(file.path, rule).state != "expired":
                lease = "a lease of its own" if rule.covered else "no lease"
                yield f"{Site(file.path, rule)} says the same as rule {key} with {lease}, and was left"
    for path, rules in by_file(removed).items():
        yield from _echoes(after, path, rules)


def _echoes(after: Survey, path: str, removed: list[Rule]) -> Iterator[str]:
    """A note on each line that repeats a removed rule without being one, as a table of contents may."""
    rule_lines = {rule.span.line for file in after.files if file.path == path for rule in file.rules}
    text = after.tree.read(path).lower()
    for rule in removed[:_MAX_ECHOES]:
        words = rule.text.lower().rstrip(".:!")
        if len(words.split()) < 3 or words not in text:
            continue
        line = text.count("\n", 0, text.index(words)) + 1
        if line not in rule_lines:
            yield f"{path}:{line} repeats the words of rule {rule.key}, and was left"
