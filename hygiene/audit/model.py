"""What an audit finds, and how it ranks."""

from datetime import date
from typing import NamedTuple

from hygiene.checks.finding import Finding
from hygiene.leases.model import Lease
from hygiene.terminal import counted

FIRST_SCREEN = 10
# What misleads an agent today comes first, then what is likely to, then what is only untidy.
WEIGHTS = {
    "rule-expired": 100,
    "record-expired": 100,
    "condition-met": 100,
    "invalid": 90,
    "stale-reference": 60,
    "review-due": 60,
    "absolute-perishable": 45,
    "expiring-soon": 30,
    "record-unreviewed": 18,
    "record-open-ended": 18,
    "absolute-convention": 10,
    "absolute-safety": 0,
}
AGE_BANDS = (("under 3 months", 91), ("3 to 12 months", 365), ("1 to 2 years", 730), ("2 to 5 years", 1826))
_OLDEST, _UNKNOWN = "over 5 years", "unknown"


class Entry(NamedTuple):
    """A rule, a record, or a place in a file that has a finding."""

    repository: str
    kind: str
    path: str
    line: int
    text: str
    state: str
    finding: Finding | None  # its worst
    written: date | None
    age_days: int | None
    lease: Lease | None = None

    @property
    def risk(self) -> int:
        """The weight of its worst finding, and a tenth more for each year of age, up to five."""
        if not self.finding:
            return 0
        weight = WEIGHTS[self.finding.check]
        if self.finding.level == "notice":
            weight = min(weight, WEIGHTS["expiring-soon"])
        return round(weight * (1 + min((self.age_days or 0) / 365, 5) / 10))

    @property
    def age(self) -> str:
        days = self.age_days
        if days is None:
            return _UNKNOWN
        return counted(days, "day") if days < 61 else f"{days // 30} months" if days < 730 else f"{days // 365} years"

    @property
    def band(self) -> str:
        if self.age_days is None:
            return _UNKNOWN
        return next((name for name, limit in AGE_BANDS if self.age_days < limit), _OLDEST)

    @property
    def ends(self) -> str:
        if not self.lease:
            return ""
        return self.lease.terms() or "never"

    @property
    def problem(self) -> str:
        return self.finding.message if self.finding else ""

    @property
    def remedy(self) -> str:
        return "; ".join(self.finding.remedies) if self.finding else ""


class Cost(NamedTuple):
    """The context that one instruction file takes when an agent loads it."""

    repository: str
    path: str
    tokens: int
    rules: int
    rule_tokens: int


class Repository(NamedTuple):
    name: str
    entries: list[Entry]
    costs: list[Cost]
    notes: list[str]


class Audit:
    def __init__(self, repositories: list[Repository], today: date) -> None:
        self.repositories = repositories
        self.today = today
        entries = (entry for repository in repositories for entry in repository.entries)
        self.entries = sorted(entries, key=lambda entry: (-entry.risk, -(entry.age_days or 0)))
        self.worst = [entry for entry in self.entries[:FIRST_SCREEN] if entry.risk]
        ending = [entry for entry in self.entries if entry.lease and entry.lease.kind != "permanent"]
        self.timeline = sorted(ending, key=lambda entry: (entry.lease and entry.lease.last_day) or date.max)
        self.costs = sorted((cost for each in repositories for cost in each.costs), key=lambda cost: -cost.tokens)
        self.tokens = sum(cost.tokens for cost in self.costs)
        self.notes = [self._named(each.name, note, ": ") for each in repositories for note in each.notes]

    def count(self, kind: str) -> int:
        return sum(entry.kind == kind for entry in self.entries)

    def place(self, entry: Entry | Cost) -> str:
        where = f"{entry.path}:{entry.line}" if isinstance(entry, Entry) else entry.path
        return self._named(entry.repository, where, "/")

    def ages(self) -> dict[str, list[Entry]]:
        bands: dict[str, list[Entry]] = {name: [] for name in (*dict(AGE_BANDS), _OLDEST, _UNKNOWN)}
        for entry in self.entries:
            if entry.kind in ("rule", "record"):
                bands[entry.band].append(entry)
        return bands

    def headline(self) -> str:
        names = self.repositories[0].name if len(self.repositories) == 1 else f"{len(self.repositories)} repositories"
        held = f"{counted(self.count('rule'), 'rule')} in {counted(len(self.costs), 'file')}"
        return f"{names} on {self.today}: {held}, and {counted(self.count('record'), 'record')} in force"

    def context(self) -> str:
        in_rules = sum(cost.rule_tokens for cost in self.costs)
        return f"Instruction files take about {self.tokens:,} tokens, {in_rules:,} of them in absolute or leased rules."

    def _named(self, repository: str, text: str, joint: str) -> str:
        return f"{repository}{joint}{text}" if len(self.repositories) > 1 else text
