from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.errors import Unreadable
from hygiene.leases.grammar import Statement, parse_statement
from hygiene.leases.model import Answer, Condition, Lease
from hygiene.leases.verdict import judge

SPELLINGS = {
    "until 2027-06-01": "until 2027-06-01",
    "Until  1 June 2027": "until 2027-06-01",
    "review 2027-04-15 id=k3f9": "review 2027-04-15 id=k3f9",
    "until 2027-06-01 OR dependency @scope/pkg>=v6.1": "until dependency @scope/pkg >= 6.1 or 2027-06-01",
    "until 2028-01-01 or 2027-01-01": "until 2027-01-01",
    r"until exists .\services\*\tsconfig.json": "until exists services/*/tsconfig.json",
    'until missing "old code/a.py"': 'until missing "old code/a.py"',
    'until missing "this or that and more.md"': 'until missing "this or that and more.md"',
    "until missing `it's.md` or exists b": "until missing it's.md or exists b",
    "permanent reason='law or contract'": 'permanent reason="law or contract"',
    "review closed acme/shop#12": "review closed acme/shop#12",
    "review closed #12": "review closed #12",
    "review closed <https://github.com/acme/shop/pull/7/files>": "review closed https://github.com/acme/shop/pull/7/files",
    'until dependency "react" >= 19': "until dependency react >= 19",
    "until Absent `old client` IN ./src/": 'until absent "old client" in src/',
    'until present "a or b and id=3" in **/*.py id=k': 'until present "a or b and id=3" in **/*.py id=k',
    """until absent 'from "old"' in "my src" """: """until absent 'from "old"' in "my src\"""",
    "until 9999-12-31": "until 9999-12-31",
    'permanent reason="law or contract"': 'permanent reason="law or contract"',
}
FAULTS = {
    "untill 2027-01-01": "did you mean until",
    "until": "missing",
    "until 2027-01-01 or": "missing",
    "until 2026-02-30": "2026-02-30",
    "until 03/04/2027": "03/04/2027",
    "until dependancy react >= 19": "did you mean dependency",
    "until dependency react": "NAME OP VERSION",
    "until dependency react => 19": "did you mean >=",
    "until dependency react >= latest": "no version",
    "until closed acme/shop#12": "only end a review",
    "review closed https://example.com/browse/SHOP-1": "URL of an issue",
    "until absent old_client in src": "quoted text and a glob",
    'until absent "old_client"': "quoted text and a glob",
    'until present " " in src': "needs some text",
    'until absent "a" in src lib': "one glob",
    "until 28-06-15": "first or last",
    "until 1027-06-01": "cannot be meant",
    "until 2007-06-01": "cannot be meant",
    "review 2207-06-01": "cannot be meant",
    "until missing a.py soon": "one glob",
    "until missing `a.py` is gone": "one glob",
    'until missing "a.py" "b.py"': "one glob",
    "until missing a.py, or 2027-01-01": "take the ',' out",
    "until missing a.py.": "take the '.' out",
    "until missing “a.py”": "take the '“' out",
    'until missing "a.py': "take the",
    'until 2027-01-01 reson="a b"': "did you mean reason",
    "until exists ../secret": "inside the repository",
    "until exists a and exists b": "`or` alone",
    "permanent 2027-01-01": "takes no date",
    "until 2027-01-01 id=../x": "an id is",
}


@pytest.mark.parametrize("text", SPELLINGS)
def test_reads(text):
    assert parse_statement(text, 1).comment() == f"<!-- hygiene: {SPELLINGS[text]} -->"


@pytest.mark.parametrize("text", FAULTS)
def test_refuses(text):
    with pytest.raises(Unreadable, match=FAULTS[text]):
        parse_statement(text, 1)


def body(statement):
    return statement.comment().removeprefix("<!-- hygiene: ").removesuffix(" -->")


@given(st.lists(st.sampled_from([*" ".join([*SPELLINGS, *FAULTS]).split(), '"', "="]), max_size=7).map(" ".join))
def test_what_is_read_is_written_back_the_same(text):
    statement = None
    with suppress(Unreadable):
        statement = parse_statement(text, 1)
    if statement:
        assert parse_statement(body(statement), 1).lease == statement.lease


@given(st.text('a ->"|\n=id'))
def test_no_reason_breaks_out_of_its_comment(reason):
    written = body(Statement(Lease("permanent", 1), "k3f9", reason))
    assert "-->" not in written
    assert parse_statement(written, 1).id == "k3f9"


FILE = Condition("exists", "a")
STATES = {
    "no lease": ([], None, "live"),
    "permanent": ([Lease("permanent", 1)], None, "live"),
    "fifteen days left": ([Lease("expiry", 1, date(2027, 1, 9))], None, "live"),
    "unknown ends nothing": ([Lease("expiry", 1, None, (FILE,))], None, "live"),
    "fourteen days left": ([Lease("expiry", 1, date(2027, 1, 8))], None, "expiring"),
    "its last day": ([Lease("expiry", 1, date(2026, 12, 25))], None, "expiring"),
    "the day after": ([Lease("expiry", 1, date(2026, 12, 24))], None, "expired"),
    "a review": ([Lease("review", 1, date(2026, 12, 24))], None, "due"),
    "a true condition": ([Lease("expiry", 1, date(2030, 1, 1), (FILE,))], True, "expired"),
    "expiry outranks": ([Lease("review", 1, date(2020, 1, 1)), Lease("expiry", 2, date(2021, 1, 1))], None, "expired"),
}


@pytest.mark.parametrize(("leases", "truth", "state"), STATES.values(), ids=STATES)
def test_verdict(leases, truth, state):
    assert judge(leases, date(2026, 12, 25), lambda condition: Answer(truth, "")).state == state
