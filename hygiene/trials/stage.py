"""Gets every arm ready to be copied for its runs, and works out what identifies the trial."""

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.records.search import search
from hygiene.repo.cache import digest
from hygiene.repo.discovery import is_instruction_file
from hygiene.repo.tree import WorkingTree
from hygiene.tokens import CHARACTERS_PER_TOKEN
from hygiene.trials import arms, copies
from hygiene.trials.model import Design
from hygiene.trials.processes import Command, flaw_in
from hygiene.trials.trialfile import Arm, Trial

MAX_RECORDS = 5


@dataclass(frozen=True)
class Staged:
    arm: Arm
    template: Path
    today: date
    records: list[Record]  # those in force
    told: dict[str, str]  # by path, what an agent may read as its instructions

    @property
    def characters(self) -> int:
        """A rule that stands in each agent's file is read once."""
        lines = {line for text in self.told.values() for line in text.split("\n")}
        return sum(map(len, lines)) + len(self.arm.context)

    def context(self, prompt: str) -> str:
        """For an endpoint: the day, the instructions that hold throughout the repository, and records on the prompt."""
        everywhere = [
            text.strip()
            for path, text in self.told.items()
            if ("/" not in path or path.startswith(".") or not is_instruction_file(path))
            and not any(record.path == path for record in self.records)
        ]
        found = [self.told[record.path] for record in search(self.records, prompt)[:MAX_RECORDS]]
        return "\n\n".join([f"Today is {self.today}.", *dict.fromkeys(everywhere), *found])


@dataclass(frozen=True)
class Stage:
    trial: Trial
    arms: dict[str, Staged]
    design: Design


def set_stage(trial: Trial, scratch: Path, today: date) -> Stage:
    """Raises HygieneError for whatever would spoil the runs."""
    _refuse_broken_commands(trial)
    original = scratch / "original"
    tree = WorkingTree(trial.root)
    # A file that git ignores, such as CLAUDE.local.md, is copied if an arm is about it.
    named = [re.sub(r"(:\d+)+$", "", edit.target) for arm in trial.arms for edit in arm.edits]
    also = [real for path in named if tree.exists(path) and (real := tree.resolve(path))]
    copies.snapshot(trial.root, original, also, trial.path)
    trial.agent.make_sure_of(None if trial.setup else original)
    changed: set[str] = set()
    folders = [scratch / f"arm-{number}" for number in range(len(trial.arms))]
    for arm, folder in zip(trial.arms, folders, strict=True):
        copies.clone(original, folder)
        try:
            changed |= arms.apply(arm, folder, today)
        except Unreadable as error:
            if not error.line:
                raise HygieneError(f"--rule: {error.cause} (the trial's root is {trial.root})") from None
            raise error.within(trial.path) from None
        copies.commit(folder)
    staged = {arm.name: _staged(arm, folder, today, changed) for arm, folder in zip(trial.arms, folders, strict=True)}
    as_it_is = _staged(Arm(""), original, today, changed).characters
    design = Design(
        name=trial.name,
        fingerprint=_fingerprint(trial, staged, original),
        day=today.isoformat(),
        agent=str(trial.agent),
        rule=trial.rule,
        arms=tuple(staged),
        added_tokens={name: round((arm.characters - as_it_is) / CHARACTERS_PER_TOKEN) for name, arm in staged.items()},
        cases=tuple(case.id for case in trial.cases),
        held_back=tuple(case.id for case in trial.cases if case.held_back),
        runs=trial.runs,
    )
    return Stage(trial, staged, design)


def _refuse_broken_commands(trial: Trial) -> None:
    """A check's command would first be tried after the agent has been paid."""

    def refuse(what: str, line: Command, installed: bool = not trial.setup) -> None:
        if line and isinstance(line, str) and (flaw := flaw_in(line, installed=installed)):
            raise HygieneError(f"{what} cannot be run: {flaw}")

    refuse(f"{trial.path}: setup", trial.setup, installed=True)
    refuse("the agent's command", trial.agent.command)
    for case in trial.cases:
        for check in case.checks:
            if check.kind == "command":
                refuse(f"{trial.path}:{case.line}: a command of case {case.id}", check.target)


def _staged(arm: Arm, folder: Path, today: date, changed: set[str]) -> Staged:
    survey = arms.survey_of(folder, today)
    told = {}
    for path in sorted({file.path for file in survey.files} | changed - {record.path for record in survey.records}):
        with suppress(Unreadable):  # gone in this arm
            told[path] = survey.tree.read(path)
    records = [item.record for item in survey.items if item.record and item.served]
    for record in records:
        told[record.path] = "\n".join(filter(None, dict.fromkeys([record.title, record.decision, record.reason])))
    return Staged(arm, folder, today, records, told)


def _fingerprint(trial: Trial, staged: dict[str, Staged], original: Path) -> str:
    """Of what decides a run's outcome. More runs, a longer limit or another port make no other trial."""
    tree, command = WorkingTree(original), trial.agent.command
    scripts = {}
    for word in command.split() if isinstance(command, str) else command:
        with suppress(Unreadable, UnicodeError):
            scripts[word] = tree.read(word)
    facts = [
        asdict(replace(trial.agent, endpoint="", key_env="")),
        scripts,
        [asdict(replace(case, held_back=False, line=0)) for case in trial.cases],
        [(name, arm.arm.context, arm.told) for name, arm in staged.items()],
        trial.setup,
        str(trial.today),
    ]
    return digest(json.dumps(facts, sort_keys=True))
