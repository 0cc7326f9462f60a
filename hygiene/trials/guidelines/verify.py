"""Tries a guideline: on the flaky cases, on cases that its draft never saw, and on those that were stable."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.terminal import counted
from hygiene.trials.analyse.comparison import Comparison, compare
from hygiene.trials.analyse.consistency import ArmRuns, CaseRuns, arms_of
from hygiene.trials.guidelines.draft import GuidelineBasis
from hygiene.trials.model import Results
from hygiene.trials.report import wording
from hygiene.trials.report.data import comparison_data
from hygiene.trials.run.trialfile import ArmEdit, Trial
from hygiene.untyped import Table

GROUPS = ("flaky", "held back", "stable")


class CaseGroup(NamedTuple):
    """How some of the cases did with the guideline, against without it."""

    cases: int
    comparison: Comparison
    flaky_before: int
    flaky_after: int

    def __str__(self) -> str:
        found = self.comparison
        if found.difference is None:
            return f"{counted(self.cases, 'case')}, but no run of them finished" if self.cases else "no such case"
        return (
            f"{counted(self.cases, 'case')}: {found.after} runs pass against {found.before} "
            f"({wording.points(found.difference)} points, {wording.chance(found.p)}); "
            f"{self.flaky_after} flaky against {self.flaky_before}"
        )


@dataclass(frozen=True)
class Verification:
    """What a guideline did to each group of cases, and to all of them together."""

    groups: dict[str, CaseGroup]
    whole: Comparison

    @property
    def verdict(self) -> str:
        flaky, held_back, stable = (self.groups[name] for name in GROUPS)
        if any(group.comparison.verdict == "worse" for group in (flaky, held_back, stable)):
            return "does harm"
        if stable.comparison.broken or held_back.comparison.broken:
            return "breaks stable cases"
        if any(group.cases and group.comparison.difference is None for group in (held_back, stable)):
            return "too few runs to tell"
        return "verified" if flaky.comparison.verdict == "better" else flaky.comparison.verdict

    @property
    def broken(self) -> list[str]:
        return [broken.case for name in ("held back", "stable") for broken in self.groups[name].comparison.broken]

    @property
    def rows(self) -> list[wording.Row]:
        rows = [(name, str(group)) for name, group in self.groups.items()]
        rows += [("broke", ", ".join(self.broken) or "no stable case"), ("tokens", wording.token_cost(self.whole))]
        if needed := self.groups["flaky"].comparison.runs_needed:
            rows.append(("to tell", f"about {needed:,} runs of the flaky cases in each arm"))
        return rows

    def as_data(self) -> Table:
        groups = {
            name.replace(" ", "_"): group._asdict() | {"comparison": comparison_data(group.comparison)}
            for name, group in self.groups.items()
        }
        tokens = {"rule_tokens": self.whole.rule_tokens, "run_tokens": self.whole.run_tokens}
        return {"verdict": self.verdict, **groups, "broken": self.broken, **tokens}


def with_and_without(trial: Trial, basis: GuidelineBasis, text: str, record: str) -> Trial:
    """Return the trial with two arms, without the guideline's text and with it.

    Both are run afresh: cases were picked for failing, and would seem to improve by chance alone.
    `record` is the path of the guideline's file. Both arms leave it out: an agent could open even a proposed one.
    """
    base = next((arm for arm in trial.arms if arm.name == basis.arm.name), None)
    if base is None or basis.case.id not in (case.id for case in trial.cases):
        raise HygieneError(f"{trial.path} has no arm {basis.arm.name} with a case {basis.case.id}")
    if record and (trial.root / record).is_file():
        base = replace(base, edits=(*base.edits, ArmEdit("without", record)))
    arms = replace(base, name="without guideline"), replace(base, name="with guideline", context=text)
    return replace(trial, arms=arms)


def assess(results: Results, basis: GuidelineBasis) -> Verification:
    """Compare the two arms, in groups by what the draft had seen of each case."""
    before, after = arms_of(results)
    earlier = {case.id: case for case in basis.arm.cases}

    def group_of(case: CaseRuns) -> str:
        known = earlier.get(case.id)
        if known and case.id not in basis.held_back and known.count.passes:
            return "flaky" if known.flaky else "stable"
        return "held back"  # nor has the draft seen a case that never passed, or a new one

    def only(arm: ArmRuns, name: str) -> ArmRuns:
        return replace(arm, cases=[case for case in arm.cases if group_of(case) == name])

    pairs = {name: (only(before, name), only(after, name)) for name in GROUPS}
    groups = {
        name: CaseGroup(len(old.cases), compare(old, new), len(old.flaky), len(new.flaky))
        for name, (old, new) in pairs.items()
    }
    return Verification(groups, compare(before, after))
