"""Gets every arm ready to be copied for its runs, and works out what identifies the trial."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

from hygiene.errors import HygieneError, Unreadable
from hygiene.records.model import Record
from hygiene.records.search import search
from hygiene.repo.cache import digest
from hygiene.repo.discovery import is_instruction_file, kind_of
from hygiene.repo.tree import WorkingTree
from hygiene.terminal import one_line
from hygiene.tokens import CHARACTERS_PER_TOKEN
from hygiene.trials.model import Design
from hygiene.trials.run import arms, copies
from hygiene.trials.run.judging import idle_checks
from hygiene.trials.run.options import without_line
from hygiene.trials.run.processes import CommandLine, flaw_in
from hygiene.trials.run.trialfile import Arm, Trial

MAX_RECORDS = 5


@dataclass(frozen=True)
class StagedArm:
    """An arm whose edits have been made, in a template from which each run's copy is taken."""

    arm: Arm
    template: Path
    today: date
    records: list[Record]  # those in force
    instructions: dict[str, str]  # by path, the texts that an agent may read

    @property
    def characters(self) -> int:
        """The size of its instructions. A rule that stands in each agent's file counts once."""
        lines = {line for text in self.instructions.values() for line in text.split("\n")}
        return sum(map(len, lines)) + len(self.arm.context)

    def context(self, prompt: str) -> str:
        """Return what an endpoint is told: the day, the repository-wide instructions, and records on the prompt."""
        record_paths = {record.address for record in self.records}
        everywhere = [
            text.strip()
            for path, text in self.instructions.items()
            if path not in record_paths and not _is_for_one_folder(path)
        ]
        found = [self.instructions[record.address] for record in search(self.records, prompt)[:MAX_RECORDS]]
        return "\n\n".join([f"Today is {self.today}.", *dict.fromkeys(everywhere), *found])


@dataclass(frozen=True)
class Stage:
    trial: Trial
    arms: dict[str, StagedArm]
    design: Design
    preview: list[str]  # for a dry run: the lines that each arm removes, and what looks wrong with the checks


def set_stage(trial: Trial, scratch: Path, today: date) -> Stage:
    """Prepare a template for each arm in `scratch`. Raises HygieneError for whatever would spoil the runs."""
    _refuse_broken_commands(trial)
    original = scratch / "original"
    copies.snapshot(trial.root, original, _files_named_by_arms(trial), trial.path)
    trial.agent.require_runnable(None if trial.setup else original)
    templates = {arm: scratch / f"arm-{number}" for number, arm in enumerate(trial.arms)}
    changes: dict[str, arms.ArmChanges] = {}
    for arm, template in templates.items():
        copies.clone(original, template)
        changes[arm.name] = _edit_template(trial, arm, template, today)
        copies.commit(template)
    changed = {path for made in changes.values() for path in made.paths}
    staged = {arm.name: _stage_arm(arm, template, today, changed) for arm, template in templates.items()}
    design = replace(
        _design(trial, staged, _stage_arm(Arm(""), original, today, changed)),
        changes={name: "; ".join(made.described) for name, made in changes.items()},
        warnings=tuple(warning for made in changes.values() for warning in made.warnings),
    )
    return Stage(trial, staged, design, [*_removals(changes), *_idle_checks(trial, list(templates.values()))])


def _removals(changes: dict[str, arms.ArmChanges]) -> Iterator[str]:
    for name, made in changes.items():
        if made.removed:
            yield f'Arm "{name}" takes out:'
            yield from (f"  {one_line(line, 200)}" for line in made.removed)


def _idle_checks(trial: Trial, templates: list[Path]) -> Iterator[str]:
    for case in trial.cases:
        idle = set.intersection(*(set(idle_checks(case.checks, template)) for template in templates))
        demanded = {check.target for check in case.checks if check.kind in ("file_exists", "file_contains")}
        for glob in sorted(idle - demanded):
            yield f"Warning: a check of case {case.id} cannot fail unless a run creates {glob}, which is not there"


def _files_named_by_arms(trial: Trial) -> list[str]:
    """Return the files that arms edit. They are copied even if git ignores them, as it does CLAUDE.local.md."""
    tree = WorkingTree(trial.root)
    named = [without_line(edit.target) for arm in trial.arms for edit in arm.edits]
    return [real for path in named if tree.exists(path) and (real := tree.resolve(path))]


def _edit_template(trial: Trial, arm: Arm, template: Path, today: date) -> arms.ArmChanges:
    try:
        return arms.edit_copy(arm, template, today)
    except Unreadable as error:
        if not error.line:
            raise HygieneError(f"--rule: {error.cause} (the trial's root is {trial.root})") from None
        raise error.within(trial.path) from None


def _design(trial: Trial, staged: dict[str, StagedArm], unedited: StagedArm) -> Design:
    added = {name: arm.characters - unedited.characters for name, arm in staged.items()}
    return Design(
        name=trial.name,
        fingerprint=_fingerprint(trial, staged, unedited.template),
        day=unedited.today.isoformat(),
        agent=str(trial.agent),
        rule=trial.rule,
        arms=tuple(staged),
        added_tokens={name: round(characters / CHARACTERS_PER_TOKEN) for name, characters in added.items()},
        cases=tuple(case.id for case in trial.cases),
        held_back=tuple(case.id for case in trial.cases if case.held_back),
        runs=trial.runs,
    )


def _refuse_broken_commands(trial: Trial) -> None:
    """Raise HygieneError for a command that cannot run. A check's would first be tried after the agent is paid."""

    def refuse(what: str, line: CommandLine, installed: bool = not trial.setup) -> None:
        if line and isinstance(line, str) and (flaw := flaw_in(line, installed=installed)):
            raise HygieneError(f"{what} cannot be run: {flaw}")

    refuse(f"{trial.path}: setup", trial.setup, installed=True)
    refuse("the agent's command", trial.agent.command)
    for case in trial.cases:
        for check in case.checks:
            if check.kind == "command":
                refuse(f"{trial.path}:{case.line}: a command of case {case.id}", check.target)


def _stage_arm(arm: Arm, folder: Path, today: date, changed: set[str]) -> StagedArm:
    """Gather an arm's instructions: its files of rules, the files that any arm changed, and its records in force."""
    survey = arms.survey_of(folder, today)
    other_files = changed - {record.path for record in survey.records}
    instructions = {}
    for path in sorted({file.path for file in survey.files if kind_of(file.path) == "rules"} | other_files):
        with suppress(Unreadable):  # gone in this arm
            instructions[path] = survey.tree.read(path)
    records = [item.record for item in survey.record_items if item.served]
    for record in records:
        parts = dict.fromkeys([record.title, record.decision, record.reason])
        instructions[record.address] = "\n".join(filter(None, parts))
    return StagedArm(arm, folder, today, records, instructions)


def _is_for_one_folder(path: str) -> bool:
    return "/" in path and not path.startswith(".") and is_instruction_file(path)


def _fingerprint(trial: Trial, staged: dict[str, StagedArm], original: Path) -> str:
    """Digest all that decides a run's outcome. More runs, a longer limit or another port make no other trial."""
    tree, command = WorkingTree(original), trial.agent.command
    scripts = {}
    for word in command.split() if isinstance(command, str) else command:
        with suppress(Unreadable, UnicodeError):
            scripts[word] = tree.read(word)
    facts = [
        asdict(replace(trial.agent, endpoint="", key_env="")),
        scripts,
        [asdict(replace(case, held_back=False, line=0)) for case in trial.cases],
        [(name, arm.arm.context, arm.instructions) for name, arm in staged.items()],
        trial.setup,
        str(trial.today),
    ]
    return digest(json.dumps(facts, sort_keys=True))
