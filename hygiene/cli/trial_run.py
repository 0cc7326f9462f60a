"""Run a trial's cases N times in each arm, each in a throwaway copy of the repository.

This runs the commands in the trial file, with your rights; no command but `trial` runs anything. Run it again to
resume.
"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from hygiene.cli import trial_options as options
from hygiene.cli.options import tell
from hygiene.errors import HygieneError
from hygiene.terminal import shell_word
from hygiene.trials import store
from hygiene.trials.report import text
from hygiene.trials.report.analysis import analyse
from hygiene.trials.runner import Shard, run_trial
from hygiene.trials.trialfile import load_trial, on_rule


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the trial file")
    parser.add_argument("--rule", metavar="PATH:LINE", help="try with and without this rule or record")
    parser.add_argument("-o", "--out", type=Path, metavar="FILE", help="default: NAME.results.jsonl, beside NAME.yaml")
    parser.add_argument("--shard", type=_shard, default=Shard(), metavar="I/N", help="do only one share of the runs")
    parser.add_argument("--dry-run", action="store_true", help="check the file and count the runs, but run nothing")
    parser.add_argument("--today", metavar="DAY", help="the day that the runs are told it is, as YYYY-MM-DD")
    options.add_running(parser)


def run(args: Namespace) -> int:
    trial = options.adjusted(args, load_trial(args.file))
    if args.rule is not None:
        if not args.rule.strip():
            raise HygieneError("--rule is empty; it takes PATH:LINE, a record's id or a file")
        trial = on_rule(trial, _from_root(args.rule, trial.root))
    out = args.out or store.default_path(args.file, str(args.shard))
    run_trial(trial, options.day_of(args, trial), lambda _: out, args.shard, args.jobs, dry_run=args.dry_run)
    if args.dry_run:
        return 0
    if args.shard.of == 1:
        print(text.render(analyse(options.results_of([str(out)]))), end="")
    tell(f"The runs are in {out}; `hygiene trial report {shell_word(str(out))}` reads them.")
    return 0


def _shard(option: str) -> Shard:
    match = re.fullmatch(r"(\d{1,4})/(\d{1,4})", option.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError(f"takes I/N with I from 1 to N, such as 2/4, not {option!r}")
    return Shard(int(match[1]), int(match[2]))


def _from_root(rule: str, root: Path) -> str:
    """A path as typed may count from here."""
    name = re.sub(r"(:\d+)+$", "", rule)
    if os.path.isfile(name) and (path := Path(name).resolve()).is_relative_to(root):
        return path.relative_to(root).as_posix() + rule[len(name) :]
    return rule
