"""Set up the config, the pre-commit hook, the workflow, the agents' files and a baseline. It is safe to run again."""

from argparse import ArgumentParser, Namespace
from difflib import unified_diff

from hygiene import clock
from hygiene.checks import baseline
from hygiene.cli.options import add_common
from hygiene.repo.agents import AGENTS
from hygiene.repo.draft import Draft
from hygiene.repo.tree import WorkingTree
from hygiene.repo.write import apply
from hygiene.setup.address import find_address
from hygiene.setup.files import text_of
from hygiene.setup.init import DEFAULT_PARTS, plan
from hygiene.setup.model import Setup
from hygiene.survey.load import load
from hygiene.terminal import inert, one_line, tell


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    agents = [agent.name for agent in AGENTS]
    add(
        "--source",
        metavar="OWNER/REPO[@REF]|URL",
        help="where the hook and the workflow install hygiene from; default: the repository of this install",
    )
    add("--agent", action="append", default=[], choices=agents, metavar="NAME", help="also set up one of: %(choices)s")
    add("--hooks", action="store_true", help="add hooks for Claude Code and Codex")
    add("--recall", action="store_true", help="add those hooks, and have them bring back what a compaction dropped")
    add(
        "--skip",
        action="append",
        default=[],
        choices=DEFAULT_PARTS,
        metavar="PART",
        help="leave out one of: %(choices)s",
    )
    add("--dry-run", action="store_true", help="show the changes, and write nothing")
    add_common(parser)


def run(args: Namespace) -> int:
    def plan_for(tree: WorkingTree) -> Setup:
        survey = load(tree, clock.today(args.today), cache=not args.no_cache)
        address = find_address(args.source)
        return plan(survey, address, agents=args.agent, skip=args.skip, hooks=args.hooks, recall=args.recall)

    setup = plan_for(WorkingTree.around(".")) if args.dry_run else apply(".", plan_for)
    draft = setup.draft
    describe = _planned_change if args.dry_run else _made_change
    for path in draft.changes:
        print(inert(describe(draft, path)))
    if not draft.changes:
        print("Nothing to change.")
    for note in setup.notes:
        tell(one_line(note))
    if draft.changes and not args.dry_run:
        tell("Commit these files. `hygiene doctor` tests the set-up.")
    return 0


def _made_change(draft: Draft, path: str) -> str:
    return f"Created {path}" if draft.is_new(path) else f"Updated {path}"


def _planned_change(draft: Draft, path: str) -> str:
    """What would happen to a file, with the lines that would change. A baseline's are too many to show."""
    heading = f"Would create {path}" if draft.is_new(path) else f"Would update {path}"
    if path == baseline.FILE_NAME:
        return heading
    old, new = text_of(draft.base, path).splitlines(), text_of(draft, path).splitlines()
    hunks = list(unified_diff(old, new, n=0))[2:]  # after the two lines that name the files
    return "\n  ".join([heading, *(line for line in hunks if not line.startswith("@@"))])
