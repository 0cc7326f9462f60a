"""Random edits, days, kills, reruns, branches and clones lose no text, and hide nothing that is in force.

PLAYS=500 runs more seeds.
"""

import itertools
import os
import random
import re
import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

import pytest

from hygiene.cli.main import main
from tests.edits.helper import files

PLAYS = int(os.environ.get("PLAYS", "4"))
STEPS = 10
START = date(2027, 1, 1)
KILLED = 9
# Each @NAME is words that nothing else has, and each %NAME the day on which their expiry ends.
FILES = {
    "AGENTS.md": """# Rules

- Never use @plain.
- Never use @a. <!-- hygiene: until %a id=a -->
- Never use @b. <!-- hygiene: until %b id=b -->
- Prefer @mild.

## Never use @outer <!-- hygiene: until %outer id=outer -->

- Never use @inner. <!-- hygiene: until %inner id=inner -->

## Last

- Never use @seen. <!-- hygiene: review 2020-01-01 id=seen -->
- Never use @copied. <!-- hygiene: until %copied id=copied -->
""",
    "CLAUDE.md": "# Rules\r\n\r\n- Never use @copied. <!-- hygiene: until %copied id=copied -->\r\n"
    "- Never use @last.\r\n",
    "DECISIONS.md": "# Decisions\n\n| ID | Decision | Status | Expires |\n|-|-|-|-|\n"
    "| D-1 | @row | accepted | %row |\n| D-2 | @waiver | accepted | %waiver |\n| D-3 | @kept | accepted | never |\n",
    "docs/adr/0007-a.md": "# 7. Queue\n\n- Status: accepted\n- Expires: %adr\n\n## Decision\n\nWe use @adr.\n",
}
IDS = {name: name for name in ("a", "b", "outer", "inner", "copied")} | {"row": "D-1", "waiver": "D-2", "adr": "7"}


class Belief(NamedTuple):
    """What the test knows of an item, without asking hygiene."""

    last_day: date = date.max  # the earliest that it may have
    may_be_out: bool = False  # it was named to `retire`, or had expired when text was moved


def word(name):
    return f"x{name}x"


def run_until_killed(args, fatal):
    """Run a command in a process that dies before its nth change to the disk. Returns its exit code."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    steps = itertools.count()

    def watch(event, arguments):
        changes = event in ("os.link", "os.rename") or (event == "os.remove" and os.path.exists(arguments[0]))
        if changes and next(steps) == fatal:
            os._exit(KILLED)

    code = 70
    try:
        sys.addaudithook(watch)
        code = main([*args, "--no-cache"])
    finally:
        os._exit(code)


class Play:
    def __init__(self, repo, monkeypatch, seed):
        self.repo, self.monkeypatch, self.chance = repo, monkeypatch, random.Random(seed)
        self.today, self.tally, self.serial = START, Counter(), itertools.count()
        self.beliefs = {name: Belief() for name in re.findall(r"@(\w+)", "".join(FILES.values()))}
        self.beliefs |= {name: Belief(START + timedelta(self.chance.randint(-20, 60))) for name in IDS}
        for path, text in FILES.items():
            dated = re.sub(r"%(\w+)", lambda name: str(self.beliefs[name[1]].last_day), text)
            repo.write({path: re.sub(r"@(\w+)", lambda name: word(name[1]), dated)})
        repo.commit()

    def step(self):
        self.today += timedelta(self.chance.choice((0, 0, 10, 30)))
        self.chance.choices((self.edit, self.branches, self.clone, self.write_rule), (12, 4, 1, 1))[0]()
        self.verify()

    def edit(self):
        verb = self.chance.choice(("sweep", "sweep", "renew", "renew", "retire"))
        count = 0 if verb == "sweep" else self.chance.choice((1, 1, 2))
        names = self.chance.sample(sorted(IDS if verb == "renew" else self.beliefs), count)
        days = self.chance.choice((5, 40))
        args = [verb, *map(self.target, names), "--today", str(self.today), *["--days", str(days)] * (verb == "renew")]

        code = None
        if self.chance.random() < 0.4:
            code = run_until_killed(args, self.chance.randrange(8))
            self.believe(verb, names, days, code)
        if code is None or self.chance.random() < 0.7:
            for _ in range(self.chance.choice((1, 1, 2))):
                code = self.repo.run(*args).code
                self.believe(verb, names, days, code)
        self.repo.commit(message=" ".join(args))

    def target(self, name):
        """An item's id, or a line that it stands on."""
        lines = ((path, enumerate(self.repo.read(path).split("\n"), 1)) for path in FILES)
        addresses = [f"{path}:{number}" for path, numbered in lines for number, line in numbered if word(name) in line]
        return self.chance.choice([*addresses, IDS[name]] if name in IDS else addresses or ["gone"])

    def believe(self, verb, names, days, code):
        assert code in (0, 1, 2, KILLED)
        self.tally[f"{verb} {code}"] += 1
        if code == 2:
            return
        last_day = self.today + timedelta(days)
        for name, belief in self.beliefs.items():
            if verb != "renew":
                is_out = belief.may_be_out or name in names or belief.last_day < self.today
                self.beliefs[name] = belief._replace(may_be_out=is_out)
            elif name in names and code == 0:
                self.beliefs[name] = Belief(last_day)
            elif name in names:
                self.beliefs[name] = belief._replace(last_day=min(belief.last_day, last_day))

    def write_rule(self):
        name = f"new{next(self.serial)}"
        self.beliefs[name] = Belief()
        text = self.repo.read("AGENTS.md").replace("# Rules\n\n", f"# Rules\n\n- Never use {word(name)}.\n", 1)
        self.repo.commit({"AGENTS.md": text})

    def clone(self):
        target = self.repo.root.with_name(f"clone{next(self.serial)}")
        self.repo.git("clone", "-q", "--depth=1", self.repo.root.as_uri(), str(target))
        self.repo.root = target
        self.monkeypatch.chdir(target)

    def branches(self):
        """Edit on two branches, and merge them. In a conflict, no edit touches a file that has markers."""
        base = dict(self.beliefs)
        self.repo.git("checkout", "-qB", "side")
        self.edit()
        side, self.beliefs = self.beliefs, dict(base)
        self.repo.git("checkout", "-q", "main")
        self.edit()
        if subprocess.run(["git", "merge", "-q", "--no-edit", "side"], capture_output=True).returncode:
            self.tally["conflict"] += 1
            marked = {path: data for path, data in files(self.repo).items() if b"<<<<<<<" in data}
            self.repo.run("sweep", "--today", self.today + timedelta(100))
            assert marked.items() <= files(self.repo).items()
            self.repo.git("reset", "-q", "--hard")
            self.repo.git("clean", "-qfd")
            return
        self.tally["merge"] += 1
        self.beliefs = {name: merged(base[name], self.beliefs[name], side[name]) for name in base}
        # git cannot know that one branch has renewed a record which the other hid, so `check` must say it.
        if any(found.startswith("record-conflict") for found in self.repo.findings("--today", self.today)):
            self.tally["hidden by a merge"] += 1
            self.believe("sweep", [], 0, self.repo.run("sweep", "--today", self.today).code)
            self.repo.commit(message="sweep")

    def verify(self):
        log = self.repo.git("log", "--all", "--graph", "--format=%s")
        committed = self.repo.git("grep", "-o", r"x[a-z0-9]*x", "HEAD").splitlines()
        holders = [line.split(":")[1:] for line in committed]
        hidden = self.ignored()
        for name, belief in self.beliefs.items():
            paths = {path for path, found in holders if found == word(name) and path.endswith(".md")}
            assert paths, f"{name} is lost after\n{log}"
            in_sight = {path for path in paths - hidden if not path.startswith(".decisions/")}
            assert in_sight or belief.may_be_out, f"{name} is hidden after\n{log}"

    def ignored(self):
        """The files that an agent's search passes over, as git reads our patterns."""
        if not (self.repo.root / ".ignore").exists():
            return set()
        return set(self.repo.git("ls-files", "-ci", "--exclude-from=.ignore").splitlines())


def merged(base, ours, theirs):
    if base in (ours, theirs):
        return theirs if ours == base else ours
    return Belief(min(ours.last_day, theirs.last_day), ours.may_be_out or theirs.may_be_out)


@pytest.mark.skipif(sys.platform == "win32", reason="no fork there")
@pytest.mark.parametrize("seed", range(PLAYS))
def test_nothing_is_lost_and_nothing_in_force_is_hidden(repo, monkeypatch, record_property, seed):
    play = Play(repo, monkeypatch, seed)
    for _ in range(STEPS):
        play.step()
    record_property("tally", dict(play.tally))

    # Whatever has happened, one more sweep leaves all that was moved out of sight, and a second has nothing to do.
    assert repo.run("sweep", "--today", play.today).code in (0, 1)
    repo.commit()
    assert {path for path in files(repo) if path.startswith(".decisions/")} <= play.ignored()
    repo.run("sweep", "--today", play.today)
    assert repo.git("status", "--short") == ""
