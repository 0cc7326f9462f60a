"""What an ADR's code and comments hide, and what happens when one of them is never closed."""

import pytest

from tests.records.reading import adr, leases, read

EXPIRY = "Expires: 2026-11-01"
ASCIIDOC = "docs/adr/0007-queue.adoc"

HIDDEN = {
    "a fence": f"```\n{EXPIRY}\n```",
    "a fence of tildes": f"~~~\n{EXPIRY}\n~~~",
    "a shorter fence closes nothing": f"````\n```\n{EXPIRY}\n````",
    "a fence in a quote": f"> ```\n> {EXPIRY}\n> ```",
    "a fence in an item": f"- For example:\n  ```\n  {EXPIRY}\n  ```",
    "a comment": f"<!--\n{EXPIRY}\n\n-->",
    "a comment that starts in a paragraph": f"Status: accepted <!-- or\n{EXPIRY} -->",
    "indented code": f"For example:\n\n    {EXPIRY}",
}
SEEN = {
    "after a fence": f"```\nls\n```\n{EXPIRY}",
    "after a fence that ends with its item": f"- Run:\n  ```\n  ls\n- {EXPIRY}",
    "after a fence mark in a comment": f"<!--\n```\n-->\n{EXPIRY}",
    "after a comment mark in a fence": f"```\n<!--\n```\n{EXPIRY}",
    "after a comment mark in a code span": f"Start with `<!--`.\n\n{EXPIRY}",
    "between two comments": f"<!-- a --> {EXPIRY} <!-- b -->",
    "in an admonition": f"!!! note\n\n    {EXPIRY}",
    "after a very long paragraph": f"<!-- a -->\n{'word ' * 4000}\n\n{EXPIRY}",
}


@pytest.mark.parametrize("head", HIDDEN.values(), ids=HIDDEN)
def test_a_hidden_field_is_no_lease_and_no_problem(head):
    record = read(adr(head))
    assert (record.leases, record.problems) == ((), ())


@pytest.mark.parametrize("head", SEEN.values(), ids=SEEN)
def test_a_visible_field_is_read(head):
    record = read(adr(head))
    assert (leases(record), record.problems) == (["expiry 2026-11-01"], ())


HARMLESS = {
    "one run of code at the end": adr("Status: accepted", "\n```sh\nmake queue\n"),
    "in a retired record": adr("Status: deprecated\n\n```"),
}
LEFT_OPEN = {
    "a fence": (adr(f"Status: accepted\n\n```\n\n{EXPIRY}"), 5),
    "a comment": (adr(f"Status: accepted\n\n<!-- note\n\n{EXPIRY}"), 5),
    "below front matter": (adr("---\nstatus: accepted\n---", f"\n~~~\n\n{EXPIRY}\n\nMore."), 15),
    "a fence that hides nothing but the expiry": (f"# 7. Queue\n\n```\n{EXPIRY}\n", 3),
}


@pytest.mark.parametrize("text", HARMLESS.values(), ids=HARMLESS)
def test_an_open_fence_that_changes_nothing_is_no_problem(text):
    assert read(text).problems == ()


@pytest.mark.parametrize(("text", "line"), LEFT_OPEN.values(), ids=LEFT_OPEN)
def test_what_is_never_closed_is_a_problem(text, line):
    (problem,) = read(text).problems
    assert problem.line == line
    assert "never closed" in problem.cause


@pytest.mark.parametrize(("closer", "lines"), [("----\n", []), ("", [3])], ids=["closed", "open"])
def test_a_block_of_asciidoc_that_hides_an_expiry(closer, lines):
    record = read(f"= 7. Queue\n\n----\n:expires: 2026-11-01\n{closer}", ASCIIDOC)
    assert (record.leases, [problem.line for problem in record.problems]) == ((), lines)
