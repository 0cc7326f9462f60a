"""Draft a guideline from the step at which passing and failing runs part, as a proposed record.

--verify and --by-model run the commands in the trial file. With --verify, the exit is 1 unless the guideline is
verified.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from hygiene import clock
from hygiene.cli import trial_options as options
from hygiene.cli.options import add_common, print_json, survey_here, tell
from hygiene.errors import HygieneError
from hygiene.records.model import Record
from hygiene.terminal import inert, shell_word
from hygiene.trials import filing, guideline, store
from hygiene.trials.agent import Agent
from hygiene.trials.guideline import Guideline, Source
from hygiene.trials.model import Design
from hygiene.trials.report import data, text, wording
from hygiene.trials.report.analysis import analyse
from hygiene.trials.runner import Shard, run_trial
from hygiene.trials.secrets import Secrets
from hygiene.trials.statistics import ALPHA
from hygiene.trials.trialfile import DEFAULT_TIMEOUT, Trial, load_trial, on_rule
from hygiene.trials.verification import Verification, assess, with_and_without


def configure(parser: ArgumentParser) -> None:
    options.add_sources(parser)
    add_common(parser, "text", "json")
    parser.add_argument("--arm", help="default: the repository as it is")
    parser.add_argument("--case", help="default: the one whose runs part most clearly")
    wording_from = parser.add_mutually_exclusive_group()
    wording_from.add_argument("--by-model", action="store_true", help="have the agent word it, not a template")
    wording_from.add_argument("--record", metavar="ID", help="take the words of this record, and draft nothing")
    parser.add_argument("--verify", action="store_true", help="try it on flaky, held-back and stable cases")
    parser.add_argument("--trial", type=Path, metavar="FILE", help="default: the trial file that made the results")
    parser.add_argument("--dry-run", action="store_true", help="print the draft; write no record, and try nothing")
    options.add_running(parser)


def run(args: Namespace) -> int:
    results = options.results_of(args.paths, args.check)
    design = results.design
    source = guideline.choose(analyse(results, [args.arm] if args.arm else []).arms, design, args.case)
    trial = _trial(args, design) if args.verify or args.by_model else None
    if args.verify and not trial:
        raise HygieneError("imported runs cannot be run again; give --verify a trial file with --trial")
    record, draft = _record(args, source, design, trial)
    checked = _verify(args, trial, source, draft, record) if trial and args.verify else None
    if checked and record:
        summary = "; ".join(f"{label}: {value}" for label, value in checked.rows)
        filing.attach(survey_here(args), record, [f"Tried on {clock.today(args.today)}: {checked.verdict}; {summary}"])
    (_print_json if args.format == "json" else _print_text)(record.path if record else None, draft, source, checked)
    if not args.verify and source.parting.chance >= ALPHA:
        tell("That split may well be chance; try the guideline with --verify before you accept it.")
    if record and record.status == "proposed":
        tell(f"Agents see a proposed guideline only once a person accepts it: hygiene renew {shell_word(record.path)}")
    return int(bool(checked and checked.verdict != "verified"))


def _record(args: Namespace, source: Source, design: Design, trial: Trial | None) -> tuple[Record | None, Guideline]:
    """The record that was named or drafted before, else a new one; and its words."""
    survey = survey_here(args)
    if args.record:
        named = filing.record_named(survey, args.record)
        return named, filing.guideline_in(named)
    draft = _draft(args, source, trial)
    if earlier := filing.drafted_before(survey, draft):
        return earlier, filing.guideline_in(earlier)
    return None if args.dry_run else filing.propose(draft, _origin(source, design), survey.today), draft


def _trial(args: Namespace, design: Design) -> Trial | None:
    if not (path := args.trial or design.trial_file):
        return None
    trial = options.adjusted(args, load_trial(Path(path)))
    if str(trial.agent) != design.agent and not (args.trial or args.agent or args.endpoint or args.model):
        raise HygieneError(
            f"the runs are of {design.agent}, but {path} names {trial.agent}; "
            "say which with --agent, --endpoint, --model or --trial"
        )
    trial = replace(trial, runs=args.runs or design.runs or trial.runs)
    return on_rule(trial, design.rule) if design.rule else trial


def _draft(args: Namespace, source: Source, trial: Trial | None) -> Guideline:
    if not args.by_model:
        return guideline.by_template(source)
    if trial:
        return guideline.by_model(source, trial.agent, trial.root, trial.timeout)
    if not (args.agent or args.endpoint):
        raise HygieneError("--by-model needs --agent, --endpoint or --trial for imported runs")
    return guideline.by_model(source, options.agent_of(args, Agent()), None, args.timeout or DEFAULT_TIMEOUT)


def _origin(source: Source, design: Design) -> str:
    about = ", ".join(filter(None, [f'"{design.name}"', f"case {source.case.id[:60]}", design.day]))
    return Secrets().blanked(f"Drafted from trial {about}. {wording.parting(source.parting)}")


def _verify(
    args: Namespace, trial: Trial, source: Source, draft: Guideline, record: Record | None
) -> Verification | None:
    pair = with_and_without(trial, source, draft.text, record.path if record else "")
    results_file = partial(store.verification_path, trial.path)
    out = run_trial(pair, options.day_of(args, pair), results_file, Shard(), args.jobs, dry_run=args.dry_run)
    return None if args.dry_run else assess(options.results_of([str(out)]), source)


def _print_text(path: str | None, draft: Guideline, source: Source, checked: Verification | None) -> None:
    rows = [("record", path or "not written"), ("case", source.case.id), ("why", wording.parting(source.parting))]
    lines = [draft.text, *text.table(rows)]
    if checked:
        lines += ["", f"With it against without it: {checked.verdict}", *text.table(checked.rows)]
    print(inert("\n".join(lines)))


def _print_json(path: str | None, draft: Guideline, source: Source, checked: Verification | None) -> None:
    found = {"path": path, **asdict(draft), "case": source.case.id, "parting": data.parting_data(source.parting)}
    print_json(found | {"verification": data.verification_data(checked) if checked else None})
