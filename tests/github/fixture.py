"""`hub`: the `repo` fixture's repository on a GitHub stand-in. Import it into a test module to use it there."""

import json

import pytest

from hygiene.github import api
from hygiene.github.pages.digest import DIGEST_TITLE
from tests.github import shapes
from tests.github.standin import TOKEN, StandIn


class Hub(StandIn):
    """The stand-in, with what a runner does around it."""

    def __init__(self, repo, scratch, monkeypatch):
        super().__init__(scratch / "origin.git")
        self.repo, self.scratch, self.monkeypatch = repo, scratch, monkeypatch
        self.waits = []
        repo.git("remote", "add", "origin", self.store.root.as_uri())
        monkeypatch.setattr(api, "SECONDS_BETWEEN_WRITES", 0)
        monkeypatch.setattr(api, "READ_BACKOFF", 0)
        monkeypatch.setattr(api, "sleep", self.waits.append)
        settings = {"API_URL": self.url, "SERVER_URL": self.url, "REPOSITORY": self.name, "TOKEN": TOKEN}
        for name, value in settings.items():
            monkeypatch.setenv(f"GITHUB_{name}", value)

    def push(self, files=None, **options):
        """Commit the checkout, and push it to main."""
        self.repo.commit(files, **options).git("push", "-q", "origin", "HEAD:main")
        return self

    def merge(self, pull):
        """Merge the pull request, and bring the checkout up to date."""
        super().merge(pull)
        self.repo.git("pull", "-q", "--ff-only", "origin", "main")

    def event(self, name, payload):
        path = self.scratch / "event.json"
        path.write_text(json.dumps({"repository": shapes.repository(self)} | payload))
        self.monkeypatch.setenv("GITHUB_EVENT_NAME", name)
        self.monkeypatch.setenv("GITHUB_EVENT_PATH", str(path))
        return path

    def comment_event(self, issue, text, login="wren", action="created"):
        payload = {"action": action, "issue": shapes.issue(self, issue), "comment": shapes.comment(self, login, text)}
        return self.event("issue_comment", payload)

    @property
    def digest(self):
        (digest,) = (issue for issue in self.issues("all") if issue.title == DIGEST_TITLE)
        return digest

    def sync(self, *args):
        """Run `hygiene github sync`; `requests` then holds that run's alone."""
        self.requests.clear()
        return self.repo.run("github", "sync", *args)

    def say(self, issue, text, *args, **options):
        """Comment on an issue, and run `hygiene github command` on that event."""
        self.comment_event(issue, text, **options)
        self.requests.clear()
        return self.repo.run("github", "command", *args)


@pytest.fixture
def hub(repo, tmp_path, monkeypatch):
    server = Hub(repo, tmp_path, monkeypatch)
    yield server
    server.stop()
