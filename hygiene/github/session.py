"""One run against GitHub: the checkout, its repository there, and what we tell the log."""

from datetime import date
from functools import cached_property
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.github import runner
from hygiene.github.branch import Remote
from hygiene.github.checkout import whole_tree
from hygiene.github.decisions import Decision, decisions_of
from hygiene.github.finder import Finder
from hygiene.github.identity import Identity
from hygiene.github.ledger import Ledger
from hygiene.github.pages.parts import Permalinks
from hygiene.github.tracker import Tracker
from hygiene.github.upstream import Upstream
from hygiene.reports.actions import add_summary
from hygiene.reports.case.gather import Cases
from hygiene.reports.escape import plain
from hygiene.survey.load import load
from hygiene.terminal import inert, one_line


class SessionOptions(NamedTuple):
    """What the command line or the Action's inputs ask for."""

    today: date
    repository: str | None = None  # by default the workflow's own
    bot: str = ""  # the login of a GitHub App's token
    cache: bool = True
    dry_run: bool = False


class Session:
    """Surveys the checkout around the current folder, and connects to its repository."""

    def __init__(self, options: SessionOptions) -> None:
        api = runner.connect(options.repository)
        self.dry_run = options.dry_run
        self.notes: list[str] = []  # warnings gathered on the way, for the end of the log
        note = self.notes.append
        self._upstream = Upstream(api, note)
        self.survey = load(whole_tree(), options.today, cache=options.cache, closed=self._upstream.is_closed)
        if not self.survey.tree.in_git and not self.survey.tree.files:
            raise HygieneError(
                "this folder is empty, so every decision would look deleted; check the repository out first"
            )
        label = self.survey.config.github.label
        self.cases = Cases(self.survey, self._upstream.look_up)
        self.remote = Remote(api, self.survey.tree.root)
        self.links = Permalinks(self.remote.url, self.remote.head or "HEAD")
        self.identity = Identity(api, note, bot=options.bot, dry_run=options.dry_run)
        self.finder = Finder(api, self.identity, label)
        self.tracker = Tracker(api, self.identity, label, note)
        self.ledger = Ledger(api, note)

    @cached_property
    def decisions(self) -> list[Decision]:
        return decisions_of(self.survey, self._upstream.look_up)

    def say(self, deed: str) -> None:
        """Report one thing done, in the log and in the job's summary."""
        print(inert(one_line(deed)), flush=True)
        add_summary([f"- {plain(deed)}"])

    def all_notes(self) -> list[str]:
        """Return the first problem of each unreadable file, the survey's notes, and then this run's own."""
        unreadable = [f"{path}:{first.line}: {first.cause}" for path, (first, *_) in self.survey.problems.items()]
        return list(dict.fromkeys([*unreadable, *self.survey.notes, *self.notes]))
