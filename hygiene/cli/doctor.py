"""Test the set-up, and say how to fix each part. Exits 1 if a part is present but does not work."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from hygiene import clock
from hygiene.cli.options import add_common, print_json
from hygiene.setup.doctor import examine
from hygiene.setup.model import Diagnosis
from hygiene.terminal import counted, inert, one_line, tell


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="exit 1 on a warning too")
    add_common(parser, "text", "json")


def run(args: Namespace) -> int:
    results = list(examine(".", clock.today(args.today), cache=not args.no_cache))
    if args.format == "json":
        print_json({"results": [{"part": part, **diagnosis._asdict()} for part, diagnosis in results]})
    else:
        for part, diagnosis in results:
            _print_row(part, diagnosis)
    counts = Counter(diagnosis.status for _, diagnosis in results)
    tell(f"{counted(counts['failure'], 'failure')}, {counted(counts['warning'], 'warning')}.")
    failed = counts["failure"] or (args.strict and counts["warning"])
    return 1 if failed else 0


def _print_row(part: str, diagnosis: Diagnosis) -> None:
    print(f"{diagnosis.status:9}{part:14}{inert(one_line(diagnosis.message))}")
    if diagnosis.remedy:
        print(f"{'':23}= {inert(one_line(diagnosis.remedy))}")
