from datetime import date

import pytest

from tests.records.reading import leases, read

PATH = ".decisions/0010-no-queue.md"


def ours(*keys, body="It was cheaper then."):
    given = {key.partition(":")[0] for key in keys}
    usual = ["id: 0010", "title: No broker", "type: rejected", "status: live", "created: 2026-09-01"]
    lines = [key for key in usual if key.partition(":")[0] not in given] + [key for key in keys if ":" in key]
    return "\n".join(["---", *lines, "---", "", body, ""])


PLAIN_ADRS = {
    "an id and a date": "---\nid: 0050\ntitle: One region\nstatus: accepted\ndate: 2026-02-01\n---\n\n# One region\n",
    "a proposal": "---\nid: 0050\ntitle: One region\nstatus: proposed\ndate: 2026-02-01\n---\n\n# One region\n",
    "a note's type": "---\nid: 0050\ntype: decision\nstatus: accepted\ncreated: 2026-02-01\n---\n\n# One region\n",
    "live, as a word": "---\nid: 0050\nstatus: live\ndate: 2026-02-01\n---\n\n# One region\n",
    "its status in the body": "---\nid: 0050\ntitle: One\ncreated: 2026-02-01\n---\n\n# One\n\n## Status\n\nAccepted\n",
}


@pytest.mark.parametrize("text", PLAIN_ADRS.values(), ids=PLAIN_ADRS)
def test_the_folder_gives_no_adr_a_lifetime(text):
    record = read(text, PATH)
    assert (record.native, record.leases) == (False, ())


LEASES = {
    "by its type": (ours(), "expiry 2026-11-30"),
    "a decision unless it says": (ours("type"), "expiry 2027-02-28"),
    "live unless it says": (ours("status"), "expiry 2026-11-30"),
    "from its renewal": (ours("renewed_on: 2026-12-01"), "expiry 2027-03-01"),
    "stated": (ours("expires_on: 2027-01-02  # agreed with Ana"), "expiry 2027-01-02"),
    "another spelling": (ours("Expires-On: '2 Jan 2027'"), "expiry 2027-01-02"),
    "never": (ours("expires_on: Never"), "permanent"),
    "with a condition": (ours("until: exists a/*.json # soon"), "expiry exists a/*.json or 2026-11-30"),
    "a condition alone": (ours("expires_on: never", "until: missing a.py"), "expiry missing a.py"),
    "the earlier of two days": (ours("expires_on: 2027-01-02", "until: 2026-12-31"), "expiry 2026-12-31"),
    "swept": (ours("status: expired", "swept_from: AGENTS.md", "swept_line: 3"), "expiry 2026-11-30"),
}


@pytest.mark.parametrize(("text", "lease"), LEASES.values(), ids=LEASES)
def test_lease(text, lease):
    record = read(text, PATH)
    assert (record.native, record.status, leases(record), record.problems) == (True, "active", [lease], ())


def test_a_file_as_whynot_writes_it():
    keys = ("title: Keep it, see #88", r'revisit_when: "\"slow\" tickets: ten"', "evidence:\n  - pr:57\n  - PR #9")
    record = read(ours(*keys, "tags: [a, 'b, c']", "owner: @acme/jobs", body="## 为什么\n\nIt was cheaper."), PATH)
    assert (record.id, record.title, record.revisit_when) == ("0010", "Keep it, see #88", '"slow" tickets: ten')
    assert (record.evidence, record.tags, record.owner) == (("pr:57", "PR #9"), ("a", "b, c"), "@acme/jobs")
    assert (record.reason, record.date) == ("It was cheaper.", date(2026, 9, 1))


FAULTS = {
    "impossible expiry": (ours("expires_on: 2027-02-30"), 7, "impossible"),
    "no date at all": (ours("created"), 1, "no date"),
    "unreadable start": (ours("created: last week"), 6, "not a date"),
    "misspelt type": (ours("type: constrant"), 6, "did you mean constraint?"),
    "misspelt status": (ours("status: lvie"), 6, "did you mean live?"),
    "misspelt key": (ours("expires: 2027-01-01"), 7, "did you mean expires_on?"),
    "misspelt condition": (ours("until: exsits a.py"), 7, "did you mean exists?"),
    "two expiries": (ours("expires_on: 2027-01-01", "expires_on: never"), 8, "set twice"),
    "a key without its colon": (ours().replace("---\n\n", "expires_on 2026-10-01\n---\n\n"), 7, "key: value"),
    "never closed": (ours().replace("---\n\n", "\n"), 1, "never closed"),
}


@pytest.mark.parametrize(("text", "line", "cause"), FAULTS.values(), ids=FAULTS)
def test_fault(text, line, cause):
    (problem,) = read(text, PATH).problems
    assert problem.line == line
    assert cause in problem.cause


def test_a_retired_record_is_history_whatever_its_dates():
    record = read(ours("status: retired", "expires_on: soon"), PATH)
    assert (record.status, record.problems) == ("retired", ())
