"""Any run of edits, days, faults and reruns leaves one open issue at most; a clean run leaves nothing unasked."""

import random
from datetime import date, timedelta

import pytest

from hygiene.github.pages.digest import DIGEST_TITLE
from tests.github.samples import adr, record

LIMIT = 3
FAULTS = ["GET .*/issues$", "POST .*/issues$", "POST .*/comments$", "PATCH"]


class World:
    """Six decisions, and what the test itself knows of them. Each is told by its name in an issue's text."""

    def __init__(self, hub, seed):
        self.hub, self.random, self.today = hub, random.Random(seed), date(2026, 12, 25)
        self.ends = {number: self.some_day() for number in range(1, 7)}
        self.version = dict.fromkeys(self.ends, 0)
        self.gone, self.broken, self.dismissed = set(), set(), set()
        self.paths = []

    def some_day(self):
        return self.today + timedelta(self.random.randint(-40, 40))

    def file(self, number):
        name, day, version = f"Topic{number}", self.ends[number], self.version[number]
        if number % 3 == 0:
            return f"docs/adr/{number + 10 * version:04}-a.md", adr(name, lease=f"Review by: {day}\n")
        if number % 3 == 1:
            return f".decisions/{number:04}-v{version}.md", record(number, day, f"{name} v{version}")
        rule = f"- Never use {name} v{version}. <!-- hygiene: until {day} id=rule{number} -->\n"
        return f"part{number}/AGENTS.md", rule

    def save(self):
        for path in self.paths:
            (self.hub.repo.root / path).unlink()
        files = {number: self.file(number) for number in self.ends if number not in self.gone}
        self.hub.repo.write({path: text + "\0" * (n in self.broken) for n, (path, text) in files.items()})
        self.paths = [path for path, _ in files.values()]

    def threads(self, number):
        return [i for i in self.hub.issues() if i.title != DIGEST_TITLE and f"Topic{number}" in i.body]

    def step(self):
        number, roll = self.random.randint(1, 6), self.random.randrange(8)
        if roll == 0:
            self.today += timedelta(self.random.randint(1, 30))
        elif roll == 1:
            self.ends[number] = self.some_day()
        elif roll == 2 and number not in self.broken:
            self.version[number] += 1
        elif roll == 3:
            self.gone ^= {number}
        elif roll == 4:
            self.broken ^= {number}
        elif roll == 5:
            for issue in self.threads(number):
                self.hub.close(issue)
                self.dismissed |= {(number, day) for day in [self.ends[number]] if str(day) in issue.body}
        elif roll == 6:
            for issue in self.threads(number):
                issue.title, issue.labels = "Edited", []

    def sync(self, faulty):
        self.save()
        self.hub.faults.clear()
        if faulty:
            status = self.random.choice([502, None, 403, 429])
            self.hub.fail(
                self.random.choice(FAULTS),
                status,
                after=status in (502, None) and self.random.random() < 0.6,
                times=self.random.randint(1, 4),
                skip=self.random.randint(0, 2),
            )
        return self.hub.sync("--today", self.today).code


@pytest.mark.parametrize("seed", range(6))
def test_never_two_issues_and_nothing_forgotten(hub, seed):
    hub.repo.write({".hygiene.yaml": f"github:\n  max_open_issues: {LIMIT}\n"})
    world = World(hub, seed)
    for turn in range(30):
        for _ in range(world.random.randint(0, 3)):
            world.step()
        clean = turn % 3 == 2
        code = world.sync(faulty=not clean)
        digests = [issue.body for issue in hub.issues() if issue.title == DIGEST_TITLE]
        assert len(digests) <= 1
        assert len(hub.issues()) - len(digests) <= LIMIT
        assert all(len(world.threads(number)) <= 1 for number in world.ends)
        if clean:
            assert code == 0
            for number in set(world.ends) - world.broken - world.gone:
                due = (world.ends[number] - world.today).days <= 14
                places = len(world.threads(number)) + sum(f"Topic{number}" in body for body in digests)
                assert places == due or (places == 0 and (number, world.ends[number]) in world.dismissed)
            world.sync(faulty=False)
            assert hub.writes() == []
