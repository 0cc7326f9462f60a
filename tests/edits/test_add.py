import subprocess
import sys

import pytest
import yaml

from tests.edits.helper import BAN, files, listed, record, refused

ADD = ("add", "--title", "No GraphQL", "--why", "One client uses the API so far.")

EXPIRIES = {
    "a rejection by default": ((), "2027-03-25"),
    "by its type": (("--type", "Constraint"), "2027-12-25"),
    "days": (("--ttl", "10"), "2027-01-04"),
    "a day outranks days": (("--ttl", "10", "--expires", "1 March 2027"), "2027-03-01"),
    "never": (("--expires", "never"), None),
    "a condition keeps the type's day": (("--until", "exists schema.graphql"), "2027-03-25"),
    "a condition with a day": (("--until", "exists schema.graphql or 2028-01-01"), "2028-01-01"),
}
REFUSED = {
    "a past day": (("--expires", "2026-12-24"), "in the past"),
    "no such day": (("--expires", "2027-02-30"), "2027-02-30"),
    "no days": (("--ttl", "0"), "from 1 to"),
    "a misspelt type": (("--type", "rejcted"), "did you mean rejected?"),
    "a blank reason": (("--why", " "), "circumstance"),
    "a condition that is true": (("--until", "exists *"), "true already"),
    "a condition as the day": (("--expires", "exists x"), "--until"),
    "a condition that only GitHub can test": (("--until", "closed a/b#1"), "review"),
    "a title past the limit": (("--title", "long " * 4000), "16 KiB"),
}
NEXT_IDS = {
    "after the highest": ({".decisions/0002-a.md": record("0002"), ".decisions/0010-b.md": record("0010")}, "0011"),
    "an id that its name lacks": ({".decisions/queue.md": record("0041")}, "0042"),
    "an unreadable record keeps its number": ({".decisions/0005-a.md": b"\xff\x00"}, "0006"),
    "a date is no number": ({".decisions/2026-01-05-queue.md": "# Queue\n\nStatus: accepted\n"}, "0001"),
    "another folder counts for itself": ({"docs/adr/0009-a.md": "# 9. A\n\nStatus: accepted\n"}, "0001"),
}


@pytest.mark.parametrize(("options", "last_day"), EXPIRIES.values(), ids=EXPIRIES)
def test_expiry(folder, options, last_day):
    assert folder.run(*ADD, *options).code == 0
    assert [(found["path"], found["expires_on"]) for found in listed(folder)] == [
        (".decisions/0001-no-graphql.md", last_day)
    ]


@pytest.mark.parametrize(("options", "words"), REFUSED.values(), ids=REFUSED)
def test_refused(folder, options, words):
    assert words in refused(folder, *ADD, *options)


@pytest.mark.parametrize(("present", "expected"), NEXT_IDS.values(), ids=NEXT_IDS)
def test_next_id(folder, present, expected):
    assert f".decisions/{expected}-no-graphql.md" in folder.write(present).run(*ADD).out


def test_a_swept_rules_id_is_no_number(folder):
    folder.write({"AGENTS.md": BAN.replace("-->", "id=90210 -->")}).run("sweep")
    assert ".decisions/0001-" in folder.run(*ADD).out


def test_awkward_words_stay_values(folder):
    title = 'No: "GraphQL" #12\nstatus: retired'
    options = ("--title", title, "--tags", "api, no", "--tags", "api", "--evidence", "pr:57", "--owner", "@a/b")
    folder.run(*ADD, *options, "--revisit", "a second client")
    front = yaml.safe_load(folder.read(listed(folder)[0]["path"]).split("---\n")[1])
    assert (front["title"], front["status"]) == (title.replace("\n", " "), "live")
    assert (front["tags"], front["evidence"], front["owner"]) == (["api", "no"], ["pr:57"], "@a/b")
    assert folder.findings() == []


@pytest.mark.parametrize("hider", [{".gitignore": ".decisions/\n"}, {".hygiene.yaml": "exclude: [.decisions]\n"}])
def test_a_record_that_would_never_be_read_is_refused(repo, hider):
    assert "never be read" in refused(repo.write(hider), *ADD)


def test_writers_in_separate_processes_get_different_ids(folder):
    # Each has loaded everything before any starts, so that they really meet.
    program = "import sys, hygiene.cli.add, hygiene.cli.main as m; print(flush=True); input(); sys.exit(m.main())"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    writers = [
        subprocess.Popen([sys.executable, "-c", program, *ADD, "--title", f"Choice {name}"], **pipes) for name in "abcd"
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert [found["id"] for found in listed(folder)] == ["0001", "0002", "0003", "0004"]


def test_a_day_in_until_is_not_dropped_for_another(folder):
    assert "names a day" in refused(folder, "add", "--title", "a", "--why", "b", "--until", "2027-03-01", "--ttl", "5")


def test_a_file_system_without_hard_links(folder, monkeypatch):
    def link(*_):
        raise PermissionError

    monkeypatch.setattr("os.link", link)
    assert folder.run("add", "--title", "a", "--why", "b").code == 0
    assert list(files(folder)) == [".decisions/0001-a.md"]
