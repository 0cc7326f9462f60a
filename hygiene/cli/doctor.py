"""Test the set-up, and say how to mend each part. Exits 1 if a part is there and does not work."""

from argparse import ArgumentParser, Namespace

from hygiene import clock
from hygiene.agents.doctor import examine
from hygiene.cli.options import add_common, print_json, tell
from hygiene.terminal import counted, inert, one_line


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="exit 1 on a warning too")
    add_common(parser, "text", "json")


def run(args: Namespace) -> int:
    results = list(examine(".", clock.today(args.today), cache=not args.no_cache))
    if args.format == "json":
        print_json({"results": [{"part": part, **diagnosis._asdict()} for part, diagnosis in results]})
    else:
        for part, (status, message, remedy) in results:
            print(f"{status:9}{part:14}{inert(one_line(message))}")
            if remedy:
                print(f"{'':23}= {inert(one_line(remedy))}")
    failures, warnings = (sum(found.status == status for _, found in results) for status in ("failure", "warning"))
    tell(f"{counted(failures, 'failure')}, {counted(warnings, 'warning')}.")
    return int(bool(failures or (args.strict and warnings)))
