"""Measure by repeated runs whether a rule changes what an agent does, and how consistently."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from hygiene import clock
from hygiene.cli.options import add_common, print_json
from hygiene.terminal import shell_word, tell
from hygiene.trials import store
from hygiene.trials.analyse.analysis import analyse
from hygiene.trials.evidence import attach_verdicts
from hygiene.trials.guidelines.propose import GuidelineRequest, propose_guideline
from hygiene.trials.model import Results
from hygiene.trials.report.formats import FORMATS, render_report
from hygiene.trials.run.options import RunOptions, check_for_logs, on_rule, rule_from_root
from hygiene.trials.run.runner import Shard, run_trial
from hygiene.trials.run.trialfile import MAX_RUNS, MAX_TIMEOUT, load_trial
from hygiene.trials.sources import load_results

MAX_JOBS = 256
_RUN_HELP = """Run a trial's cases N times in each arm, each in a throwaway copy of the repository.

This runs the commands in the trial file, with your rights; no command but `trial` runs anything. Run it again to
resume.
"""
_REPORT_HELP = """Report how consistently runs pass, where they diverge, and how arms differ.

Several files, such as the shards of one trial, are merged.
"""
_GUIDELINE_HELP = """Draft a guideline from the step at which passing and failing runs diverge, as a proposed record.

--verify and --by-model run the commands in the trial file. With --verify, the exit is 1 unless the guideline is
verified.
"""


def configure(parser: ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True, metavar="run|report|guideline")

    def add_step(name: str, description: str) -> ArgumentParser:
        return steps.add_parser(name, help=description.partition("\n")[0], description=description, allow_abbrev=False)

    _configure_run(add_step("run", _RUN_HELP))
    _configure_report(add_step("report", _REPORT_HELP))
    _configure_guideline(add_step("guideline", _GUIDELINE_HELP))


def run(args: Namespace) -> int:
    steps = {"run": _run_trial, "report": _report, "guideline": _guideline}
    return steps[args.step](args)


def _run_trial(args: Namespace) -> int:
    options = _run_options(args)
    trial = options.adjust(load_trial(args.file))
    if args.rule is not None:
        trial = on_rule(trial, rule_from_root(args.rule, trial.root))
    out = args.out or store.default_path(args.file, str(args.shard))
    run_trial(trial, options, lambda _: out, args.shard)
    if args.dry_run:
        return 0
    if args.shard.of == 1:
        print(render_report(analyse(_results([str(out)])), "text"), end="")
    tell(f"The runs are in {out}; `hygiene trial report {shell_word(str(out))}` reads them.")
    return 0


def _report(args: Namespace) -> int:
    analysis = analyse(_results(args.paths, args.check), args.arm, args.calls_per_day)
    if args.attach:
        record = attach_verdicts(analysis, args.attach, clock.today(args.today), cache=not args.no_cache)
        tell(f"The verdict is in the evidence of {record.path}.")
    print(render_report(analysis, args.format, args.all), end="")
    faults = analysis.worse_arms() if args.fail_on_worse else []
    if args.fail_on_flaky and not faults:
        faults = analysis.flakiness()
    for line in faults:
        tell(line)
    return 1 if faults else 0


def _guideline(args: Namespace) -> int:
    request = GuidelineRequest(
        _run_options(args),
        arm=args.arm,
        case=args.case,
        record=args.record,
        trial_file=args.trial,
        by_model=args.by_model,
        verify=args.verify,
        cache=not args.no_cache,
    )
    proposed = propose_guideline(_results(args.paths, args.check), request)
    if args.format == "json":
        print_json(proposed.as_data())
    else:
        print(proposed.as_text())
    for note in proposed.notes:
        tell(note)
    return 1 if proposed.failed_verification else 0


def _run_options(args: Namespace) -> RunOptions:
    return RunOptions(
        agent=args.agent,
        endpoint=args.endpoint,
        model=args.model,
        key_env=args.key_env,
        runs=args.runs,
        timeout=args.timeout,
        today=args.today,
        jobs=args.jobs,
        dry_run=args.dry_run,
    )


def _results(paths: Sequence[str], checks: Sequence[str] = ()) -> Results:
    results = load_results(paths, tuple(map(check_for_logs, checks)))
    for warning in results.warnings:
        tell(warning)
    return results


def _configure_run(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the trial file")
    parser.add_argument("--rule", metavar="PATH:LINE", help="try with and without this rule or record")
    parser.add_argument("-o", "--out", type=Path, metavar="FILE", help="default: NAME.results.jsonl, beside NAME.yaml")
    parser.add_argument("--shard", type=_shard, default=Shard(), metavar="I/N", help="do only one share of the runs")
    parser.add_argument(
        "--dry-run", action="store_true", help="show what each arm removes and count the runs; run none"
    )
    parser.add_argument("--today", metavar="DAY", help="the date that the runs see, as YYYY-MM-DD")
    _add_running(parser)


def _shard(option: str) -> Shard:
    match = re.fullmatch(r"(\d{1,4})/(\d{1,4})", option.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError(f"takes I/N with I from 1 to N, such as 2/4, not {option!r}")
    return Shard(int(match[1]), int(match[2]))


def _configure_report(parser: ArgumentParser) -> None:
    _add_sources(parser)
    add_common(parser, *FORMATS)
    parser.add_argument("--arm", action="append", default=[], help="only these arms; the first is the baseline")
    parser.add_argument("--all", action="store_true", help="show every case and path in text and Markdown")
    parser.add_argument("--fail-on-flaky", action="store_true", help="exit 1 if a case both passes and fails")
    parser.add_argument("--fail-on-worse", action="store_true", help="exit 1 if an arm is worse than the first")
    parser.add_argument(
        "--calls-per-day",
        type=_whole_number(10**12),
        metavar="N",
        help="bound the wrong answers per day at this volume",
    )
    parser.add_argument("--attach", metavar="RECORD", help="add the verdict to a record's evidence")


def _configure_guideline(parser: ArgumentParser) -> None:
    _add_sources(parser)
    add_common(parser, "text", "json")
    parser.add_argument("--arm", help="default: the repository as it is")
    parser.add_argument("--case", help="default: the one whose runs diverge most clearly")
    wording_from = parser.add_mutually_exclusive_group()
    wording_from.add_argument("--by-model", action="store_true", help="have the agent word it, not a template")
    wording_from.add_argument("--record", metavar="ID", help="use this record's text instead of a draft")
    parser.add_argument("--verify", action="store_true", help="try it on flaky, held-back and stable cases")
    parser.add_argument("--trial", type=Path, metavar="FILE", help="default: the trial file that made the results")
    parser.add_argument("--dry-run", action="store_true", help="print the draft; write no record, and try nothing")
    _add_running(parser)


def _whole_number(highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= highest):
            raise ArgumentTypeError(f"takes a whole number from 1 to {highest:,}, not {text!r}")
        return int(text)

    return read


def _add_running(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("running (these override the trial file)")
    group.add_argument("-n", "--runs", type=_whole_number(MAX_RUNS), metavar="N", help="of each case in each arm")
    group.add_argument("-j", "--jobs", type=_whole_number(MAX_JOBS), default=1, metavar="N", help="runs at a time")
    group.add_argument("--timeout", type=_whole_number(MAX_TIMEOUT), metavar="SECONDS", help="for each command")
    either = group.add_mutually_exclusive_group()
    either.add_argument("--agent", metavar="claude|codex|COMMAND")
    either.add_argument("--endpoint", metavar="URL", help="of an OpenAI-compatible API")
    group.add_argument("--model", metavar="NAME")
    group.add_argument("--key-env", metavar="VARIABLE", help="the environment variable that holds the endpoint's key")


def _add_sources(parser: ArgumentParser) -> None:
    about = "results or their trial file, a file of tau-bench or tau2-bench, logs, or a folder; ARM=PATH names an arm"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about)
    parser.add_argument(
        "--check", action="append", default=[], metavar="KIND=VALUE", help="judge imported logs, as in calls=Edit"
    )
