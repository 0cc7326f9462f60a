"""Any run of edits, days, faults and reruns leaves one open issue, one reminder and one repair at most.

A clean run leaves nothing unasked, nobody unreminded and nothing unrepaired, and the next one writes nothing.
"""

import random
from datetime import date, timedelta

import pytest

from hygiene.github.pages.digest import DIGEST_TITLE
from tests.github.samples import adr, record

LIMIT = 3
FAULTS = [
    "GET .*/issues$",
    "POST .*/issues$",
    "POST .*/comments$",
    "PATCH",
    "GET .*/comments$",
    "POST .*/pulls$",
    "POST .*/git/",
]
NOTE = "A note by a person."


class World:
    """Six decisions, and what the test itself knows of them. Each is told by its name in an issue's text."""

    def __init__(self, hub, seed):
        self.hub, self.random, self.today = hub, random.Random(seed), date(2026, 12, 25)
        self.ends = {number: self.some_day() for number in range(1, 7)}
        self.version = dict.fromkeys(self.ends, 0)
        self.gone, self.broken, self.dismissed = set(), set(), set()
        self.paths = []
        self.asked, self.noted = {}, set()  # by an issue's number
        self.moves = 0
        hub.push({"CLAUDE.md": "Prices are in `src/prices0.py`.\n", "src/prices0.py": "VAT = 0.2\n"})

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
        self.hub.push()

    def threads(self, number):
        return [i for i in self.hub.issues() if i.title != DIGEST_TITLE and f"Topic{number}" in i.body]

    def step(self):
        of_decisions = [self.redate, self.reword, self.delete_or_restore, self.break_or_mend]
        of_issues = [self.dismiss, self.retitle, self.annotate]
        others = [self.wait, self.wait, self.move_source_file, self.merge_repair]
        self.random.choice(of_decisions + of_issues + others)(self.random.randint(1, 6))

    def wait(self, _):
        self.today += timedelta(self.random.randint(1, 30))

    def redate(self, number):
        self.ends[number] = self.some_day()

    def reword(self, number):
        if number not in self.broken:
            self.version[number] += 1

    def delete_or_restore(self, number):
        self.gone ^= {number}

    def break_or_mend(self, number):
        self.broken ^= {number}

    def dismiss(self, number):
        for issue in self.threads(number):
            self.hub.close(issue)
            if str(self.ends[number]) in issue.body:
                self.dismissed.add((number, self.ends[number]))

    def retitle(self, number):
        for issue in self.threads(number):
            issue.title, issue.labels = "Edited", []

    def annotate(self, number):
        for issue in self.threads(number):
            issue.body = self.random.choice([f"{NOTE} {issue.body}", f"{issue.body}\n{NOTE}"])
            self.noted.add(issue.number)

    def move_source_file(self, _):
        self.hub.repo.git("mv", f"src/prices{self.moves}.py", f"src/prices{self.moves + 1}.py")
        self.moves += 1

    def merge_repair(self, _):
        for pull in self.hub.pulls():
            self.save()
            self.hub.merge(pull)

    def days_waited(self, issue):
        return (self.today - self.asked[issue.number]).days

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
        code = self.hub.sync("--today", self.today, "--fix").code
        self.asked = {issue.number: self.asked.get(issue.number, self.today) for issue in self.hub.issues()}
        return code


def reminders(issue):
    return sum("only reminder" in comment for comment in issue.comments)


def assert_nothing_is_forgotten(hub, world):
    digests = [issue.body for issue in hub.issues() if issue.title == DIGEST_TITLE]
    for number in set(world.ends) - world.broken - world.gone:
        due = (world.ends[number] - world.today).days <= 14
        places = len(world.threads(number)) + sum(f"Topic{number}" in body for body in digests)
        assert places == due or (places == 0 and (number, world.ends[number]) in world.dismissed)
        assert all(reminders(issue) for issue in world.threads(number) if world.days_waited(issue) >= 30)
    path = f"src/prices{world.moves}.py"
    offered = [path in hub.store.read(pull.head, "CLAUDE.md").decode() for pull in hub.pulls()]
    assert offered == ([] if path in hub.repo.read("CLAUDE.md") else [True])


@pytest.mark.parametrize("seed", range(4))
def test_never_two_issues_and_nothing_forgotten(hub, seed):
    hub.repo.write({".hygiene.yaml": f"github:\n  max_open_issues: {LIMIT}\n"})
    world = World(hub, seed)
    for turn in range(30):
        for _ in range(world.random.randint(0, 3)):
            world.step()
        clean = turn % 3 == 2
        reminded = {issue.number for issue in hub.issues("all") if reminders(issue)}
        code = world.sync(faulty=not clean)
        digests = [issue for issue in hub.issues() if issue.title == DIGEST_TITLE]
        assert len(digests) <= 1
        assert len(hub.issues()) - len(digests) <= LIMIT
        assert all(len(world.threads(number)) <= 1 for number in world.ends)
        assert len(hub.pulls()) <= 1
        for issue in hub.issues("all"):
            assert reminders(issue) <= 1
            assert not reminders(issue) or issue.number in reminded or world.days_waited(issue) >= 30
            assert (NOTE in issue.body) == (issue.number in world.noted)
        if clean:
            assert code == 0
            assert_nothing_is_forgotten(hub, world)
            world.sync(faulty=False)
            assert hub.writes() == []
