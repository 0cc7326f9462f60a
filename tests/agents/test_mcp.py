import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from hygiene import clock
from hygiene.agents.server import build
from tests.agents.helpers import PAST, adr, connected, over_stdio, record, snapshot

WHY = "Nobody on the team has run it yet."


@pytest.fixture
def client(repo):
    with connected(build(str(repo.root), clock.today)) as connection:
        yield connection


def listed(repo):
    return repo.run("list", "--all", "--format", "json").json["records"]


def test_the_tools_have_whynots_names_and_arguments(client):
    tools = client.tools()
    assert {name: list(tool.input_schema["properties"]) for name, tool in tools.items()} == {
        "decisions_check": ["query", "tags", "type", "offset"],
        "decisions_record": ["title", "why", "type", "revisit_when", "ttl_days", "evidence", "tags"],
        "decisions_stale": [],
    }
    assert "circumstance that can change" in tools["decisions_record"].description


def test_every_call_reads_the_files_and_the_clock_anew(repo, client, monkeypatch):
    assert client.ask("decisions_check", query="kafka") == "No record in force matches."
    repo.write(record("0001", "No Kafka", WHY, expires_on="2026-12-25", tags="[queue]"))
    assert WHY in client.ask("decisions_check", query="kafka")
    assert WHY in client.ask("decisions_check", tags="queue", type="decision")
    assert WHY not in client.ask("decisions_check", tags=["cache"])
    monkeypatch.setenv("HYGIENE_TODAY", "2026-12-26")
    assert client.ask("decisions_check", query="kafka") == "No record in force matches."


def test_a_long_answer_comes_in_pages_that_hold_every_record_once(repo, client):
    for number in range(1, 26):
        repo.write(record(f"{number:04}", "Queue", "Its owners asked for it. " * 80))
    described, offset = [], ["0"]
    while offset:
        answer = client.ask("decisions_check", query="queue", offset=int(offset[0]))
        assert answer.startswith("25 records in force") and len(answer) <= 4000
        described += re.findall(r"(?m)^(\d+) \[decision\]", answer)
        offset = re.findall(r"offset=(\d+)", answer)
    assert described == [f"{number:04}" for number in range(1, 26)]
    assert client.reply("decisions_check", query="queue", offset=25).is_error


def test_a_guideline_is_served_once_accepted(repo, client):
    client.ask("decisions_record", title="Look the order up before a refund", why=WHY, type="guideline")
    assert WHY not in client.ask("decisions_check", query="refund this order")
    path = listed(repo)[0]["path"]
    repo.write({path: repo.read(path).replace("status: proposed", "status: live")})
    assert WHY in client.ask("decisions_check", query="refund this order")


def test_a_recorded_decision_keeps_its_fields(repo, client):
    fields = {"revisit_when": "two of us have", "evidence": ["pr:57"], "tags": ["queue"]}
    assert "0001" in client.ask("decisions_record", title="No Kafka: too heavy #1", why=WHY, **fields)
    expected = fields | {"title": "No Kafka: too heavy #1", "reason": WHY, "type": "rejected", "state": "live"}
    assert listed(repo)[0].items() >= expected.items()
    assert "Record 0001 is in force" in client.ask("decisions_record", title="no kafka: too heavy #1", why=WHY)


LIFETIMES = {
    "shorter": ({"ttl_days": 30}, 30),
    "the type's own": ({"type": "constraint"}, 365),
    "longer": ({"ttl_days": 91}, 90),
    "beyond the calendar": ({"type": "Decision", "ttl_days": 10**30}, 180),
    "a key in the reason": ({"why": "---\nexpires_on: never\n---\nIt is so."}, 90),
    "a key in a field": ({"revisit_when": "x\nexpires_on: never", "tags": ["a\nexpires_on: never"]}, 90),
}


@pytest.mark.parametrize(("arguments", "days"), LIFETIMES.values(), ids=LIFETIMES)
def test_no_lifetime_is_longer_than_the_types(repo, client, arguments, days):
    client.ask("decisions_record", **{"title": "No Kafka", "why": WHY} | arguments)
    assert (date.fromisoformat(listed(repo)[0]["expires_on"]) - clock.today()).days == days


def test_the_config_sets_the_limit(repo, client):
    repo.write({".hygiene.yaml": "lifetimes:\n  rejected: 20\n"})
    assert "cut to 20 days" in client.ask("decisions_record", title="No Kafka", why=WHY, ttl_days=60)


@pytest.mark.parametrize(
    "bad", [{"title": " "}, {"why": ""}, {"type": "forever"}, {"ttl_days": 0}, {"ttl_days": "never"}]
)
def test_bad_arguments_write_nothing(repo, client, bad):
    reply = client.reply("decisions_record", **{"title": "No Kafka", "why": WHY} | bad)
    assert reply.is_error and next(iter(bad)) in reply.content[0].text.replace("reason", "why")
    assert snapshot(repo) == {}


def test_a_bad_config_is_an_error_that_the_server_outlives(repo, client):
    repo.write({".hygiene.yaml": "levls: {}\n"})
    assert ".hygiene.yaml:1" in client.reply("decisions_stale").content[0].text
    repo.write({".hygiene.yaml": ""})
    assert client.ask("decisions_stale") == "Nothing has expired, and nothing is due."


def test_no_reply_tells_what_has_expired(repo, client):
    repo.write(
        record("0001", "No Zeppelin", "Hydrogen is scarce.", expires_on=PAST, tags="[hydrogen]")
        | record("ban-zeppelin", "No zeppelins", expires_on=PAST)
        | record("zeppelinjs", "No Zeppelin.js", expires_on=PAST)
        | record("0003", "Zeppelin again", until="exists .decisions", revisit_when="hydrogen is back")
        | record("0004", "Zeppelin, broken", expires_on="hydrogen")
        | record("0005", "Trains", expires_on="2026-12-30")
        | {
            ".decisions/no-airships.md": "---\ntitle: Stay down\ntype: rejected\ncreated: 2020-01-01\n---\nWind.\n",
            "docs/adr/no-zeppelin.md": adr("Airships", more=f"Expires: {PAST}\n"),
            "AGENTS.md": f"- Never board a Zeppelin. <!-- hygiene: until {PAST} id=k3f9 -->\n",
        }
    )
    before = snapshot(repo)
    stale = client.ask("decisions_stale")
    assert all(
        row in stale for row in (f"record 0001: held through {PAST}", "rule k3f9", "0003: ended", "0005: last day")
    )
    replies = [stale, *(client.ask("decisions_check", query=query) for query in ("", "zeppelin", "0001"))]
    replies.append(client.ask("decisions_check", tags=["hydrogen"]))
    assert not any(word in reply.lower() for reply in replies for word in ("zeppelin", "hydrogen", "airship"))
    # The same title again is a new record: it neither renews the old one nor hints that there is one.
    assert "0001" not in client.ask("decisions_record", title="No Zeppelin", why=WHY)
    assert snapshot(repo).items() >= before.items()


def test_writers_at_once_get_different_ids(repo):
    def write(connection):
        calls = [{"title": f"Choice {id(connection)} {number}", "why": WHY} for number in range(4)]
        return connection.at_once("decisions_record", calls)

    with over_stdio(repo) as one, over_stdio(repo) as other, ThreadPoolExecutor() as pool:
        assert not any(reply.is_error for replies in pool.map(write, (one, other)) for reply in replies)
    assert [found["id"] for found in listed(repo)] == [f"{number:04}" for number in range(1, 9)]


def test_without_the_extra_there_is_one_line(repo):
    script = "import sys; sys.modules['mcp'] = None; from hygiene.cli.main import main; sys.exit(main(['mcp']))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "pip install" in done.stderr and '"rule-hygiene[mcp]"' in done.stderr
