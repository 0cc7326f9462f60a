import pytest

from tests.records.reading import adr, leases, read

HEAD = "Status: Accepted\nDate: 2026-01-05\n"

QUIET = {
    "what users are able to do": adr(HEAD + "\n## Decision\n\nUsers can revisit the page within 30 days."),
    "counted from an event": adr(HEAD + "Next review: 6 months after launch"),
    "a habit, on an undated page": adr("Status: Accepted\nReview cycle: quarterly"),
    "the days open for comments": adr(HEAD + "Review period: 2026-01-05 to 2026-01-19"),
    "two days after the decision": adr(HEAD + "Review date: 2026-01-07"),
    "a ticked task": adr(HEAD, "\n- [x] Revisit by 2026-03-01\n"),
    "a second look that took place": adr(HEAD, "\nRevisited on 2026-03-01: no change.\n"),
    "a person": adr(HEAD + "Review by: Ana and Bo"),
    "a handle": adr('---\nstatus: accepted\nreview-by: "@ana"\n---'),
    "a pull request": adr(HEAD + "Review: https://example.com/pull/2027"),
    "left open": adr(HEAD + "Review by: TBD\nExpires: N/A"),
    "a placeholder": adr(HEAD + "Review by: YYYY-MM-DD"),
    "an empty key": adr("---\nstatus: accepted\nexpires:\n---"),
    "a review that took place": adr(HEAD + "Review date: 2026-01-05"),
    "a sign-off": adr(HEAD, "\n## Reviews\n\n| By | Date | Verdict |\n|-|-|-|\n| Ana | 2026-01-09 | ok |\n"),
    "a review in words": adr(HEAD + "\n## Review\n\nAna read it on 2026-01-09."),
    "settled by a later review": adr(HEAD + "Review by: 2026-06-01\nLast reviewed: 2026-06-03"),
    "a token's life": adr(HEAD, "\n- Expires: 24 hours\n- Valid until: 2026-03-01\n"),
    "a section on tokens": adr(HEAD, "\n### Expiry\n\n30 days.\n"),
    "a count of people": adr(HEAD + "Review by: 2 maintainers"),
    "an event": adr(HEAD + "Next review: after v2.0.1 ships\nExpires: when the bus is ready"),
    "a promise outside the decision": adr(HEAD, "\n## Consequences\n\nWe will answer tickets until March 2026.\n"),
    "a certificate's": adr(HEAD, "\nThe certificate expires on 2026-09-01.\n"),
    "an example": adr(HEAD + "\n```yaml\nexpires: 2026-02-01\n```"),
    "an indented example": adr(HEAD + "\nLike so:\n\n    review-by: 2026-02-01"),
    "a plan, not a review": adr(HEAD, "\nThe move should be complete by Q2 2026.\n"),
    "history": adr(HEAD, "\nWe revisited this in March 2026. It was reviewed on 2026-04-01.\n"),
    "a condition": adr(HEAD, "\nRevisit if we add a second region.\n"),
    "somebody else's delay": adr(HEAD, "\nEach pull request must be reviewed within 2 days.\n"),
    "a deadline before the decision": adr(HEAD, "\nWe will revisit this by 2025-06-01.\n"),
    "a deadline that a review settled": adr(HEAD + "Last reviewed: 2026-07-01", "\nRevisit by 2026-06-01.\n"),
    "a retired record's sloppy date": adr("Status: Deprecated\nReview by: 2026-02-30"),
}


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_quiet(text):
    record = read(text)
    assert (record.leases, record.problems) == ((), ())


LEASED = {
    "a part of a year": (adr(HEAD + "Next review: end of 2026"), ["review 2026-12-31"]),
    "a season": (adr(HEAD + "Next review: Summer 2026"), ["review 2026-12-31"]),
    "counted from the decision": (adr(HEAD + "Next review: 6 months after adoption"), ["review 2026-07-05"]),
    "a sunset": (adr(HEAD + "Sunset: 2026-08-09"), ["review 2026-08-09"]),
    "reviewBy": (adr("---\nstatus: accepted\nreviewBy: 2026-08-09\n---"), ["review 2026-08-09"]),
    "review_by, unpadded": (adr("---\nstatus: accepted\nreview_by: '2026-8-9'\n---"), ["review 2026-08-09"]),
    "bold bullet": (adr(HEAD + "- **Review by:** 2026-08-09 or when load doubles"), ["review 2026-08-09"]),
    "no colon": (adr(HEAD + "Review by 9 August 2026"), ["review 2026-08-09"]),
    "on one line": (adr("**Status:** Accepted | **Date:** 2026-01-05 | **Review:** 2026-08-09"), ["review 2026-08-09"]),
    "in the status": (adr("Status: Accepted (review by 2026-08-09)"), ["review 2026-08-09"]),
    "a quarter": (adr(HEAD + "Next review: Q3 2026"), ["review 2026-09-30"]),
    "a section": (adr(HEAD, "\n## Review date\n\n2026-08-09\n"), ["review 2026-08-09"]),
    "a footer": (adr(HEAD, "\n---\nOwner: Ana · Next review: 2026-08-09\n"), ["review 2026-08-09"]),
    "a column": (
        adr("| Status | Date | Expires |\n|-|-|-|\n| Accepted | 2026-01-05 | 2026-08-09 |"),
        ["expiry 2026-08-09"],
    ),
    "valid until": (adr(HEAD + "VALID UNTIL: Aug 9, 2026"), ["expiry 2026-08-09"]),
    "expires_on in an ADR": (
        adr("---\nstatus: accepted\ndate: 2026-01-05\nexpires_on: 2026-08-09\n---"),
        ["expiry 2026-08-09"],
    ),
    "never": (adr(HEAD + "Expires: never", "\nRevisit by 2026-06-01.\n"), ["permanent"]),
    "both kinds": (
        adr(HEAD + "Expires: 2026-10-01\nReview by: 2026-08-09"),
        ["expiry 2026-10-01", "review 2026-08-09"],
    ),
    "a review settles no expiry": (adr(HEAD + "Expires: 2026-08-09\nLast reviewed: 2026-09-01"), ["expiry 2026-08-09"]),
    "an interval": (adr("---\nlast_reviewed_on: 2025-08-31\nreview_in: 6 months\n---"), ["review 2026-02-28"]),
    "an interval in a word": (adr(HEAD + "Review cycle: quarterly"), ["review 2026-04-05"]),
    "a window": (adr("## Status\n\nProvisional (2026-06-01 to 2026-08-09)"), ["review 2026-08-09"]),
    "a window with a dash": (adr("Status: Accepted, on trial 2026-06-01 – 2026-08-09"), ["review 2026-08-09"]),
    "a window's end alone": (adr("Status: Provisional until 2026-08-09"), ["review 2026-08-09"]),
    "a sentence": (adr(HEAD, "\n- It ought to be revisited\n  before **2026-08-09**.\n"), ["review 2026-08-09"]),
    "a sentence about itself": (adr(HEAD, "\nThis decision holds until August 2026.\n"), ["review 2026-08-31"]),
    "the decision's own end": (adr(HEAD, "\nWe stay on the free plan until 2026-08-09.\n"), ["review 2026-08-09"]),
    "on the last line": (adr(HEAD, "\n**Expires:** 2026-08-09\n"), ["expiry 2026-08-09"]),
    "a delay": (adr(HEAD, "\nWe will review this decision in six months.\n"), ["review 2026-07-05"]),
    "a label outranks prose": (
        adr(HEAD + "Review by: 2026-08-09", "\nRevisit by 2026-06-01.\n"),
        ["review 2026-08-09"],
    ),
    "German": (adr("Status: Akzeptiert\nGültig bis: 09.08.2026"), ["expiry 2026-08-09"]),
    "French": (adr("Statut : Accepté\nÀ revoir avant le : 9 août 2026"), ["review 2026-08-09"]),
    "Spanish": (adr("Estado: Aceptado\nPróxima revisión: 9 de agosto de 2026"), ["review 2026-08-09"]),
    "Portuguese prose": (adr(HEAD, "\nReavaliar esta decisão até agosto de 2026.\n"), ["review 2026-08-31"]),
    "Turkish": (adr("Durum: Kabul\nSon geçerlilik tarihi: 9 Ağustos 2026"), ["expiry 2026-08-09"]),
    "Russian": (adr("Статус: Принято\nПересмотреть до: 9 августа 2026 г."), ["review 2026-08-09"]),
    "Chinese": (adr("状态：已接受\n有效期至：2026年8月9日"), ["expiry 2026-08-09"]),
    "Japanese prose": (adr(HEAD, "\n2026年8月9日までに見直す。\n"), ["review 2026-08-09"]),
    "Korean": (adr("상태: 승인\n다음 검토일: 2026년 8월 9일"), ["review 2026-08-09"]),
}


@pytest.mark.parametrize(("text", "expected"), LEASED.values(), ids=LEASED)
def test_leases(text, expected):
    record = read(text)
    assert (leases(record), record.problems) == (expected, ())
    assert record.date is None or str(record.date) < "2026-08" or "2026-09-01" in text


def test_a_deadline_stands_on_the_line_of_its_date():
    text = LEASED["a sentence"][0]
    (lease,) = read(text).leases
    assert lease.in_prose
    assert "2026-08-09" in text.split("\n")[lease.line - 1]


FAULTY = {
    "impossible": (adr(HEAD + "Review by: 2026-02-30"), "impossible"),
    "no such month": (adr(HEAD + "Expires: 2026-13-01"), "impossible"),
    "ambiguous": (adr(HEAD + "Review by: 03/04/2027"), "2027-04-03 or 2027-03-04"),
    "a digit too many": (adr(HEAD + "Review by: 2027-03-011"), "not a date"),
    "a misspelt month": (adr(HEAD + "Expires: 1 Setpember 2026"), "not a date"),
    "in a sentence": (adr(HEAD, "\nWe will revisit it before 03/04/2027.\n"), "ambiguous"),
    "a word": (adr("---\nstatus: accepted\nreview-by: soon\n---"), "not a date"),
    "an interval from nothing": (adr("---\nstatus: accepted\nreview_in: 6 months\n---"), "no date to count from"),
}


@pytest.mark.parametrize(("text", "cause"), FAULTY.values(), ids=FAULTY)
def test_a_lease_that_cannot_be_read_is_a_fault(text, cause):
    record = read(text)
    assert record.leases == ()
    assert [cause in problem.cause for problem in record.problems] == [True]
