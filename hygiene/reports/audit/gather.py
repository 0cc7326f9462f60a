"""Reads repositories for an audit. It changes nothing, and one that cannot be read hides no other."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import TypeVar

from tqdm import tqdm

from hygiene.checks.finding import Finding
from hygiene.checks.registry import check_survey
from hygiene.config import Config
from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.repo import git
from hygiene.repo.codeowners import read_codeowners
from hygiene.repo.tree import WorkingTree
from hygiene.reports.audit.links import Links
from hygiene.reports.audit.model import Audit, AuditedRepository, AuditEntry, ContextCost, weight_of
from hygiene.rules.model import InstructionFile
from hygiene.survey.config_files import load_config
from hygiene.survey.context import always_loaded
from hygiene.survey.items import Item
from hygiene.survey.load import load
from hygiene.survey.model import Survey
from hygiene.survey.selection import Selection
from hygiene.tokens import CHARACTERS_PER_TOKEN

T = TypeVar("T")
_NOT_OF_A_RULE = ("stale-reference", "copy-diverged", "file-too-long")  # faults of their own, even inside a rule
_PARALLEL_BLAMES = 4
_FILES_FOR_AUTHOR = 10
_SECONDS_BEFORE_PROGRESS = 1.5


def audit(folders: Sequence[str], today: date, *, cache: bool = True) -> Audit:
    """Return the audit of the folders, each of which is a repository, a part of one, or a folder of clones."""
    names = _names(repository for folder in folders for repository in _repositories_in(folder))
    steps = _with_progress(names.items(), len(names), "repositories")
    return Audit([_read(folder, name, today, cache) for folder, name in steps], today)


def _repositories_in(folder: str) -> list[str]:
    """Return the clones in a folder of clones, and else the folder itself."""
    if not os.path.isdir(folder):
        raise HygieneError(f"no such folder: {folder}")
    if WorkingTree.around(folder).in_git:
        return [folder]
    clones = [entry.path for entry in os.scandir(folder) if os.path.exists(os.path.join(entry.path, ".git"))]
    return sorted(clones) or [folder]


def _names(folders: Iterable[str]) -> dict[str, str]:
    """Return a name for each real path: its last part or, if two have the same, the path as it was typed."""
    typed = {os.path.realpath(folder): folder for folder in folders}
    short = {real: os.path.basename(real) for real in typed}
    if len(set(short.values())) == len(short):
        return short
    return {real: os.path.normpath(folder).replace(os.sep, "/") for real, folder in typed.items()}


def _with_progress(steps: Iterable[T], total: int, doing: str) -> Iterable[T]:
    if total < 2:
        return steps
    return tqdm(steps, doing, total, leave=False, mininterval=1, delay=_SECONDS_BEFORE_PROGRESS, disable=None)


def _read(folder: str, name: str, today: date, cache: bool) -> AuditedRepository:
    tree = WorkingTree.around(folder)
    notes = []
    try:
        config = load_config(tree, cache)
    except HygieneError as error:
        config = Config()
        notes.append(f"{error}; the defaults were used")
    selection = Selection(tree, [folder], discovered_only=True)
    survey = load(tree, today, config=selection.widen(config), cache=cache).narrowed(selection)
    findings, notes_of_checks = check_survey(survey)
    links = Links(tree)
    code_owners, notes_on_owners = read_codeowners(tree)
    entries = [
        entry._replace(owners=entry.owners or code_owners.of(entry.path), url=links.to_line(entry.path, entry.line))
        for entry in _EntryMaker(name, survey, findings).entries()
    ]
    if not survey.history.complete:
        cause = "shallow clone" if survey.history.shallow else "no git history"
        notes.append(f"{cause}: the age of rules is unknown")
    loaded = {file.path for file in always_loaded(survey)}
    costs = [_cost(name, file, file.path in loaded) for file in survey.files]
    notes += [*notes_on_owners, *notes_of_checks]
    author = "" if any(entry.owners for entry in entries) else _main_author(survey, entries)
    return AuditedRepository(name, entries, costs, notes, links.home, author)


def _main_author(survey: Survey, entries: Iterable[AuditEntry]) -> str:
    """Return the person with most commits to the files with most risk; empty if the history is not whole."""
    by_risk = sorted(entries, key=lambda entry: -entry.risk)
    paths = list(dict.fromkeys(entry.path for entry in by_risk))[:_FILES_FOR_AUTHOR]
    if not paths or not survey.history.complete:
        return ""
    names = git.ask(survey.tree.root, "--literal-pathspecs", "log", "--no-merges", "--format=%aN", "--", *paths) or ""
    people = Counter(name for name in names.splitlines() if not name.endswith("[bot]"))
    return max(people, key=people.__getitem__, default="")


def _cost(repository: str, file: InstructionFile, is_always_loaded: bool) -> ContextCost:
    tokens = file.characters // CHARACTERS_PER_TOKEN
    rule_tokens = sum(len(rule.text) for rule in file.rules) // CHARACTERS_PER_TOKEN
    return ContextCost(repository, file.path, tokens, len(file.rules), rule_tokens, is_always_loaded)


def _line_days(survey: Survey, paths: Sequence[str]) -> dict[str, Mapping[int, date]]:
    """Return the day on which each line of each file was written; nothing if the history is not whole."""
    if not survey.history.complete:
        return {}
    with ThreadPoolExecutor(_PARALLEL_BLAMES) as pool:
        blames = _with_progress(pool.map(survey.history.line_days, paths), len(paths), "ages")
        return dict(zip(paths, blames, strict=True))


class _EntryMaker:
    """Shares one repository's findings out among its records and rules."""

    def __init__(self, repository: str, survey: Survey, findings: Iterable[Finding]) -> None:
        self._repository = repository
        self._survey = survey
        self._leased_rules = {(item.path, item.line): item for item in survey.rule_items}
        self._unclaimed: dict[str, list[Finding]] = defaultdict(list)
        for finding in findings:
            # A safety rule is listed as one, though its check is off by default.
            if finding.level != "off" or finding.check == "absolute-safety":
                self._unclaimed[finding.path].append(finding)
        shown_files = [file.path for file in survey.files if file.rules or file.path in self._unclaimed]
        self._line_days = _line_days(survey, shown_files)

    def entries(self) -> list[AuditEntry]:
        """Return each record and rule with its worst finding, and then each finding that belongs to neither."""
        entries = list(self._records())
        for file in self._survey.files:
            entries += self._rules(file)
        return entries + list(self._other_findings())

    def _records(self) -> Iterator[AuditEntry]:
        for item in self._survey.record_items:
            if item.state != "inactive":
                findings = self._claim(item.record)
                entry = self._entry("record", item.path, item.line, item.title, findings, item.last_touched, item)
                yield entry._replace(owners=(item.record.owner,) if item.record.owner else ())

    def _claim(self, record: Record) -> list[Finding]:
        """Take a record's findings: those of its file, or in a log those on its own lines."""
        in_file = self._unclaimed.pop(record.path, [])
        if not record.entry:
            return in_file
        self._unclaimed[record.path] = [finding for finding in in_file if finding.span.line not in record.entry.lines]
        return [finding for finding in in_file if finding.span.line in record.entry.lines]

    def _rules(self, file: InstructionFile) -> list[AuditEntry]:
        by_line: dict[int | None, list[Finding]] = defaultdict(list)
        for finding in self._unclaimed.pop(file.path, []):
            line = None if finding.check in _NOT_OF_A_RULE else finding.span.line
            by_line[line].append(finding)
        entries = []
        for rule in file.rules:
            first, last = rule.span.line, rule.span.end_line
            findings = [finding for line in range(first, last + 1) for finding in by_line.pop(line, [])]
            written = self._written(file.path, first, last)
            item = self._leased_rules.get((file.path, first))
            entries.append(self._entry("rule", file.path, first, rule.with_lead_in, findings, written, item))
        self._unclaimed[file.path] = [finding for findings in by_line.values() for finding in findings]
        return entries

    def _other_findings(self) -> Iterator[AuditEntry]:
        for path, findings in self._unclaimed.items():
            for finding in findings:
                line = finding.span.line
                kind = "reference" if finding.check == "stale-reference" else "file"
                yield self._entry(kind, path, line, "", [finding], self._written(path, line, line), None)

    def _written(self, path: str, first: int, last: int) -> date | None:
        """Return the day on which the newest of the lines was written; None unless all are committed."""
        days = self._line_days.get(path, {})
        lines = range(first, last + 1)
        if any(line not in days for line in lines):
            return None
        return max(days[line] for line in lines)

    def _entry(
        self, kind: str, path: str, line: int, text: str, found: list[Finding], written: date | None, item: Item | None
    ) -> AuditEntry:
        return AuditEntry(
            self._repository,
            kind,
            path,
            line,
            text,
            state=item.state if item else "live",
            finding=max(found, key=lambda finding: weight_of(finding.check), default=None),
            written=written,
            age_days=max(0, (self._survey.today - written).days) if written else None,
            lease=item.verdict.lease if item else None,
        )
