from datetime import date
from difflib import ndiff

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hygiene.errors import HygieneError
from hygiene.records.writing import add_evidence, new_record, renew, retire
from tests.records.layouts import LAYOUTS
from tests.records.reading import PATH, adr, leases, read
from tests.records.test_adr_leases import FAULTY, HEAD, LEASED
from tests.records.test_native import LEASES, ours

TODAY, LAST_DAY = date(2026, 12, 25), date(2027, 3, 25)
ADRS = LAYOUTS | {f"lease: {name}": (PATH, text) for name, (text, _) in (LEASED | FAULTY).items()}
EVERY = ADRS | {f"ours: {name}": (PATH, text) for name, (text, _) in LEASES.items()}


def changes(before, after):
    return [line for line in ndiff(before.split("\n"), after.split("\n")) if line[0] in "+-"]


def size(before, after):
    marks = [line[0] for line in changes(before, after)]
    return max(marks.count("+"), marks.count("-"))


def renewed(text, path=PATH, last_day=LAST_DAY, **options):
    return renew(read(text, path), text, today=TODAY, last_day=last_day, **options)


@pytest.mark.parametrize(("path", "text"), LAYOUTS.values(), ids=LAYOUTS)
def test_an_adr_with_no_lease_gains_one_line(path, text):
    after = renewed(text, path)
    assert size(text, after) == 1
    assert read(after, path)._replace(day_orders=()) == read(text, path)._replace(
        date=TODAY, day_orders=(), line=read(after, path).line
    )
    assert renewed(after, path) == after


@pytest.mark.parametrize("last_day", [LAST_DAY, None], ids=["to a day", "for good"])
@pytest.mark.parametrize(("path", "text"), EVERY.values(), ids=EVERY)
def test_the_chosen_day_becomes_the_lease(path, text, last_day):
    after = renewed(text, path, last_day, explicit=True)
    record = read(after, path)
    assert {lease.last_day for lease in record.leases} == {last_day}
    assert (record.status, record.problems) == (read(text, path).status, ())
    assert size(text, after) <= 3


@pytest.mark.parametrize(("path", "text"), EVERY.values(), ids=EVERY)
def test_retiring(path, text):
    after = retire(read(text, path), text, today=TODAY, reason="the bus took over")
    assert read(after, path).status == "retired"
    assert "the bus took over" in after
    assert size(text, after) <= (3 if read(text, path).native else 1)


STYLES = {
    "bullet": ("* **Date**: 14 March 2025", ["+ * **Last reviewed**: 25 December 2026"]),
    "hard break": ("**Date:** Mar 14, 2025  ", ["+ **Last reviewed:** Dec 25, 2026  "]),
    "camel case": ("---\nnavOrder: 1\ndate: 2025-03-14\n---", ["+ lastReviewed: 2026-12-25"]),
    "row": ("| | |\n|-|-|\n| Date          | 14.03.2025 |", ["+ | Last reviewed | 25.12.2026 |"]),
    "French": ("- statut : accepté\n- date : 14 mars 2025", ["+ - dernière revue : 25 décembre 2026"]),
    "Japanese": ("- 日付：2025年3月14日", ["+ - 最終レビュー日：2026年12月25日"]),
    "its lease": (
        HEAD + "Review by: 1/15/2026 (ask Ana)",
        ["- Review by: 1/15/2026 (ask Ana)", "+ Review by: 3/25/2027 (ask Ana)"],
    ),
    "quotes and comment": (
        '---\nexpires: "2026-02-01" # Ana\n---',
        ['- expires: "2026-02-01" # Ana', '+ expires: "2027-03-25" # Ana'],
    ),
    "an interval": (
        "---\nlast_reviewed_on: 2025-03-14\nreview_in: 6 months\n---",
        ["- last_reviewed_on: 2025-03-14", "+ last_reviewed_on: 2026-12-25"],
    ),
    "a window": (
        "Status: Provisional until 2026-08-09",
        ["- Status: Provisional until 2026-08-09", "+ Status: Provisional until 2027-03-25"],
    ),
    "a sentence is left as written": (HEAD + "\nWe will revisit it by 2026-12-30.", ["+ Review by: 2027-03-25"]),
    "a comment in the value": (
        HEAD + "Expires: 2026-08-09 <!-- Ana --> at noon",
        ["- Expires: 2026-08-09 <!-- Ana --> at noon", "+ Expires: 2027-03-25 <!-- Ana --> at noon"],
    ),
    "a distant expiry stays": (
        HEAD + "Expires: 2030-01-01\nReview by: 2026-08-09",
        ["- Review by: 2026-08-09", "+ Review by: 2027-03-25"],
    ),
    "a distant lease is not cut short": (HEAD + "Expires: 2030-01-01", ["+ Last reviewed: 2026-12-25"]),
}


@pytest.mark.parametrize(("head", "expected"), STYLES.values(), ids=STYLES)
def test_renewing_keeps_the_style(head, expected):
    assert changes(adr(head), renewed(adr(head))) == expected


def test_a_new_date_is_never_ambiguous():
    assert "Review by: 2027-03-04" in renewed(adr(HEAD + "Review by: 25/06/2026"), last_day=date(2027, 3, 4))


def test_a_second_reason_replaces_the_first():
    for head in (HEAD + "Review by: 2026-08-09", "---\nstatus: accepted\nreview-by: 2026-08-09\n---"):
        after = renewed(renewed(adr(head), reason="still (too) slow"), reason="no budget", explicit=True)
        assert "(reason – no budget)" in after
        assert "slow" not in after


def test_retiring_keeps_what_the_status_said():
    text = adr("Status: Accepted by the board")
    assert "Status: Deprecated (was – Accepted by the board)" in retire(read(text), text, today=TODAY)


def test_renewing_ours():
    assert changes(ours(), renewed(ours())) == ["+ expires_on: 2027-03-25", "+ renewed_on: 2026-12-25"]
    assert leases(read(renewed(ours("expires_on: never")))) == ["permanent"]
    assert "status: live" in renewed(ours("status: expired", "swept_from: AGENTS.md"))


def test_conditions_outlast_a_renewal():
    text = ours("until: exists a.py or missing b.py or 2026-10-01")
    assert leases(read(renewed(text))) == ["expiry exists a.py or missing b.py or 2027-03-25"]


def test_broken_front_matter_is_not_edited():
    with pytest.raises(HygieneError, match="never closed"):
        renewed(ours().replace("---\n\n", "\n"))


@pytest.mark.parametrize("key", ["tags: []", "evidence: [a]", "evidence:\n- a"])
def test_evidence_joins_ours(key):
    before = read(ours(key))
    assert read(add_evidence(before, ours(key), "trial: 9 of 10")).evidence == (*before.evidence, "trial: 9 of 10")


def test_evidence_joins_an_adr():
    text = adr(HEAD)
    after = add_evidence(read(text), text, "trial: 9 of 10")
    assert after.startswith(text)
    assert read(after).evidence == ("trial: 9 of 10",)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("No TypeScript: yet!", "0007-no-typescript-yet.md"),
        ("不用队列", "0007-不用队列.md"),
        ("../..", "0007-entry.md"),
    ],
)
def test_names_are_whynots(title, name):
    assert new_record(id="0007", title=title, reason="x", today=TODAY)[0] == name


AWKWARD = (
    st.lists(
        st.sampled_from(
            [
                *"\"'\\\n#:|[]{},-* ",
                "no",
                "1.10",
                "---",
                "<!--",
                "Status: rejected",
                "review by 2020-01-01",
                "Superseded by ADR-9",
            ]
        )
        | st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\0"), max_size=4),
        min_size=1,
        max_size=6,
    )
    .map("".join)
    .filter(bool)
)


@settings(max_examples=200)
@given(AWKWARD)
def test_any_words_read_back_the_same(words):
    name, text = new_record(id="0010", title=words, reason=words, today=TODAY, revisit_when=words, tags=[words])
    record = read(text, f".decisions/{name}")
    assert (record.title, record.revisit_when, record.tags, record.reason) == (words, words, (words,), words.strip())
    loaded = yaml.safe_load(text[4 : text.index("\n---\n")])
    assert (loaded["id"], loaded["title"]) == ("0010", words)


@settings(max_examples=200)
@given(st.sampled_from(sorted(ADRS)), AWKWARD)
def test_a_reason_changes_nothing_else(name, reason):
    path, text = ADRS[name]
    bare, explained = renewed(text, path, explicit=True), renewed(text, path, explicit=True, reason=reason)
    assert read(explained, path) == read(bare, path)
    assert size(bare, explained) <= 1


@pytest.mark.parametrize("opener", ["```", "<!--"])
def test_evidence_is_not_written_where_nobody_would_see_it(opener):
    text = adr(HEAD, f"\n{opener}\n")
    with pytest.raises(HygieneError, match="never closed"):
        add_evidence(read(text), text, "it helped")


def test_a_renewal_that_would_not_read_back_is_refused():
    with pytest.raises(HygieneError, match="by hand"):
        renewed(adr(HEAD + "Expires: 2030-01-01\nExpires: 2031-01-01"), explicit=True)


@pytest.mark.parametrize("opener", ["```", "<!-- note"])
def test_a_record_with_something_left_open_is_not_renewed(opener):
    with pytest.raises(HygieneError, match=r"line 3: .* never closed"):
        renewed(adr(f"{opener}\n\nExpires: 2026-11-01"))
