"""What ends an ADR: labels by their sense, expiries that must be sure, conditions and comments."""

from datetime import date

import pytest

from hygiene.errors import HygieneError
from hygiene.leases.grammar import parse_terms
from hygiene.records.writing import renew
from tests.records.reading import adr, leases, read

HEAD = "- Status: accepted\n- Date: 2026-01-14\n"
TODAY = date(2026, 12, 25)
JUNE = date(2027, 6, 1)

LEASES = {
    "a review that took place": ("Previous review: 2026-06-01", []),
    "a sign-off": ("Security review: 2026-01-15", []),
    "no expiry, with a dated remark": ("Expires: none (agreed 2026-03-01)", []),
    "a circumstance that names an interval": ("Revisit: if the monthly bill doubles", []),
    "a sentence that opens like a condition": ("Revisit when: missing features start to hurt", []),
    "never, with a dated remark": ("Expires: never, as confirmed 2026-03-01", ["permanent"]),
    "a re-review": ("Re-Review-Date: 2026-08-04", ["review 2026-08-04"]),
    "a reassessment": ("Reassessment due: 2026-08-04", ["review 2026-08-04"]),
    "a sunset": ("Sunset by: 2026-08-04", ["review 2026-08-04"]),
    "the record's own expiry": ("Waiver expires on: 2026-08-04", ["expiry 2026-08-04"]),
    "a range": ("Valid until: 2026-02-01 – 2027-02-01", ["expiry 2027-02-01"]),
    "a range in words": ("Valid until: from 1 Feb 2026 to 1 Feb 2027", ["expiry 2027-02-01"]),
    "an extension": ("Expires: 2026-05-01 (extended until 2027-05-01)", ["expiry 2027-05-01"]),
    "an extension of a review": ("Review by: 2026-05-01, moved to 2027-05-01", ["review 2027-05-01"]),
    "an earlier day in a remark": ("Expires: 2027-05-01 (extended from 2026-05-01)", ["expiry 2027-05-01"]),
    "an extension that is only possible": ("Expires: 2026-05-01 unless renewed", ["expiry 2026-05-01"]),
    "an extension with no day": ("Expires: 2026-05-01, extended", ["review 2026-05-01"]),
    "an extension on another line": ("Expires: 2026-05-01\n  - extended to 2027-05-01", ["review 2026-05-01"]),
    "an extension that it has caught up with": ("Expires: 2027-05-01\n- Extended: 2026-05-01", ["expiry 2027-05-01"]),
    "the first day that it could end": ("Expires: 2026-05-01 at the earliest", ["review 2026-05-01"]),
    "a day to count from": ("Expires: 2026-05-01 + 12 months", ["review 2026-05-01"]),
    "an expiry that was set aside": ("Expires: 2026-05-01 (waived)", ["review 2026-05-01"]),
    "a day that is an estimate": ("Expires: at launch (2026-05-01)", ["review 2026-05-01"]),
    "a day before a circumstance": ("Revisit when: 2026-05-01, or at 100 users", ["review 2026-05-01"]),
    "a condition": ("Revisit when: `dependency react >= 19`", ["review dependency react >= 19"]),
    "a condition that hides": ("Expires when: exists src/v2/*.ts", ["expiry exists src/v2/*.ts"]),
    "a condition and a day": ("Expires: `missing old/ or 2027-05-01`", ["expiry missing old/ or 2027-05-01"]),
    "a comment": ("Owner: Ann <!-- hygiene: until 2026-05-01 -->", ["expiry 2026-05-01"]),
}


@pytest.mark.parametrize(("line", "expected"), LEASES.values(), ids=LEASES)
def test_leases(line, expected):
    record = read(adr(f"{HEAD}- {line}"))
    assert (leases(record), record.problems, record.doubts) == (expected, (), ())


FAULTS = {
    "two days": ("Expires: 2026-05-01 (grace 2026-09-01)", "could be 2026-05-01 or 2026-09-01"),
    "a year before the decision": ("Expires: 2025-05-01", "before the decision"),
    "a year out of reach": ("Expires: 2207-05-01", "cannot be meant"),
    "a slip in a condition": ("Revisit when: `dependency react => 19`", "did you mean >="),
    "a slip in a comment": ("Owner: Ann <!-- hygiene: untl 2026-05-01 -->", "starts no lease"),
    "a near miss of a comment": ("Owner: Ann <!-- rule-hygiene expires 2026-05-01 -->", "nearly a lease"),
    "a comment that a later one closes": ("A\n\n<!-- b\n\nExpires: 2026-05-01\n\nC <!-- d -->", "left open"),
    "a conflict": ("A: b\n<<<<<<< ours\nExpires: 2026-05-01\n=======\n>>>>>>> theirs", "merge conflict"),
}


@pytest.mark.parametrize(("line", "cause"), FAULTS.values(), ids=FAULTS)
def test_faults(line, cause):
    (problem,) = read(adr(f"{HEAD}- {line}")).problems
    assert cause in problem.cause


@pytest.mark.parametrize("label", ["Certificate expires", "Next legal review", "End of life", "Until", "Checkpoint"])
def test_an_unknown_label_is_no_lease_but_is_mentioned(label):
    record = read(adr(f"{HEAD}- {label}: 2026-08-04"))
    ((line, cause),) = record.doubts
    assert (leases(record), line, label in cause) == ([], 5, True)


SHOWN = {
    "a header at the end": adr(HEAD, "\nEvery reply has this header:\n\nExpires: 2026-03-01\n"),
    "a table of data": adr(HEAD, "\n| Contract | Acme |\n|---|---|\n| Expires | 2026-03-01 |\n"),
    "in a record with no sections": f"# 7. Queue\n\n{HEAD}\nThe licence says this:\n\n- Expires: 2026-03-01\n",
}


@pytest.mark.parametrize("text", SHOWN.values(), ids=SHOWN)
def test_the_expiry_of_something_else(text):
    assert leases(read(text)) == []


def test_a_comment_inside_the_argument_hides_nothing():
    assert leases(read(adr(HEAD, "\nUse Redis. <!-- hygiene: until 2026-05-01 -->\n"))) == ["review 2026-05-01"]


def test_our_own_format_refuses_a_comment():
    text = "---\nid: 1\ntype: decision\ncreated: 2026-12-01\n---\n\nWhy. <!-- hygiene: until 2026-05-01 -->\n"
    assert [problem.line for problem in read(text, ".decisions/1-a.md").problems] == [7]


def test_our_own_format_refuses_a_year_that_cannot_be_meant():
    text = "---\nid: 1\ntype: decision\ncreated: 2026-12-01\nexpires_on: 0227-03-01\n---\n\nWhy.\n"
    record = read(text, ".decisions/1-a.md")
    assert ([problem.line for problem in record.problems], leases(record)) == ([5], [])


def test_decisions_that_run_together_are_never_hidden_as_one():
    record = read("# 7. Choices\n\n**Queue**\nStatus: accepted\nExpires: 2026-05-01\n\n**Region**\nStatus: accepted\n")
    assert leases(record) == ["review 2026-05-01"]
    assert "cannot be told apart" in record.doubts[0].cause


SEVERAL = {
    "numbers": "# 1. Queue\n\n{own}\n# 2. Region\n\nStatus: accepted\n",
    "plain headings": "## Queue\n\n{own}\n## Region\n\nStatus: accepted\n",
    "a second with no status": "# Queue\n\n{own}\n# Region\n\n## Decision\n\nOne is enough.\n",
}


@pytest.mark.parametrize("text", SEVERAL.values(), ids=SEVERAL)
def test_a_decision_under_a_second_title_is_not_hidden_with_the_first(text):
    assert leases(read(text.format(own="Status: accepted\nExpires: 2026-05-01\n"))) == ["review 2026-05-01"]


REVISIT = {
    "the past": ("We revisited this when the team grew.", ""),
    "a denial": ("We will not revisit this if prices rise.", ""),
    "a sentence": ("It is cheap. Revisit this when we have two teams. So.", "Revisit this when we have two teams."),
    "the circumstance first": ("If mail doubles, we will reconsider.", "If mail doubles, we will reconsider."),
    "a list": ("Reconsider if:\n\n- mail doubles\n- Ann leaves", "- mail doubles\n- Ann leaves"),
    "a section": ("## Re-evaluation criteria\n\nMail doubles.", "Mail doubles."),
}


@pytest.mark.parametrize(("tail", "expected"), REVISIT.values(), ids=REVISIT)
def test_the_circumstance_that_reopens_it(tail, expected):
    assert read(adr(HEAD, f"\n{tail}\n")).revisit_when == expected


def renewed(text, until=None, last_day=JUNE, **options):
    conditions = parse_terms(until, "review", 1).conditions if until else options.pop("conditions", None)
    return renew(read(text), text, today=TODAY, last_day=last_day, conditions=conditions, **options)


# The head, and the line that a renewal on `exists v2/*` must add to it.
STYLES = {
    "bullets": (HEAD, "- Revisit when: `exists v2/*`\n"),
    "bold labels": ("**Date:** 2026-01-14", "**Revisit when:** `exists v2/*`\n"),
    "a table": ("| Status | accepted |\n|---|---|\n| Date | 2026-01-14 |", "| Revisit when | `exists v2/*` |\n"),
    "front matter": ("---\nstatus: accepted\ndate: 2026-01-14\n---", "revisit-when: exists v2/*\n"),
    "another language": ("- Statut : accepté\n- Date : 2026-01-14", "- À revoir si : `exists v2/*`\n"),
    "an expiry keeps its kind": (f"{HEAD}- Expires: 2026-05-01", "- Expires when: `exists v2/*`\n"),
    "a comment": (
        f"{HEAD}- A <!-- hygiene: review 2026-05-01 -->",
        "<!-- hygiene: review exists v2/* or 2027-06-01 -->",
    ),
}


@pytest.mark.parametrize(("head", "line"), STYLES.values(), ids=STYLES)
def test_a_condition_is_written_in_the_records_style(head, line):
    text = renewed(adr(head), "exists v2/*")
    assert line in text
    assert leases(read(renewed(text))) == leases(read(text))
    assert line.replace("v2", "v3") in renewed(text, "exists v3/*")
    assert "v2" not in renewed(text, conditions=())
    assert leases(read(renewed(text, last_day=None))) == ["permanent"]


def test_a_condition_leaves_the_circumstance_in_words():
    record = read(renewed(adr("---\ndate: 2026-01-14\nrevisit-when: mail doubles\n---"), "exists v2/*"))
    assert (record.revisit_when, leases(record)) == ("mail doubles", ["review exists v2/*"])


def test_an_expiry_can_be_asked_for():
    assert leases(read(renewed(adr(HEAD), expiry=True))) == ["expiry 2027-06-01"]
    with pytest.raises(HygieneError, match="can only end a review"):
        renewed(adr(HEAD), "closed #12", expiry=True)


def test_renewing_a_range_moves_its_end():
    assert "2026-02-01 - 2027-06-01" in renewed(adr(f"{HEAD}- Valid until: 2026-02-01 - 2026-08-01"))


@pytest.mark.parametrize(("section", "expected"), [("Appendix", ([], 1)), ("Consequences", (["expiry 2027-02-01"], 0))])
def test_an_expiry_in_the_last_lines_must_close_the_argument(section, expected):
    record = read(adr("Status: accepted", f"\n## {section}\n\nWe bought a certificate.\n\nExpires: 2027-02-01\n"))
    assert (leases(record), len(record.doubts)) == expected
