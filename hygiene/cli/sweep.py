"""Take what is past an expiry out of agents' sight, until somebody renews or retires it. Reviews are never touched."""

from argparse import ArgumentParser, Namespace

from hygiene.cli.editing import edit_here, report
from hygiene.cli.options import add_common, survey_here
from hygiene.edits.sweep import sweep
from hygiene.terminal import counted, inert


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if there is anything to sweep")
    add_common(parser)


def run(args: Namespace) -> int:
    edit = sweep(survey_here(args)) if args.check else edit_here(args, sweep)
    move, hide = ("would move", "would hide") if args.check else ("moved", "hid")
    for item in edit.items:
        home = item.record and item.record.swept_from
        print(inert(f"{move} rule {item.id} from {home} to {item.path}" if home else f"{hide} {item.path}"))
    if args.check and (paths := edit.draft.changes):
        summary = f"`hygiene sweep` would change {counted(len(paths), 'file')}: {', '.join(paths)}"
        edit = edit._replace(summary=summary, unfinished=True)
    return report(edit)
