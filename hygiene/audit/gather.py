"""Reads repositories for an audit. It changes nothing, and one that cannot be read hides no other."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import TypeVar

from tqdm import tqdm

from hygiene.audit.model import WEIGHTS, Audit, Cost, Entry, Repository
from hygiene.checks.finding import Finding
from hygiene.checks.registry import all_findings
from hygiene.config import Config
from hygiene.errors import HygieneError
from hygiene.repo.tree import WorkingTree
from hygiene.rules.model import InstructionFile
from hygiene.survey.load import fill, load_config
from hygiene.survey.memo import Memo
from hygiene.survey.model import Item, Survey
from hygiene.survey.selection import Selection
from hygiene.tokens import CHARACTERS_PER_TOKEN

T = TypeVar("T")
_PARALLEL_BLAMES = 4
_SECONDS_BEFORE_PROGRESS = 1.5


def audit(folders: Sequence[str], today: date, *, cache: bool = True) -> Audit:
    found = {os.path.realpath(each): each for folder in folders for each in _repositories_in(folder)}
    names = [os.path.basename(real) for real in found]
    unique = len(set(names)) == len(names)
    repositories = [
        _read(real, name if unique else os.path.normpath(found[real]).replace(os.sep, "/"), today, cache)
        for real, name in _with_progress(zip(found, names, strict=True), len(found), "repositories")
    ]
    return Audit(repositories, today)


def _with_progress(steps: Iterable[T], total: int, doing: str) -> Iterable[T]:
    return tqdm(steps, doing, total, leave=False, mininterval=1, delay=_SECONDS_BEFORE_PROGRESS, disable=total < 2)


def _repositories_in(folder: str) -> list[str]:
    """A folder of clones stands for each of them."""
    if not os.path.isdir(folder):
        raise HygieneError(f"no such folder: {folder}")
    if WorkingTree.around(folder).in_git:
        return [folder]
    clones = [entry.path for entry in os.scandir(folder) if os.path.exists(os.path.join(entry.path, ".git"))]
    return sorted(clones) or [folder]


def _read(folder: str, name: str, today: date, cache: bool) -> Repository:
    tree = WorkingTree.around(folder)
    memo = Memo(tree.root, enabled=cache)
    notes = []
    try:
        config = load_config(tree, memo)
    except HygieneError as error:
        config = Config()
        notes.append(f"{error}; the defaults were used")
    selection = Selection(tree, [folder], discovered_only=True)
    survey = fill(Survey(tree, selection.widen(config), today), memo).narrowed(selection)
    entries = list(_Entries(name, survey))
    if not survey.history.complete:
        notes.append(f"{'shallow clone' if survey.history.shallow else 'no git history'}: the age of rules is unknown")
    return Repository(name, entries, [_cost(name, file) for file in survey.files], notes + survey.notes)


def _cost(repository: str, file: InstructionFile) -> Cost:
    in_rules = sum(len(rule.text) for rule in file.rules) // CHARACTERS_PER_TOKEN
    return Cost(repository, file.path, file.characters // CHARACTERS_PER_TOKEN, len(file.rules), in_rules)


class _Entries:
    """Every rule and record with its worst finding, and then each finding that belongs to neither."""

    def __init__(self, repository: str, survey: Survey) -> None:
        self.repository = repository
        self.survey = survey
        self.findings: dict[str, list[Finding]] = {}
        for finding in all_findings(survey):
            if finding.level != "off" or finding.check == "absolute-safety":
                self.findings.setdefault(finding.path, []).append(finding)
        paths = [file.path for file in survey.files if file.rules or file.path in self.findings]
        paths = paths if survey.history.complete else []
        with ThreadPoolExecutor(_PARALLEL_BLAMES) as pool:
            blames = _with_progress(pool.map(survey.history.line_days, paths), len(paths), "ages")
            self.days = dict(zip(paths, blames, strict=True))

    def __iter__(self) -> Iterator[Entry]:
        leased = {(item.path, item.line): item for item in self.survey.items if item.rule}
        for item in self.survey.items:
            if item.record and item.state != "inactive":
                found = self.findings.pop(item.path, [])
                yield self.entry("record", item.path, item.line, item.title, found, item.last_touched, item)
        for file in self.survey.files:
            by_line: dict[int, list[Finding]] = {}
            for finding in self.findings.pop(file.path, []):
                # A stale reference is a fault of its own, even inside a rule.
                by_line.setdefault(0 if finding.check == "stale-reference" else finding.span.line, []).append(finding)
            for rule in file.rules:
                lines = range(rule.span.line, rule.span.end_line + 1)
                found = [finding for line in lines for finding in by_line.pop(line, [])]
                written = self.written(file.path, lines)
                yield self.entry(
                    "rule", file.path, lines[0], rule.text, found, written, leased.get((file.path, lines[0]))
                )
            self.findings[file.path] = [finding for found in by_line.values() for finding in found]
        for path, found in self.findings.items():
            for finding in found:
                line = finding.span.line
                kind = "reference" if finding.check == "stale-reference" else "file"
                yield self.entry(kind, path, line, "", [finding], self.written(path, range(line, line + 1)), None)

    def written(self, path: str, lines: range) -> date | None:
        days = self.days.get(path, {})
        return max(days[line] for line in lines) if all(line in days for line in lines) else None

    def entry(
        self, kind: str, path: str, line: int, text: str, found: list[Finding], written: date | None, item: Item | None
    ) -> Entry:
        worst = max(found, key=lambda finding: WEIGHTS[finding.check], default=None)
        age = max(0, (self.survey.today - written).days) if written else None
        state, lease = (item.state, item.verdict.lease) if item else ("live", None)
        return Entry(self.repository, kind, path, line, text, state, worst, written, age, lease)
