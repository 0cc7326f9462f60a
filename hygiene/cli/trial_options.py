"""The options that the steps of `trial` share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from hygiene import clock
from hygiene.cli.options import tell
from hygiene.errors import HygieneError, Unreadable
from hygiene.plainyaml import Node
from hygiene.trials.agent import Agent, overridden
from hygiene.trials.judging import Check, read_check
from hygiene.trials.model import Results
from hygiene.trials.sources import load_results
from hygiene.trials.trialfile import MAX_RUNS, MAX_TIMEOUT, Trial

MAX_JOBS = 256


def whole_number(highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= highest):
            raise ArgumentTypeError(f"takes a whole number from 1 to {highest:,}, not {text!r}")
        return int(text)

    return read


def add_running(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("running (these override the trial file)")
    group.add_argument("-n", "--runs", type=whole_number(MAX_RUNS), metavar="N", help="of each case in each arm")
    group.add_argument("-j", "--jobs", type=whole_number(MAX_JOBS), default=1, metavar="N", help="runs at a time")
    group.add_argument("--timeout", type=whole_number(MAX_TIMEOUT), metavar="SECONDS", help="for each command")
    either = group.add_mutually_exclusive_group()
    either.add_argument("--agent", metavar="claude|codex|COMMAND")
    either.add_argument("--endpoint", metavar="URL", help="of an OpenAI-compatible API")
    group.add_argument("--model", metavar="NAME")
    group.add_argument("--key-env", metavar="VARIABLE", help="the environment variable that holds the endpoint's key")


def agent_of(args: Namespace, agent: Agent) -> Agent:
    return overridden(agent, args.agent, args.endpoint, args.model, args.key_env)


def adjusted(args: Namespace, trial: Trial) -> Trial:
    agent = agent_of(args, trial.agent)
    return replace(trial, agent=agent, runs=args.runs or trial.runs, timeout=args.timeout or trial.timeout)


def day_of(args: Namespace, trial: Trial) -> date:
    return trial.today if trial.today and not args.today else clock.today(args.today)


def add_sources(parser: ArgumentParser) -> None:
    about = "results, a trial file that has some, tau-bench's file, logs, or a folder; ARM=PATH names imported runs"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about)
    parser.add_argument(
        "--check", action="append", default=[], metavar="KIND=VALUE", help="judge imported logs, as in calls=Edit"
    )


def results_of(paths: Sequence[str], checks: Sequence[str] = ()) -> Results:
    results = load_results(paths, tuple(map(_check, checks)))
    for warning in results.warnings:
        tell(warning)
    return results


def _check(option: str) -> Check:
    kind, _, value = option.partition("=")
    if kind.startswith(("file", "command")):
        raise HygieneError(f"--check {kind}: a log holds no files; check its answer or its calls")
    try:
        return read_check(Node({kind: Node(value, 1)}, 1))
    except Unreadable as error:
        raise HygieneError(f"--check takes KIND=VALUE: {error.cause}") from None
