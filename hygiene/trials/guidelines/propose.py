"""The steps of `trial guideline`: draft one, keep it as a proposed record, try it, and say what came of it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from hygiene import clock
from hygiene.edits.add import NewRecord, add
from hygiene.edits.edit import apply_edit
from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.survey.items import RecordItem
from hygiene.survey.load import survey
from hygiene.survey.model import Survey
from hygiene.terminal import inert, one_line, shell_word
from hygiene.transcripts.secrets import Secrets
from hygiene.trials import store
from hygiene.trials.analyse.analysis import analyse
from hygiene.trials.evidence import attach, record_named
from hygiene.trials.guidelines.draft import Guideline, GuidelineBasis, by_model, by_template, choose_basis
from hygiene.trials.guidelines.verify import Verification, assess, with_and_without
from hygiene.trials.model import Design, Results
from hygiene.trials.report import data, text, wording
from hygiene.trials.run.agent import TrialAgent
from hygiene.trials.run.options import RunOptions, on_rule
from hygiene.trials.run.runner import Shard, run_trial
from hygiene.trials.run.trialfile import DEFAULT_TIMEOUT, Trial, load_trial
from hygiene.trials.sources import load_results
from hygiene.untyped import Table

REVISIT = "the model or its tools change, or a trial without this guideline does as well"


@dataclass(frozen=True)
class GuidelineRequest:
    """What to draft from, who words the guideline, and whether to try it."""

    options: RunOptions
    arm: str | None = None
    case: str | None = None
    record: str | None = None  # whose words to take, in place of a draft
    trial_file: Path | None = None  # in place of the one that made the results
    by_model: bool = False
    verify: bool = False
    cache: bool = True

    @property
    def today(self) -> date:
        return clock.today(self.options.today)


@dataclass(frozen=True)
class ProposedGuideline:
    """A guideline, what it rests on, and how it did if it was tried."""

    guideline: Guideline
    basis: GuidelineBasis
    record: Record | None  # None after a dry run
    verification: Verification | None = None
    notes: tuple[str, ...] = ()  # for the person who asked

    @property
    def failed_verification(self) -> bool:
        return self.verification is not None and self.verification.verdict != "verified"

    def as_text(self) -> str:
        rows = [
            ("record", self.record.path if self.record else "not written"),
            ("case", self.basis.case.id),
            ("why", wording.describe_split(self.basis.split)),
            *(("or else", remedy) for remedy in wording.other_remedies(self.basis.split)),
        ]
        lines = [self.guideline.text, *text.table(rows)]
        if self.verification:
            lines += ["", f"With it against without it: {self.verification.verdict}"]
            lines += text.table(self.verification.rows)
        return inert("\n".join(lines))

    def as_data(self) -> Table:
        return {
            "path": self.record.path if self.record else None,
            **asdict(self.guideline),
            "case": self.basis.case.id,
            "parting": data.split_data(self.basis.split),
            "other_remedies": wording.other_remedies(self.basis.split),
            "verification": self.verification.as_data() if self.verification else None,
        }


def propose_guideline(results: Results, request: GuidelineRequest) -> ProposedGuideline:
    """Draft a guideline from results and write it as a proposed record; then try it, if that is asked for."""
    design = results.design
    arms = analyse(results, [request.arm] if request.arm else []).arms
    basis = choose_basis(arms, design, request.case, for_drafting=not request.record)
    trial = _trial_behind(design, request) if request.verify or request.by_model else None
    if request.verify and not trial:
        raise HygieneError("imported runs cannot be run again; give --verify a trial file with --trial")
    record, guideline = _find_or_draft(basis, design, trial, request)
    proposed = ProposedGuideline(guideline, basis, record)
    if trial and request.verify:
        proposed = _verified(proposed, trial, request)
    return replace(proposed, notes=(*proposed.notes, *_advice_on(proposed)))


def _trial_behind(design: Design, request: GuidelineRequest) -> Trial | None:
    """Return the trial as it was run, after the options; None for imported runs."""
    path = request.trial_file or design.trial_file
    if not path:
        return None
    options = request.options
    trial = options.adjust(load_trial(Path(path)))
    agent_was_named = any((request.trial_file, options.agent, options.endpoint, options.model))
    if str(trial.agent) != design.agent and not agent_was_named:
        raise HygieneError(
            f"the runs are of {design.agent}, but {path} names {trial.agent}; "
            "say which with --agent, --endpoint, --model or --trial"
        )
    trial = replace(trial, runs=options.runs or design.runs or trial.runs)
    return on_rule(trial, design.rule) if design.rule else trial


def _find_or_draft(
    basis: GuidelineBasis, design: Design, trial: Trial | None, request: GuidelineRequest
) -> tuple[Record | None, Guideline]:
    """Return the record that was named or drafted before, else a new one; and its words."""
    here = survey(".", request.today, cache=request.cache)
    if request.record:
        named = record_named(here, request.record)
        return named, _guideline_in(named)
    draft = _draft(basis, trial, request)
    for record in here.records:
        if (record.type, record.title) == ("guideline", draft.title) and record.status in ("proposed", "active"):
            return record, _guideline_in(record)
    if request.options.dry_run:
        return None, draft
    return _write_record(draft, _origin(basis, design), request), draft


def _guideline_in(record: Record) -> Guideline:
    """Return the guideline as its record has it, since a person may have reworded it."""
    return Guideline(record.title, one_line(record.reason or record.decision or record.title), record.tags)


def _draft(basis: GuidelineBasis, trial: Trial | None, request: GuidelineRequest) -> Guideline:
    if not request.by_model:
        return by_template(basis)
    if trial:
        return by_model(basis, trial.agent, trial.root, trial.timeout)
    options = request.options
    if not options.agent and not options.endpoint:
        raise HygieneError("--by-model needs --agent, --endpoint or --trial for imported runs")
    return by_model(basis, options.adjust_agent(TrialAgent()), None, options.timeout or DEFAULT_TIMEOUT)


def _origin(basis: GuidelineBasis, design: Design) -> str:
    about = ", ".join(filter(None, [f'"{design.name}"', f"case {basis.case.id[:60]}", design.day]))
    return Secrets().blanked(f"Drafted from trial {about}. {wording.describe_split(basis.split)}")


def _write_record(draft: Guideline, origin: str, request: GuidelineRequest) -> Record:
    new = NewRecord(
        draft.title, draft.text, "guideline", "proposed", revisit_when=REVISIT, evidence=(origin,), tags=draft.tags
    )
    [item] = apply_edit(".", request.today, lambda here: add(here, new), cache=request.cache).items
    assert isinstance(item, RecordItem)
    return item.record


def _verified(proposed: ProposedGuideline, trial: Trial, request: GuidelineRequest) -> ProposedGuideline:
    """Run the trial with the guideline and without, and add the outcome to its record."""
    path = proposed.record.path if proposed.record else ""
    pair = with_and_without(trial, proposed.basis, proposed.guideline.text, path)
    out = run_trial(pair, request.options, partial(store.verification_path, trial.path), Shard())
    if request.options.dry_run:
        return proposed
    results = load_results([str(out)])
    verification = assess(results, proposed.basis)
    summary = "; ".join(f"{label}: {value}" for label, value in verification.rows)
    line = f"Tried on {request.today}: {verification.verdict}; {summary}"
    attach([line], partial(_record_at, path), request.today, cache=request.cache)
    return replace(proposed, verification=verification, notes=results.warnings)


def _record_at(path: str, here: Survey) -> Record:
    for record in here.records:
        if record.path == path:
            return record
    raise HygieneError(f"{path} is no longer a record, so the verdict cannot be added to it")


def _advice_on(proposed: ProposedGuideline) -> Iterator[str]:
    if proposed.record and proposed.record.status == "proposed":
        command = f"hygiene renew {shell_word(proposed.record.path)}"
        yield f"Agents see a proposed guideline only once a person accepts it: {command}"
