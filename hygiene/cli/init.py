"""Set up the config, the pre-commit hook, the workflow, the agents' files and a baseline. It is safe to run again."""

from argparse import ArgumentParser, Namespace
from difflib import unified_diff

from hygiene.agents.setup.address import find_address
from hygiene.agents.setup.files import text_of
from hygiene.agents.setup.plan import PARTS, plan
from hygiene.checks import baseline
from hygiene.cli.options import add_common, survey_here, tell
from hygiene.repo.agents import AGENTS
from hygiene.repo.draft import Draft
from hygiene.terminal import inert, one_line


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    agents, parts = [agent.name for agent in AGENTS], [part for part in PARTS if part != "hooks"]
    add("--source", metavar="OWNER/REPO[@REF]|URL", help="hygiene's own address; default: where it was installed from")
    add("--agent", action="append", default=[], choices=agents, metavar="NAME", help="one more of: %(choices)s")
    add("--hooks", action="store_true", help="add hooks for Claude Code and Codex")
    add("--recall", action="store_true", help="add those hooks, and have them bring back what a compaction dropped")
    add("--skip", action="append", default=[], choices=parts, metavar="PART", help="leave out one of: %(choices)s")
    add("--dry-run", action="store_true", help="show the changes, and write nothing")
    add_common(parser)


def run(args: Namespace) -> int:
    skip = args.skip if args.hooks or args.recall else [*args.skip, "hooks"]
    setup = plan(survey_here(args), find_address(args.source), agents=args.agent, skip=skip, recall=args.recall)
    draft = setup.draft
    verbs = {path: "update" if draft.base.exists(path) else "create" for path in draft.changes}
    if not args.dry_run:
        draft.apply()
    for path, verb in verbs.items():
        print(inert(f"Would {verb} {path}{_difference(draft, path)}" if args.dry_run else f"{verb.title()}d {path}"))
    if not verbs:
        print("Nothing to change.")
    for note in setup.notes:
        tell(one_line(note))
    if verbs and not args.dry_run:
        tell("Commit these files. `hygiene doctor` tests the set-up.")
    return 0


def _difference(draft: Draft, path: str) -> str:
    if path == baseline.FILE_NAME:
        return ""
    old, new = (text_of(tree, path).splitlines() for tree in (draft.base, draft))
    return "".join(f"\n  {line}" for line in list(unified_diff(old, new, n=0))[2:] if not line.startswith("@@"))
