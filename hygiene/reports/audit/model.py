"""What an audit finds, and how it ranks."""

from collections import Counter
from collections.abc import Hashable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from hygiene.catalog import CHECKS
from hygiene.checks.finding import Finding
from hygiene.leases.model import Lease
from hygiene.terminal import counted

FIRST_SCREEN = 10
FIGURES = ("ended", "stale", "perishable", "rules", "records", "tokens")
_MAX_OWNERS = 3
_MAX_FROM_ONE_FILE = 3
_MAX_YEARS_THAT_COUNT = 5
# Each band with the age in days at which it ends.
_AGE_BANDS = {"under 3 months": 91, "3 to 12 months": 365, "1 to 2 years": 730, "2 to 5 years": 1826}
_OLDEST = "over 5 years"
_UNKNOWN = "unknown"


def weight_of(check: str) -> int:
    return CHECKS[check].weight


class AuditEntry(NamedTuple):
    """A rule, a record, or a place in a file that has a finding."""

    repository: str
    kind: str  # rule, record, reference or file
    path: str
    line: int
    text: str
    state: str
    finding: Finding | None  # its worst
    written: date | None
    age_days: int | None
    lease: Lease | None = None
    owners: tuple[str, ...] = ()  # a record's own, else those of CODEOWNERS
    url: str = ""  # of its line on the code host

    @property
    def risk(self) -> int:
        """The weight of its worst finding, and a tenth more for each year of age, up to five."""
        if not self.finding:
            return 0
        weight = weight_of(self.finding.check)
        if self.finding.level == "notice":
            weight = min(weight, weight_of("expiring-soon"))
        years = min((self.age_days or 0) / 365, _MAX_YEARS_THAT_COUNT)
        return round(weight * (1 + years / 10))

    @property
    def age(self) -> str:
        """Its age in words."""
        if self.age_days is None:
            return _UNKNOWN
        if self.age_days < 61:
            return counted(self.age_days, "day")
        if self.age_days < 730:
            return f"{self.age_days // 30} months"
        return f"{self.age_days // 365} years"

    @property
    def age_band(self) -> str:
        if self.age_days is None:
            return _UNKNOWN
        return next((band for band, limit in _AGE_BANDS.items() if self.age_days < limit), _OLDEST)

    @property
    def ends(self) -> str:
        """The terms of its lease in words; empty if it has none."""
        if not self.lease:
            return ""
        return self.lease.terms() or "never"

    @property
    def last_day(self) -> date | None:
        return self.lease.last_day if self.lease else None

    @property
    def ended(self) -> bool:
        return self.state in ("expired", "due")

    @property
    def check(self) -> str | None:
        return self.finding.check if self.finding else None

    @property
    def problem(self) -> str:
        return self.finding.message if self.finding else ""

    @property
    def remedies(self) -> tuple[str, ...]:
        return self.finding.remedies if self.finding else ()


class ContextCost(NamedTuple):
    """The context that one instruction file takes when an agent loads it."""

    repository: str
    path: str
    tokens: int
    rules: int
    rule_tokens: int
    always_loaded: bool  # else it waits for a task or a folder, as a skill does


class AuditedRepository(NamedTuple):
    name: str
    entries: list[AuditEntry]
    costs: list[ContextCost]
    notes: list[str]
    url: str = ""
    main_author: str = ""  # of its rules and records, if none has an owner

    @property
    def risk(self) -> int:
        return sum(entry.risk for entry in self.entries)

    @property
    def worst(self) -> AuditEntry | None:
        return max((entry for entry in self.entries if entry.risk), key=lambda entry: entry.risk, default=None)

    @property
    def owners(self) -> list[str]:
        """The few who own most of the risk, or with none, most of the entries."""
        shares: Counter[str] = Counter()
        for entry in self.entries:
            shares.update(dict.fromkeys(entry.owners, 1 + entry.risk))
        return [owner for owner, _ in shares.most_common(_MAX_OWNERS)]

    @property
    def whom_to_ask(self) -> str:
        """Its owners in words, or for want of any its main author."""
        return f"{self.main_author} (author)" if self.main_author else ", ".join(self.owners)

    @property
    def tokens(self) -> int:
        """The context that is always loaded."""
        return sum(cost.tokens for cost in self.costs if cost.always_loaded)

    def figures(self) -> dict[str, int]:
        """Return the numbers of its row in an audit of several, by the names in `FIGURES`."""
        kinds = Counter(entry.kind for entry in self.entries)
        checks = Counter(entry.check for entry in self.entries)
        ended = len([entry for entry in self.entries if entry.ended])
        numbers = (ended, checks["stale-reference"], checks["absolute-perishable"], kinds["rule"], kinds["record"])
        return dict(zip(FIGURES, (*numbers, self.tokens), strict=True))


class Audit:
    """The entries, costs and notes of all the repositories together, in the orders in which they are shown."""

    def __init__(self, repositories: list[AuditedRepository], today: date) -> None:
        self.repositories = repositories
        self.today = today

    @cached_property
    def entries(self) -> list[AuditEntry]:
        """By risk, and then oldest first."""
        entries = [entry for repository in self.repositories for entry in repository.entries]
        return sorted(entries, key=lambda entry: (-entry.risk, -(entry.age_days or 0)))

    @property
    def worst(self) -> list[AuditEntry]:
        """The entries most worth fixing. One speaks for all with its cause, and no one file crowds out the others."""
        by_cause: dict[Hashable, AuditEntry] = {}
        for index, entry in enumerate(self.entries):
            if entry.finding and entry.risk:
                by_cause.setdefault((entry.repository, entry.finding.cause or index), entry)
        from_file: Counter[tuple[str, str]] = Counter()
        within_share: list[AuditEntry] = []
        beyond_share: list[AuditEntry] = []
        for entry in by_cause.values():
            from_file[entry.repository, entry.path] += 1
            is_within = from_file[entry.repository, entry.path] <= _MAX_FROM_ONE_FILE
            (within_share if is_within else beyond_share).append(entry)
        return sorted([*within_share, *beyond_share][:FIRST_SCREEN], key=lambda entry: -entry.risk)

    @property
    def overview(self) -> list[AuditedRepository]:
        """The repositories by their total risk; none if there is only one."""
        if len(self.repositories) == 1:
            return []
        return sorted(self.repositories, key=lambda repository: -repository.risk)

    @cached_property
    def timeline(self) -> list[AuditEntry]:
        """The entries that have an end, soonest first. Those that only a condition ends come last."""
        ending = [entry for entry in self.entries if entry.lease and entry.lease.kind != "permanent"]
        return sorted(ending, key=lambda entry: entry.last_day or date.max)

    @cached_property
    def costs(self) -> list[ContextCost]:
        """Those of the files that are always loaded, largest first."""
        costs = [cost for repository in self.repositories for cost in repository.costs if cost.always_loaded]
        return sorted(costs, key=lambda cost: -cost.tokens)

    @property
    def tokens(self) -> int:
        return sum(cost.tokens for cost in self.costs)

    @property
    def notes(self) -> list[str]:
        return [self._named(each.name, ": ", note) for each in self.repositories for note in each.notes]

    def place(self, entry: AuditEntry) -> str:
        return self._named(entry.repository, "/", f"{entry.path}:{entry.line}")

    def file(self, cost: ContextCost) -> str:
        return self._named(cost.repository, "/", cost.path)

    def by_age(self) -> dict[str, list[AuditEntry]]:
        """Return the rules and records in each band of age, youngest first. A band may be empty."""
        bands: dict[str, list[AuditEntry]] = {band: [] for band in (*_AGE_BANDS, _OLDEST, _UNKNOWN)}
        for entry in self.entries:
            if entry.kind in ("rule", "record"):
                bands[entry.age_band].append(entry)
        return bands

    def headline(self) -> str:
        """Return the sentence that says what was audited."""
        kinds = [entry.kind for entry in self.entries]
        subject = self.repositories[0].name if len(self.repositories) == 1 else f"{len(self.repositories)} repositories"
        files = sum(len(repository.costs) for repository in self.repositories)
        rules = f"{counted(kinds.count('rule'), 'rule')} in {counted(files, 'file')}"
        return f"{subject} on {self.today}: {rules}, and {counted(kinds.count('record'), 'record')} in force"

    def context(self) -> str:
        """Return the sentence that says how much context the instructions take."""
        in_rules = sum(cost.rule_tokens for cost in self.costs)
        share = f"{in_rules:,} of them in absolute or leased rules"
        return f"Files that are always loaded take about {self.tokens:,} tokens, {share}."

    def _named(self, repository: str, separator: str, text: str) -> str:
        """Return the text, after its repository's name if there are several."""
        return f"{repository}{separator}{text}" if len(self.repositories) > 1 else text
