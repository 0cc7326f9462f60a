"""Moves rules out of their files into records, for `sweep` and `retire`."""

from collections.abc import Sequence
from typing import NamedTuple

from hygiene.documents.markdown import parse
from hygiene.repo.draft import Draft
from hygiene.repo.text import MAX_BYTES
from hygiene.rules.model import InstructionFile, Rule
from hygiene.survey.items import rule_key
from hygiene.survey.load import resurvey
from hygiene.survey.model import Survey
from hygiene.sweep.cuts import Cut, safe_cuts
from hygiene.sweep.departure import Departure
from hygiene.sweep.extent import Obstacles, extent
from hygiene.sweep.places import Place
from hygiene.sweep.record import Subject, body
from hygiene.sweep.sites import Site, by_file
from hygiene.sweep.store import SweptStore, require_readable

_MAX_BODY = MAX_BYTES - 32 * 1024  # leaves room for the front matter


class RemovedRules(NamedTuple):
    """What came of moving rules out."""

    survey: Survey  # afterwards
    records: dict[str, str]  # the path of each rule's record, by its item's key
    sites: list[Site]  # the copies that left
    refusals: list[str]  # why each of the others stays


def remove_rules(survey: Survey, draft: Draft, sites: Sequence[Site], *, for_good: bool = False) -> RemovedRules:
    """Move those of the rules that can leave their files into records. `for_good` is for a person's `retire`."""
    store = SweptStore(survey, draft)
    free, refusals = _with_ids_of_their_own(store, sites)
    files = {file.path: file for file in survey.whole.files}
    plans = [RemovalPlan(survey, files[path], rules, named=for_good) for path, rules in by_file(free).items()]
    leaving: dict[str, dict[Site, Place]] = {}
    for plan in plans:
        refusals += plan.refusals
        for site, place in plan.places(store.absent_from(plan.path)).items():
            leaving.setdefault(site.rule.key, {})[site] = place

    for rule_id, copies in leaving.items():
        if len(body(list(copies.values())).encode()) > _MAX_BODY:
            rest = remove_rules(survey, draft, [site for site in sites if site.rule.key != rule_id], for_good=for_good)
            too_large = f"rule {rule_id} was left, as its {len(copies)} copies do not fit in a record of 1 MiB"
            return rest._replace(refusals=[f"{too_large}; give some of them another id", *rest.refusals])

    # Records are written before the files that lose the text, so a kill leaves it in both, never in neither.
    records = {}
    for rule_id, copies in leaving.items():
        item = survey.rule_item(*next(iter(copies)))
        subject = Subject(rule_id, item.verdict.lease)
        records[item.key] = store.store(item.key, subject, list(copies.values()), for_good=for_good)
    for plan in plans:
        draft.write(plan.path, plan.departure.remaining_text())

    after = resurvey(survey, draft) if records else survey
    require_readable(after, records)
    return RemovedRules(after, records, [site for copies in leaving.values() for site in copies], refusals)


def _with_ids_of_their_own(store: SweptStore, sites: Sequence[Site]) -> tuple[list[Site], list[str]]:
    """The sites whose id can name their record, and why each of the others stays. One record holds one rule."""
    free, refusals = [], []
    firsts: dict[str, Site] = {}  # by id, in the letter case that some file systems take every name in
    for site in sites:
        rival = store.rival(site.rule.key) or _swept_namesake(store, site.rule)
        if not rival:
            first = firsts.setdefault(site.rule.key.lower(), site)
            is_a_copy = (first.rule.key, first.rule.fingerprint) == (site.rule.key, site.rule.fingerprint)
            rival = None if is_a_copy else f"{first}, which has different words"
        if rival:
            refusals.append(f"{site} was left, as its id is taken by {rival}; give the rule another id")
        else:
            free.append(site)
    return free, refusals


def _swept_namesake(store: SweptStore, rule: Rule) -> str | None:
    """The record in which another rule waits under a rule's id."""
    key = rule_key(rule.key)
    words = store.waiting_words(key)
    if words and rule.fingerprint not in words:
        return f"{store.by_key[key].path}, which has different words"
    return None


class RemovalPlan:
    """How rules come out of one file, and the place that each will remember."""

    def __init__(self, survey: Survey, file: InstructionFile, rules: Sequence[Rule], *, named: bool) -> None:
        """`named` says that a person picked these very rules."""
        self.path = file.path
        self.leased = [rule for rule in file.rules if rule.lease_spans and rule.reach > rule.span.end_line]
        self.cuts: dict[Rule, Cut] = {}
        self.refusals: list[str] = []  # why each of the others stays

        document = parse(survey.tree.read(file.path))
        obstacles = Obstacles(survey, file, document, rules if named else ())
        wanted: dict[Rule, range] = {}
        for rule in rules:
            lines = extent(document, rule)
            if why := obstacles.why_it_stays(rule, lines):
                self._refuse(rule, why)
            else:
                wanted[rule] = lines

        safe = {cut.lines: cut for cut in safe_cuts(document, list(wanted.values()))}
        for rule, lines in wanted.items():
            if lines in safe:
                self.cuts[rule] = safe[lines]
            else:
                self._refuse(rule, "the lines around it would read differently without it")
        self.departure = Departure(survey.tree, file.path, document, self.cuts.values())

    def places(self, earlier: Sequence[Place]) -> dict[Site, Place]:
        """Each leaving rule's place, given those of the rules that have left the file `earlier`."""
        places = self.departure.places(earlier)
        return {Site(self.path, rule): self._described(places[cut], rule) for rule, cut in self.cuts.items()}

    def _described(self, place: Place, rule: Rule) -> Place:
        around = [outer.key for outer in self.leased if outer.span.line < rule.span.line <= outer.reach]
        spans = (rule.span, *rule.lease_spans)
        return place._replace(
            fingerprint=rule.fingerprint,
            lead_in=rule.lead_in,
            first_line=min(span.line for span in spans),
            last_line=max(span.end_line for span in spans),
            inside=" ".join(around),
        )

    def _refuse(self, rule: Rule, why: str) -> None:
        self.refusals.append(
            f"{Site(self.path, rule)} was left, as {why}; split it, so that the rule stands on its own"
        )
