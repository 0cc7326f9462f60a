"""One run against GitHub: the checkout, its repository there, and whether we may write."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.renewals import runner
from hygiene.renewals.branch import Remote
from hygiene.renewals.owners import logins
from hygiene.renewals.pages import Pages
from hygiene.renewals.tracker import Tracker
from hygiene.renewals.upstream import Upstream
from hygiene.survey.load import survey
from hygiene.survey.model import Survey


class Session(NamedTuple):
    survey: Survey
    remote: Remote
    tracker: Tracker
    say: Callable[[str], None]  # takes one line for each thing done
    dry_run: bool

    @property
    def pages(self) -> Pages:
        default = logins(self.survey.config.github.assignee)
        return Pages(f"{self.remote.url}/blob/{self.remote.head or 'HEAD'}", (default,) if default else ())

    def notes(self) -> list[str]:
        unread = [f"{path}:{first.line}: {first.cause}" for path, (first, *_) in self.survey.problems.items()]
        return list(dict.fromkeys([*unread, *self.survey.notes, *self.tracker.notes]))


def open_session(
    repository: str | None, bot: str, today: date, say: Callable[[str], None], *, cache: bool, dry_run: bool
) -> Session:
    api = runner.connect(repository)
    checkout = survey(".", today, cache=cache)
    if not checkout.tree.in_git and not checkout.tree.files:
        raise HygieneError("this folder is empty, so every decision would look deleted; check the repository out first")
    checkout.closed = Upstream(api, checkout.note)
    tracker = Tracker(api, checkout.config.github.label, bot, dry_run=dry_run)
    return Session(checkout, Remote(api, checkout.tree.root), tracker, say, dry_run)
