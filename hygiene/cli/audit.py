"""Rank the rules and records of one or many repositories by risk. It changes nothing and needs no set-up."""

import sys
from argparse import ArgumentParser, Namespace

from hygiene import clock
from hygiene.cli.options import add_common
from hygiene.repo.tree import WorkingTree
from hygiene.reports.audit.formats import as_json, as_markdown, as_text
from hygiene.reports.audit.gather import audit
from hygiene.reports.audit.html import as_html

_FORMATS = {"text": as_text, "json": as_json, "markdown": as_markdown, "html": as_html}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folders", nargs="*", metavar="DIR", help="repositories, or a folder of clones; default: this one"
    )
    add_common(parser, *_FORMATS)


def run(args: Namespace) -> int:
    folders = args.folders or [WorkingTree.around(".").root]
    found = audit(folders, clock.today(args.today), cache=not args.no_cache)
    sys.stdout.write(_FORMATS[args.format](found))
    return 0
