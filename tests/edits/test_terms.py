from datetime import date

import pytest

from hygiene.edits.terms import parse_term, split_term
from hygiene.errors import HygieneError

TODAY = date(2026, 12, 25)
TERMS = {
    "90d": "2027-03-25",
    "by 30 days": "2027-01-24",
    "+2w": "2027-01-08",
    "6 months": "2027-06-25",
    "6m": "2027-06-25",
    "six more months": "2027-06-25",
    "half a year": "2027-06-25",
    "1y": "2027-12-25",
    "For a Year": "2027-12-25",
    "for another year": "2027-12-25",
    "for the next 2 years": "2028-12-25",
    "1 year and 6 months": "2028-06-25",
    "2027-03-01": "2027-03-01",
    "`2027-03-01`": "2027-03-01",
    "until March 2027": "2027-03-31",
    "until the end of Q2 2027": "2027-06-30",
    "till 14 March 2027": "2027-03-14",
    "until dependency react >= 19": "dependency react >= 19",
    "until `dependency react >= 19`": "dependency react >= 19",
    "for 1y or until exists uv.lock": "exists uv.lock or 2027-12-25",
    'missing "for 1y or 2y.md"': 'missing "for 1y or 2y.md"',
    "closed acme/shop#7": "closed acme/shop#7",
}
REFUSED = {
    "90": "a term is a length",
    "for a while": "a term is a length",
    "until March": "a term is a length",
    "1.5 years": "a term is a length",
    "-3 days": "a term is a length",
    "6 months or so": "a term is a length",
    "next year": "a term is a length",
    "0d": "from 1 to",
    "999 years": "from 1 to",
    "forever": "--permanent",
    "03/04/2027": "ambiguous",
    "2027-02-30": "impossible",
    "until dependency react": "NAME OP VERSION",
    "until dependancy react >= 19": "did you mean dependency",
}
WITH_REASONS = {
    "nothing": ("", None, ""),
    "a reason alone": ("still blocked upstream", None, "still blocked upstream"),
    "a day gone by": ("broken since 2026-03-01", None, "broken since 2026-03-01"),
    "a length gone by": ("we tried 2 years ago", None, "we tried 2 years ago"),
    "a reason after a dash": ("- for a year we had no fix", None, "for a year we had no fix"),
    "a length": ("for a year, as nothing changed", "2027-12-25", "as nothing changed"),
    "a day": ("until March 2027 - 3 teams need it", "2027-03-31", "3 teams need it"),
    "a count": ("90d 7 teams need it", "2027-03-25", "7 teams need it"),
    "a colon": ("90d: or we break the build", "2027-03-25", "or we break the build"),
    "a condition": ("until exists uv.lock we still use pip", "exists uv.lock", "we still use pip"),
}
NO_REASONS = [
    "please, for a year",
    "it holds until June 2027",
    "1y or until the move",
    "2 years from March",
    "1y 2027-05-01",
    "1y 6",
]


@pytest.mark.parametrize(("typed", "meant"), TERMS.items(), ids=TERMS)
def test_a_term_is_read_and_its_spelling_means_the_same_on_another_day(typed, meant):
    term = parse_term(typed, TODAY)
    assert (str(term), parse_term(meant, date(2027, 1, 2))) == (meant, term)
    assert split_term(typed, TODAY) == (term, "")


@pytest.mark.parametrize("read", [parse_term, split_term])
@pytest.mark.parametrize(("typed", "advice"), REFUSED.items(), ids=REFUSED)
def test_what_is_not_understood_is_refused_with_help(read, typed, advice):
    with pytest.raises(HygieneError, match=advice):
        read(typed, TODAY)


@pytest.mark.parametrize(("typed", "term", "reason"), WITH_REASONS.values(), ids=WITH_REASONS)
def test_a_reason_may_follow(typed, term, reason):
    found, rest = split_term(typed, TODAY)
    assert (found and str(found), rest) == (term, reason)


@pytest.mark.parametrize("typed", NO_REASONS)
def test_a_term_is_never_taken_for_the_reason(typed):
    with pytest.raises(HygieneError, match="put a dash before it"):
        split_term(typed, TODAY)
