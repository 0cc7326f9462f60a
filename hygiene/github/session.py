"""One run against GitHub: the checkout, its repository there, and what we tell the log."""

from datetime import date
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.github import runner
from hygiene.github.branch import Remote
from hygiene.github.owners import assignee_choices, logins
from hygiene.github.pages import Pages
from hygiene.github.tracker import Tracker
from hygiene.github.upstream import Upstream
from hygiene.reports.actions import add_summary
from hygiene.reports.escape import plain
from hygiene.survey.load import survey
from hygiene.survey.model import Survey
from hygiene.terminal import inert, one_line


class SessionOptions(NamedTuple):
    """What the command line or the Action's inputs ask for."""

    today: date
    repository: str | None = None  # by default the workflow's own
    bot: str = ""  # the login of a GitHub App's token
    cache: bool = True
    dry_run: bool = False


class Session(NamedTuple):
    survey: Survey
    remote: Remote
    tracker: Tracker
    dry_run: bool
    notes: list[str]  # warnings gathered on the way, for the end of the log

    @property
    def pages(self) -> Pages:
        blob_url = f"{self.remote.url}/blob/{self.remote.head or 'HEAD'}"
        return Pages(blob_url, assignee_choices(logins(self.survey.config.github.assignee)))

    def say(self, deed: str) -> None:
        """Report one thing done, in the log and in the job's summary."""
        print(inert(one_line(deed)), flush=True)
        add_summary([f"- {plain(deed)}"])

    def all_notes(self) -> list[str]:
        """Return the first problem of each unreadable file, the survey's notes, and then this run's own."""
        unreadable = [f"{path}:{first.line}: {first.cause}" for path, (first, *_) in self.survey.problems.items()]
        return list(dict.fromkeys([*unreadable, *self.survey.notes, *self.notes]))


def open_session(options: SessionOptions) -> Session:
    """Survey the checkout around the current folder, and connect to its repository."""
    api = runner.connect(options.repository)
    notes: list[str] = []
    checkout = survey(".", options.today, cache=options.cache, closed=Upstream(api, notes.append).is_closed)
    if not checkout.tree.in_git and not checkout.tree.files:
        raise HygieneError("this folder is empty, so every decision would look deleted; check the repository out first")
    tracker = Tracker(api, checkout.config.github.label, notes.append, bot=options.bot, dry_run=options.dry_run)
    return Session(checkout, Remote(api, checkout.tree.root), tracker, options.dry_run, notes)
