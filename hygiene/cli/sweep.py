"""Hide expired rules and records from agents, until they are renewed. Items due for review are left alone."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.editing import edit_here, report
from hygiene.cli.options import add_common, survey_here
from hygiene.edits.edit import Edit
from hygiene.edits.sweep import check_swept, sweep
from hygiene.survey.items import RecordItem
from hygiene.terminal import inert


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if there is anything to sweep")
    add_common(parser)


def run(args: Namespace) -> int:
    if args.check:
        edit = check_swept(survey_here(args))
        _list_items(edit, move="would move", hide="would hide")
    else:
        edit = edit_here(args, sweep)
        _list_items(edit, move="moved", hide="hid")
    return report(edit)


def _list_items(edit: Edit, *, move: str, hide: str) -> None:
    for item in edit.items:
        if isinstance(item, RecordItem) and item.is_swept_rule:
            kind = "rule" if item.counts_as_rule else "entry"
            print(inert(f"{move} {kind} {item.id} from {item.record.swept_from} to {item.path}"))
        else:
            print(inert(f"{hide} {item.path}"))
