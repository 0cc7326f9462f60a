"""A comment that was meant as a lease is read or reported, and nobody else's is touched."""

from pathlib import Path

import pytest

from hygiene.documents.conflicts import first_conflict
from hygiene.rules.reader import read_instructions

LEASE = "<!-- hygiene: until 2026-05-01 -->"
CONFLICT = f"<<<<<<< ours\n- Keep the cart. {LEASE}\n=======\n- Keep the basket.\n>>>>>>> theirs\n"

QUIET = {
    "the word alone": "<!-- hygiene checklist -->",
    "a note on a tidy-up": "<!-- repo hygiene: reviewed 2026-05-01 -->",
    "another tool's marker": "<!-- hygiene-section-end -->",
    "our own markers": "<!-- hygiene: begin -->\nText.\n<!-- hygiene: end -->",
    "a team's own label": "<!-- expires: 2026-05-01 -->",
    "a heading": "## Hygiene: review the diff first",
    "an example in code": "Write `# hygiene: until 2026-05-01` or `<!-- hygiene: until`.",
    "an example in a comment": "<!-- Write `<!-- hygiene: until` after\nthe rule. -->",
    "one comment inside another": "<!-- Draft\n<!-- note -->\nmore\n-->",
    "code in a comment": "<!--\n```sh\nmake\n```\n-->",
    "a conflict as an example": f"```\n{CONFLICT}```",
    "an underlined heading": "Cart\n=======",
}
UNDERSTOOD = [
    "<!---- hygiene: until 2026-05-01 ---->",
    "<!-- hygiene — until 2026-05-01 -->",
    "<!-- hygiene_until: 2026-05-01 -->",
    "<!-- [hygiene] until 1 May 2026 -->",
    "<!-- @Hygiene: until 2026-05-01 -->",
    "<!-- rule-hygiene until 2026-05-01 -->",
    "<!-- hygeine; until 2026-05-01 -->",
]
REPORTED = {
    "<!-- hygiene expiry: 2026-05-01 -->": "nearly a lease",
    "<!-- hygiene review-by 2026-05-01 -->": "did you mean review",
    "<!-- hygiene 2026-05-01 -->": "nearly a lease",
    "<!-- hygiene remove after 2026-05-01 -->": "nearly a lease",
    "<!-- until 2026-05-01, hygiene -->": "nearly a lease",
    "<!-- until 2026-05-01 -->": "nearly a lease",
    "<!-- TODO hygiene: until missing cart.py -->": "nearly a lease",
    "<!-- hygiene: begin 2026-05-01 -->": "starts no lease",
    "<!— hygiene: until 2026-05-01 —>": "only from an HTML comment",
    "<!- hygiene: review 2026-05-01 ->": "only from an HTML comment",
    "{/* hygiene: until 2026-05-01 */}": "only from an HTML comment",
    "# hygiene: until 2026-05-01": "only from an HTML comment",
    "\n\n[//]: # (hygiene: until 2026-05-01)": "only from an HTML comment",
    "<!--- hygiene: until 2026-05-01 ->": "never closed",
    f"<!-- ask Ada {LEASE}": "left open",
    "\n\n<!-- draft\n\n- Keep the basket. <!-- why? -->": "left open",
    "\n\n<!-- draft\n\n```mermaid\ncart --> till\n```": "left open",
    "\n\n<<<<<<< ours\n": "merge conflict",
    "\n\n>>>>>>> theirs\n": "merge conflict",
}


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_quiet(text):
    file = read_instructions("AGENTS.md", text)
    assert file.problems == ()
    assert not any(rule.lease_spans for rule in file.rules)


@pytest.mark.parametrize("comment", UNDERSTOOD)
def test_understood(comment):
    file = read_instructions("AGENTS.md", f"- Keep the cart. {comment}")
    assert file.problems == ()
    assert [lease.terms() for lease in file.rules[0].leases] == ["2026-05-01"]


@pytest.mark.parametrize("comment", REPORTED)
def test_reported(comment):
    file = read_instructions("AGENTS.md", f"- Keep the cart. {comment}")
    (problem,) = file.problems
    assert REPORTED[comment] in problem.cause
    assert not any(rule.leases for rule in file.rules)


def test_a_lease_in_a_conflict_ends_nothing(repo):
    repo.commit({"AGENTS.md": f"# Rules\n\n{CONFLICT}"})
    assert repo.findings() == ["invalid AGENTS.md:3"]


def test_the_first_conflict_of_a_text():
    assert first_conflict(f"```\n{CONFLICT}```\n") is None
    assert first_conflict(f"```\n{CONFLICT}```\n\n{CONFLICT}").line == 9


def test_stored_conditions_still_open():
    text = (Path(__file__).parents[1] / "stored/conditions-v2.md").read_text()
    leases = [lease for rule in read_instructions("AGENTS.md", text).rules for lease in rule.leases]
    assert [(found.kind, found.subject, found.text) for lease in leases for found in lease.conditions] == [
        ("absent", "src/", "old_client"),
        ("present", "config/*.toml", 'signing = "auto"'),
        ("closed", "#12", ""),
        ("closed", "https://github.com/acme/store/pull/7", ""),
    ]
