"""The options that commands share."""

import json
from argparse import ArgumentParser, Namespace

from hygiene import clock
from hygiene.repo.tree import Tree, WorkingTree
from hygiene.survey.load import load
from hygiene.survey.model import Survey


def add_common(parser: ArgumentParser, *formats: str) -> None:
    """Add --today and --no-cache, and --format if formats are given; the first is the default."""
    if formats:
        parser.add_argument("--format", choices=formats, default=formats[0], help="default: %(default)s")
    parser.add_argument("--today", metavar="DAY", help="use this date as today, as YYYY-MM-DD")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def survey_here(args: Namespace) -> Survey:
    """Survey the repository around the working directory."""
    return survey_of(WorkingTree.around("."), args)


def survey_of(tree: Tree, args: Namespace) -> Survey:
    """Survey a tree as the common options ask."""
    return load(tree, clock.today(args.today), cache=not args.no_cache, parallel=True)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))
